import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.computer.simulation import play_out
from referee.scenarios import loading, uploads
from referee.scenarios.loading import UserFile
from referee.scenarios.setups import filled
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.scenario import Differences
from terminal.cli import umpire
from tests.support.harness import opening

PAGE = (Path(__file__).parents[3] / "docs/files.md").read_text(encoding="utf-8")
FRAG, SIDNEY, SNIPER = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
[FORCES] = re.findall(r"```csv\n(.*?)```", PAGE, re.DOTALL)
CARDS = "name,damage,rounds,range counts\nRail gun,6,2,0.5\nFlak,3,,2\n"
STRENGTHS = "range,R,MP\n1-5,40,50\n6-12,20,10\n13+,5,0\n"
FIRING = "weapon,from,to,needs\nrifle,0,9,4\npistol,0,5,4\nrifle,10,18,5\n"


def read(text, encoding="utf-8"):
    return loading.try_out(UserFile("mine.txt", text.encode(encoding))).setup.scenario


@pytest.mark.parametrize("text", [FRAG, SIDNEY, SNIPER], ids=["frag", "sidney", "sniper"])
def test_each_example_in_the_docs_plays_to_its_end(text):
    tried = loading.try_out(UserFile("example.toml", text.encode()))
    assert play_out(
        tried.setup.rules.game, filled(tried.setup.rules, tried.setup.scenario, 2), ["veteran"] * 2, "0"
    ).result


@pytest.mark.parametrize("name", uploads.built_in())
def test_every_built_in_file_is_a_starting_point(name):
    tried = loading.try_out(UserFile("copy.toml", uploads.built_in()[name].read_bytes()), name.split()[0])
    assert tried.setup.rules.game == name.split()[0]


@pytest.mark.parametrize("text", [SIDNEY, FORCES, CARDS], ids=["toml", "forces", "cards"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_encoding_line_ending_and_trailing_space(text, encoding):
    assert read(text.replace("\n", "  \r\n"), encoding) == read(text)


def test_any_letter_case():
    shouted = re.sub(r"(?m)^(\w+)(?= =)|anarchists|pistol\b|\[\[units", lambda word: word[0].upper(), SIDNEY)
    assert read(shouted.replace("#S.+", "#s.+")).units == read(SIDNEY).units


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (SIDNEY, '"sidney"', '"Sidney Street"'),
        (SNIPER, '"sniper"', '"Sniper!"'),
        (SIDNEY, '["H1-K3"]', '"H1-K3"'),
        (FRAG + "camping = false\n", "camping = false", "camping=Off  # no ambushes"),
        (FRAG, "format = 1", "format = 1.0"),
        ("[panic]\ncrew = 5\n[defence]\nopen = 2", "[panic]", 'name = "Ours"\n[panic]'),
        ("[panic]\ncrew = 5\n[defence]\nopen = 2", "defence", "defense"),
        (FORCES, ",0", ",-"),
        (FORCES, "weapon,snipers", "Weapons,Sniper"),
        (FORCES, "rifle,2,0\n", "rifle,2,0\n# spare, for later\nTotal,,19,,2,2\n"),
        (CARDS, "gun,6", "gun,6d"),
        (FIRING, "18,5", '18",5+'),
        (STRENGTHS, "R,MP", "Rifle,Machine pistol"),
    ],
    ids=lambda value: value[:14],
)
def test_another_way_to_write_it_is_the_same_game(text, old, new):
    assert old in text
    assert read(text.replace(old, new)) == read(text)


def test_text_that_looks_like_a_switch_or_a_remark_stays_text():
    assert read(FRAG.replace("Crossroads", "Luck = TRUE, fog = off, ok")).name == "Luck = TRUE, fog = off, ok"
    assert [unit.name for unit in read(FORCES + "#1 Section,police,4,rifle\n").units][2:] == ["#1 Section"]


def test_a_weapons_column_may_stop_short():
    strength = read(STRENGTHS.replace("5,0", "5,-")).tables.strength
    assert ([band.to for band in strength["MP"]], [band.to for band in strength["R"]]) == ([5, 12], [5, 12, None])


def test_switches_as_typed():
    rules = RULESETS["sidney", "tabletop"]
    assert loading.settle(rules, switches="rally on, move limit 9").differences.switches == {
        "move_limit": 9,
        "rally": True,
    }
    for typed, reason in (("rally:maybe", "Rally: “maybe” is neither on nor off"), ("rally:on, rally:off", "twice")):
        with pytest.raises(Refusal, match=reason):
            loading.settle(rules, switches=typed)


def test_a_sheet_as_a_european_spreadsheet_saves_it():
    saved = "My cards;;;\n;;;\nNAME;Damage;Rounds;Range_Counts;Notes\nRail gun;6,0;2;0,5;mine\n\nFlak;3;;2\n"
    assert read(saved) == read(CARDS)


@pytest.mark.parametrize(
    ("text", "old", "new", "problem"),
    [
        (FRAG, ".W.+.G.", ".W.+.G", "Line 4, map: row 2 of the map has 6 characters"),
        (FRAG, ".W.+.G.", ".W.#.G.", "no way from the respawn square at A1"),
        (FRAG, ".W.+.G.", ".W + G.", "a blank at C2 is not a map character"),
        (FRAG, "frags_to_win", "frags_to_wim", "Line 11, switches frags_to_wim: there is no such switch. Did you mean"),
        (
            SIDNEY,
            "figures = 6",
            "figuers = 6",
            "Line 24, units 2 figuers: there is no such key here. Did you mean figures?",
        ),
        (SIDNEY, "D2 B1/2", "A1 B1/2", "no figure can stand at A1"),
        (SIDNEY, "%....\n#=##..-...E", "%...#\n#=##..-..#E", "no way to K3"),
        (SIDNEY, "Police = ", "Polcie = ", "Did you mean Police?"),
        (SIDNEY, '"rifle"', '"riffle"', "Did you mean rifle?"),
        (SIDNEY, "format = 1", "format = 2", "format = 1 at most"),
        (FORCES, "rifle,2", "rifle,5", "5 snipers"),
        (FORCES, ",10,", ",ten,", "Line 3, units 2 figures: “ten” is not a number"),
        (FORCES, "bombs", "bomsb", "Line 1: there is no column called “bomsb”. Did you mean bombs?"),
        (CARDS, "0.5", '"1,250"', "thousands or a decimal"),
        (CARDS, "0.5", "0,5", "Line 2: it has a value under no heading"),
        (STRENGTHS, "6-12", "7-12", "leaves a gap"),
        (STRENGTHS, "6-12", "5-12", "range 5 is in two bands"),
        (STRENGTHS, "1-5", "05-Jan", "made it a date"),
        (STRENGTHS, "13+,5", "14+,5", "Line 4, strength R 3: it starts at 14"),
        (STRENGTHS, "20,10", "-,10", "Line 4, strength R 2: it starts at 13, which leaves a gap"),
        (FIRING, "rifle,10,18", "rifle,10,far", "Line 4, weapons rifle 2 to: “far” is not a number."),
        (FIRING, "18,5", "18,7", "Line 4, weapons rifle 2 needs: “7” is too high. The most is 6."),
        (SIDNEY, "figures = 6", "figures = 6.5", "Line 24, units 2 figures: “6.5” is not a whole number."),
        (FRAG, '"Crossroads"', "Crossroads", "Line 3, “name = Crossroads”: that is not TOML. Put text in quotes"),
        (FRAG, "frags_to_win", "frags to win", "Write a key with _"),
        (FRAG, "3..#..4\n'''", "3..#..4", "never closed"),
        (FRAG, "format = 1", "frags_to_win = 5", "Line 11, switches frags_to_win: this switch is set twice"),
        (FRAG, "format = 1", 'Game = "sniper"', "its game twice"),
        ('game = "sniper"\n[panic]\ncrew = 5', "panic", "pannic", "Did you mean panic?"),
        (SNIPER, "A1 A2", "C1 A2", "C1 is a wall"),
        (FRAG, "[switches]", "a = " + "[" * 5000, "deep"),
        (FRAG, "[switches]", "#" * 300_000, "256 KB"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_would_spoil_a_game_is_named(text, old, new, problem):
    with pytest.raises(Refusal) as refusal:
        read(text.replace(old, new))
    assert problem in str(refusal.value)


def test_every_slip_is_reported_at_once():
    with pytest.raises(Refusal) as refusal:
        read(SIDNEY.replace("bombs", "bomsb").replace('"police"', '"plice"').replace("= 6", "= 0"))
    assert len(str(refusal.value).splitlines()) == 3


@pytest.mark.parametrize(
    "line",
    [
        "a." * 3000 + "a = 1",
        "[" + "a." * 3000 + "a]",
        "[[" + "'a' . \"b\" ." * 3000 + "a]]",
        "x = {" + "a." * 3000 + "a = 1}",
        'x = {y = """\\""" """", ' + "a." * 3000 + "a = 1}",
        "format = 0x" + "f" * 9000,
        'about = "a' + "\u0301\u0316" * 3000 + '"',
    ],
    ids=["key", "header", "quoted", "inline", "after an odd string", "number", "accents"],
)
def test_what_costs_the_square_of_its_length_is_refused_by_line_before_parsing(line, monkeypatch):
    monkeypatch.delattr("tomllib.loads")
    with pytest.raises(Refusal, match=r"^Line 5: "):
        read(f"name = 'Dots'\nmap = '''\n1.W.G.W.G.W.G.W.G.W.G.W.G.W.G.2\n'''\n{line}\n")


def test_dots_in_a_map_a_remark_or_a_sheet_are_not_keys():
    row = "1" + ".W.G" * 24 + ".2"
    assert read(f'# {row}\nabout = "{row}"\nmap = """\n{row}\n"""').map.strip() == row
    assert read(f"name,damage,notes\nFlak,3,{row}\n").cards.weapons[0].name == "Flak"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("fighters = [" + "{}," * 30_000 + "]", "keys and values"),
        ("name,damage\n" + "a,1\n" * 5000, "keys and values"),
        ('name = "a' + "\\u0301" * 40 + '"', "accents"),
        ('squads = [{name = "A", side = "red", men = 3, weapons = "999 R, 999 R"}]', "over 60 weapons"),
    ],
    ids=["values", "rows", "escaped accents", "weapons"],
)
def test_a_small_file_cannot_make_a_great_deal_of_work(text, problem):
    with pytest.raises(Refusal, match=problem):
        read(text)


def test_only_the_problems_that_are_shown_are_looked_for_in_the_text(monkeypatch):
    searched = []
    monkeypatch.setattr("rules.files.toml.line_of", lambda path, text: searched.append(path))
    with pytest.raises(Refusal, match="And 470 more"):
        read("".join(f"key{number} = 1\n" for number in range(500)) + FRAG)
    assert len(searched) == 30


SCRAPS = ["", "0", "-1", "99", "1e9", '"x"', "[]", "{}", "true", "#", ".", "\n", ",", "A1", "é", "=", '"', "[[", "1/0"]


@settings(max_examples=300)
@given(text=st.sampled_from([FRAG, SIDNEY, SNIPER, FORCES, CARDS, STRENGTHS]), data=st.data())
def test_a_mutated_file_is_a_playable_game_or_a_clear_refusal(text, data):
    start, end = data.draw(st.sampled_from([token.span() for token in re.finditer(r'"[^"\n]*"|\w+|\S', text)]))
    try:
        tried = loading.try_out(
            UserFile("mine", (text[:start] + data.draw(st.sampled_from(SCRAPS)) + text[end:]).encode())
        )
    except Refusal as refusal:
        assert str(refusal).strip()  # noqa: PT017
        return
    assert tried.setup.rules.pending(tried.state)


def attachment(name, text):
    return name, text.encode()


async def test_an_upload_is_kept_and_a_running_game_outlives_it(server, alice, bob):
    opened = await alice("game new", game="sidney", file=attachment("cafe.toml", SIDNEY))
    assert "kept for this server as The café" in opened.private
    assert "board.png" in await opened.files()
    for player in (alice, bob):
        await player("game join")
    await alice("game start")
    assert "The café" in await bob.completions("game new", "scenario", game="sidney")
    assert (await (await bob.tries("files download", name="the cafe")).files()) == {"cafe.toml": SIDNEY.encode()}
    status = await alice.asks("game status")
    bigger = attachment("cafe.toml", SIDNEY.replace("figures = 6", "figures = 7"))
    assert "someone else's upload" in await bob.asks("files upload", file=bigger)
    assert "in place of the old one" in await alice.asks("files upload", file=bigger)
    elsewhere = await server.thread("second game")
    assert "7 police" in (await bob("game new", game="sidney", scenario="the café", channel=elsewhere)).public
    assert "Only whoever uploaded" in await bob.asks("files remove", name="The café")
    assert "is removed" in await alice.asks("files remove", name="The café")
    await server.restart()
    assert await alice.asks("game status") == status


async def test_one_games_tables_never_replace_anothers(alice):
    for name in ("sniper tables", "sidney tables", "foundry"):
        [file] = (await (await alice.tries("files download", name=name)).files()).items()
        await alice.asks("files upload", file=file)
    for text in (STRENGTHS, FIRING, FIRING):
        await alice.asks("files upload", file=attachment("ours.csv", text))
    kept = ["My Foundry", "My sidney tables", "My sniper tables", "ours", "ours (sidney tables)"]
    assert sorted(await alice.completions("files remove", "name")) == kept


async def test_your_tables_are_used_and_said_to_be(alice):
    await opening(alice, "sniper", tables=attachment("real.csv", STRENGTHS))
    await alice("game start")
    await alice("referee dice", faces="6 " * 8)
    assert "strength 20 (your tables)" in (await alice("fire", who="1a", target="2a", range="6")).public
    assert "strength 28 (house table)" in (await alice("fire", who="1e", target="2a", range="6")).public
    assert "your tables for strength R and strength MP" in await alice.asks("game status")
    await alice("game end")
    both = {"tables": attachment("real.csv", STRENGTHS), "saved_tables": "real"}
    assert "not both" in await alice.refused("game new", game="sniper", **both)
    assert "strength MP" in (await opening(alice, "sniper", saved_tables="real")).public


async def test_the_upload_and_umpire_check_give_one_verdict(alice, tmp_path):
    (path := tmp_path / "bad.toml").write_text(SIDNEY.replace("floors", "flors"), encoding="utf-8")
    checked = CliRunner().invoke(umpire, ["check", str(path)])
    assert checked.exit_code == 1
    assert await alice.refused("game new", game="sidney", file=("bad.toml", path.read_bytes())) in checked.stderr
    path.write_text(SIDNEY, encoding="utf-8")
    assert "no problems" in CliRunner().invoke(umpire, ["check", str(path), "--picture"]).stdout
    assert path.with_suffix(".png").read_bytes().startswith(b"\x89PNG")


def test_umpire_play_takes_the_same_files(tmp_path):
    (path := tmp_path / "cafe.toml").write_text(SIDNEY, encoding="utf-8")
    played = CliRunner().invoke(umpire, ["play", "--file", str(path), "--db", str(tmp_path / "db")], input="done\n")
    assert "The café" in played.stdout


async def test_sidney_streets_switches(alice):
    await opening(alice, switches="penalties_add:on, rally:yes, move_limit:9")
    await alice("game start")
    assert "move_limit 9, penalties_add on, rally on" in await alice.asks("game status")
    await alice("referee set", who="Gang", field="figures", value="1")
    await alice("referee dice", faces="4")
    assert "under quarter strength −2, under half strength −1, needs 5+" in (await alice("morale", who="Gang")).public
    await alice("referee set", who="Gang", field="figures", value="8")
    await alice("referee dice", faces="5")
    assert "Gang rallied: now steady" in (await alice("done")).public


async def test_camping_can_be_switched_off(alice):
    lobby = await opening(alice, "frag", switches="camping:off")
    for label in ("Ash", "Add an empty seat", "Start"):
        await alice.press(lobby, label)
    assert "camps" not in (await alice("done")).public
    assert "switched off" in await alice.refused("interrupt", who="Ash", range="2")


def test_snipers_switches():
    rules = RULESETS["sniper", "board"]

    def men(switches):
        state = loading._first_state(rules, loading.settle(rules, "ambush", switches=switches).scenario)
        return state, [man for squad in state.squads for man in squad.men]

    assert not any(gun and gun.weapon == "HG" for man in men("pistols:off")[1] for gun in (man.gun, man.spare))
    assert {item for man in men("bayonets:off")[1] for item in man.stowed} == {"tool"}
    assert "tool" not in {item for man in men("tools:off")[1] for item in man.stowed}
    assert men("partisan_dice:off")[0].sharing == []
    state, everyone = men("fog:off")
    assert len(rules.view(state, None).hexes) == len(everyone)


@pytest.mark.parametrize(("game", "mode"), RULESETS)
def test_no_stock_scenario_differs_from_the_default_even_as_an_upload(game, mode):
    rules = RULESETS[game, mode]
    for path in rules.scenario_files:
        assert loading.settle(rules, path.stem).differences == Differences()
        assert loading.settle(rules, file=UserFile("copy.toml", path.read_bytes())).differences == Differences()


@pytest.mark.parametrize(
    ("more", "game"),
    [("", "sidney"), ("units = []", "sidney"), ("squads = []", "sniper"), ('objective = "A1"', "sniper")],
)
def test_zones_are_sidney_streets_unless_another_key_says_otherwise(more, game):
    assert UserFile("mine.toml", f"zones = {{}}\n{more}".encode()).read().game == game
