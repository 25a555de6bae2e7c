"""A results table, defences and movement costs of the players' own. Every figure here is made up."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from referee.computer.simulation import play_out
from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from rules.refusal import Refusal
from rules.rulings import Ruling
from rules.scenario import revised
from rules.sniper import firing
from rules.sniper.board import routes
from rules.sniper.computer.ground import odds_of
from rules.sniper.defences import Defence, read_cover
from rules.sniper.firing import Shot
from rules.sniper.men import Condition
from rules.sniper.movement import Movement
from rules.sniper.tables import Weapon, house_tables
from terminal.cli import umpire
from tests.rules.sniper.games import on_the_board, on_the_tabletop
from tests.rules.sniper.towns import RULES, STREET, Table
from tests.support import waiting
from tests.support.harness import opening, verified
from tests.support.phone import Phone

PAGE = (Path(__file__).parents[3] / "docs/sniper-tables.md").read_text(encoding="utf-8")
[EXAMPLE] = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
RESULTS, DEFENCES, MOVEMENT = re.findall(r"```csv\n(.*?)```", PAGE, re.DOTALL)
OURS = ("ours.toml", EXAMPLE.encode())
RIFLE = Shot(weapon=Weapon.R, range=5)
"""Its strength is 18."""


def read(text):
    return loading.try_out(UserFile("ours.txt", text.encode())).setup.scenario.tables


def one_column(dice, results):
    return read(f"{dice},1+\n" + "".join(f"{roll},{result}\n" for roll, result in enumerate(results.split(), 1)))


def ruled(amount):
    return [Ruling(amount=amount, why="smoke")] if amount else []


def checked(tmp_path, text):
    (path := tmp_path / "ours.txt").write_text(text, encoding="utf-8")
    return CliRunner().invoke(umpire, ["check", str(path)])


@pytest.mark.parametrize("text", [EXAMPLE, RESULTS, DEFENCES, MOVEMENT])
def test_the_docs_examples_pass_umpire_check(tmp_path, text):
    verdict = checked(tmp_path, text)
    assert (verdict.exit_code, "Tables for Sniper!" in verdict.output) == (0, True)


@pytest.mark.parametrize(
    "sheet",
    [
        RESULTS,
        RESULTS.replace(",", ";").replace("2d6", "Our table;;\nRoll (2D6)"),
        RESULTS.replace("13+", "13 or more,notes").replace("9+,,,", "9+").replace("2d6", "2d6 / strength"),
    ],
)
def test_a_sheet_and_toml_give_the_same_results_table(sheet):
    ours, theirs = read(sheet).fire.results, read(EXAMPLE).fire.results
    assert (ours.roll, list(ours.table.values())) == (theirs.roll, list(theirs.table.values()))
    assert [ours.column_for(strength) for strength in (0, 4, 5, 12, 13, 99)] == [0, 0, 1, 1, 2, 2]


def test_sheets_and_toml_give_the_same_defences_and_costs():
    assert read(DEFENCES).defence == read(EXAMPLE).defence != house_tables().defence
    assert read(MOVEMENT).movement == read(EXAMPLE).movement == Movement(points=12, rubble=3, standing_up=6)


def test_a_game_stored_with_no_movement_table_has_the_built_in_costs():
    assert Movement() == house_tables().movement


BAD_TOML = """\
[fire.results]
roll = "2x6"
columns = ["1-4", "6+"]
[fire.results.table]
"2-3" = "kiled killed"
"3-6" = "- - wounded"
"8+" = 4
[defence]
rubbel = 3
sandbags = 0
"prone behind a hedge" = 4
"in rubble" = 2
[movement]
window = 11
stairs = 2
"""


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        (
            BAD_TOML,
            [
                (2, "Write 2d6"),
                (3, "nothing covers 5"),
                (5, "Did you mean killed?"),
                (6, "3 is covered twice. Start this at 4"),
                (6, "3 results for 2 columns"),
                (7, "nothing covers 7"),
                (7, "a list of results"),
                (9, "Did you mean rubble?"),
                (10, "The least is 1"),
                (11, "no multiple of its own"),
                (12, "the same defence as rubble"),
                (14, "Make it 10 or less"),
                (15, "no such key"),
            ],
        ),
        ('[fire.results]\nroll = "9d6"', [(2, "1 to 4 dice"), (1, "Add columns ="), (1, "Add [fire.results.table]")]),
        (EXAMPLE + "[fire]\nhits = [{ from = 1, hits_on = 4 }]", [(None, "Keep one or the other")]),
        (
            "roll,1-4,6+\n2-3,K,X\n5,W,W\n5,W,W\n",
            [(1, "Write 2d6"), (1, "nothing covers 5"), (2, "not a result"), (3, "nothing covers 4"), (4, "line 3")],
        ),
        ("2d6,1+\n02-Mar,K\n4+,W\n", [(2, "not a number"), (2, "write it as 2 to 3")]),
        ("2d6,1+\n2+,K,K\n", [(2, "under no heading")]),
        ("cover,multiple\ndoor,lots\nprnoe,2\n", [(2, "not a number"), (3, "Did you mean prone?")]),
        ("cover,multiple\ndoor,2\nwindow,3\nhedge,\n", [(3, "line 2 too"), (4, "Fill it in")]),
        ("terrain,cost\nruble,2\nstanding up,0\n", [(2, "Did you mean rubble?"), (3, "The least is 1")]),
    ],
)
def test_every_fault_is_listed_with_its_line(tmp_path, text, faults):
    verdict = checked(tmp_path, text)
    lines = verdict.output.splitlines()
    assert (verdict.exit_code, len(lines)) == (1, len(faults)), verdict.output
    for line, words in faults:
        assert any(words in each and (not line or re.search(rf"Line {line}\b", each)) for each in lines), verdict.output


@pytest.mark.parametrize(
    ("defence", "in_36"),
    [
        (Defence.OPEN, {"miss": 10, "stunned": 11, "incapacitated": 12, "killed": 3}),
        (Defence.MOVING, {"miss": 21, "wounded": 12, "killed": 3}),
        ("sandbags", {"miss": 33, "wounded": 3}),
    ],
)
def test_the_odds_are_those_of_the_final_strengths_column(defence, in_36):
    odds = firing.odds(RIFLE.but(defence=defence), read(EXAMPLE))
    assert odds == {result: Fraction(ways, 36) for result, ways in in_36.items()}


@pytest.mark.parametrize(
    ("results", "sixths"), [("K W W - - -", [2, 3, 4]), ("- - - W W K", [2, 3, 4]), ("K W - - W K", [2, 4, 6])]
)
def test_a_plus_helps_whichever_end_of_the_table_is_best(results, sixths):
    tables = one_column("d6", results)
    assert [firing.to_hit(RIFLE, tables, ruled(amount)).chance * 6 for amount in (-1, 0, 1)] == sixths


def test_a_shot_that_no_roll_can_make_is_refused():
    with pytest.raises(Refusal, match="too weak"):
        firing.to_hit(RIFLE, read("d6,1-18,19+\n1+,-,K"))
    with pytest.raises(Refusal, match="With smoke −1, no roll"):
        firing.to_hit(RIFLE, one_column("d6", "K - -"), ruled(-1))


@pytest.mark.parametrize(("dice", "faces", "empty"), [("d6", "3", False), ("2d6", "33", True), ("3d6", "334", True)])
def test_an_automatic_empties_when_its_first_two_dice_match(dice, faces, empty):
    game = on_the_tabletop(tables=one_column(dice, "W"))
    assert ("must be reloaded" in game.give("red", "fire 1e 2a range:5", hit=faces)) is empty


def test_the_board_rolls_once_on_the_table_and_joins_defences_by_itself():
    game = on_the_board(".....% ...... ......", tables=read(EXAMPLE))
    game.turn(blue="do 2a prone")
    assert game.chance("red", "fire 1a 2a") == Fraction(3, 36)
    told = game.turn("fire 1a 2a; fire 1b 2b modifier:+1", hit="12 13")
    assert "÷ 6 prone in rubble = 3. 2d6 on the 1-4 column of your results table." in told
    assert "= 4 counts as 3: killed" in told
    assert (game["2a"].condition, game["2b"].condition) == (Condition.WOUNDED, Condition.KILLED)


def test_on_the_tabletop_only_the_ground_of_a_joined_defence_lasts():
    game = on_the_tabletop(tables=read(EXAMPLE))
    game.give("blue", 'move 2a cover:"prone in rubble"')
    assert "÷ 6 prone in rubble" in game.give("red", "fire 1a 2a range:5")
    game.turn()
    game.give("blue", "do 2a stand")
    assert "÷ 3 in rubble" in game.give("red", "fire 1a 2a range:5")


def test_a_defence_of_your_own_takes_no_short_name_from_the_usual_ones():
    known = read('[defence]\n"rubble heap" = 5').defence
    assert [read_cover(typed, known) for typed in ("rub", "rubble h")] == [Defence.RUBBLE, "rubble heap"]


def test_paths_and_reach_follow_the_costs():
    drawing = ".%........... ............. ............."
    usual, ours = (Table(drawing, "A1", "M3", tables=tables) for tables in (house_tables(), read(MOVEMENT)))
    dear = Table(drawing, "A1", "M3", tables=read("[movement]\nclear = 3\nrubble = 1"))
    crosses = [(1, 0) in routes.route_through(t.state, t["1a"], [(2, 0)], crawling=False) for t in (ours, dear)]
    assert crosses == [False, True]
    farthest = [max(x for x, _ in routes.within_a_turn(t.state, t["1a"])) for t in (dear, usual, ours)]
    assert farthest == sorted(set(farthest))


def test_a_turn_has_a_beat_for_each_point():
    table = Table(STREET, "A1, A2, A3", "AH1", tables=read(MOVEMENT + "crawling,3\nwounded,2\n"), fog=False)
    table.set("1b", prone=True)
    table.set("1c", condition=Condition.WOUNDED)
    table.turn("move 1a Z1; move 1b Z2; move 1c Z3")
    assert [table.state.hexes[who][0] for who in ("1a", "1b", "1c")] == [12, 4, 2]


def test_a_wounded_man_cannot_do_what_costs_more_than_he_has():
    table = Table(STREET, "A1", "B1", tables=read("[movement]\nstanding_up = 6\nhand_to_hand = 7"))
    table.set("1a", prone=True, condition=Condition.WOUNDED)
    assert table.refused("red", "do 1a stand") == "Standing up takes 6 points, and 1a has 5."
    assert table.refused("red", "melee 1a 2a") == "A blow takes 7 points, and 1a has 5."


def test_the_tabletop_keeps_its_books_in_your_points():
    game = on_the_tabletop(tables=read(MOVEMENT + "hand-to-hand,2\n"))
    game.give("red", "move 1a points:11; move 1b points:10; melee 1b 2a")
    assert "takes 2 points, and 1a has 1 left" in game.refused("red", "melee 1a 2a")


def test_the_computer_weighs_a_shot_by_the_table():
    worth = odds_of(one_column("d4", "K W - -")).shot(Weapon.R, False, False, 5, Defence.OPEN, Defence.OPEN, ())
    assert worth == 1 / 4 + 0.5 / 4


@pytest.mark.parametrize("levels", [["veteran", "veteran"], ["random", "veteran"]])
@pytest.mark.parametrize(
    "costs", ["", "clear = 2\nwindow = 12\nwounded = 1\ncrawling = 7\nhand_to_hand = 0", "door = 9\nhand_to_hand = 8"]
)
def test_computers_play_to_the_end_with_no_order_refused(costs, levels):
    outcome = play_out("sniper", revised(RULES.scenarios["block"], tables=read(EXAMPLE + costs)), levels, "0")
    assert outcome.result and not outcome.refused


async def begun(alice, bob, mode="tabletop", tables=OURS):
    lobby = await alice("game new", game="sniper", mode=mode, tables=tables)
    for player, label in zip((alice, bob), lobby.buttons, strict=False):
        await player.press(lobby, label)
    await alice("game start")


async def test_a_shot_shows_its_working_and_replays(alice):
    await opening(alice, "sniper", tables=OURS)
    await alice("game start")
    await alice("referee dice", faces="6 6 3 4")
    assert "sandbags" in await alice.completions("fire", "cover")
    card = (await alice("fire", who="1a", target="2a", range="5", cover="moving", modifier="+1", why="aim")).public
    assert "fires on 2a: wounded" in card
    assert "strength 18 (your tables) ÷ 1.5 moving = 12" in card
    assert "aim +1, so the best result within 1 of the roll" in card and "counts as 6: wounded" in card
    await alice("move", who="1b", points=12, cover="sand")
    assert await verified(alice)


async def test_odds_and_roll_it_use_the_table_and_your_defences(server, alice):
    await opening(alice, "sniper", tables=OURS)
    assert "sandbags" in await alice.completions("odds sniper fire", "cover")
    odds = await alice.tries("odds sniper fire", weapon="R", range="5", cover="prone in rubble")
    assert "1/12" in odds.public and "(your tables)" in odds.public
    await alice("game end")
    assert "1-4 column of your results table" in (await alice.press(odds, "Roll it")).public


async def test_rules_draws_the_table_and_lists_the_rest(alice):
    await opening(alice, "sniper", tables=("ours.toml", f"{EXAMPLE}clear = 1".encode()))
    rule = await alice.asks("rules", topic="fire")
    for words in ("roll|1-4|5-12|13+", "4-6 | - | W  | I", "K killed", "sandbags: 5", "points: 12", "clear: 1"):
        assert words in rule


async def test_the_panel_offers_your_defences_with_their_chances(alice, bob):
    await begun(alice, bob)
    phone = Phone(alice)
    await phone.open()
    await phone.pick("Who", "1a")
    await phone.tap("Fire")
    await phone.pick("Range", "1 to 10")
    await phone.pick("Target is", "sandbags")
    assert "8% to hit" in phone.text
    await phone.tap("Back")
    await phone.tap("Move")
    assert "A man has 12 points a turn" in phone.text


async def test_a_correction_that_changes_the_result_needs_consent(server, alice, bob):
    await begun(alice, bob, tables=("ours.csv", b"d10,1-9,10-16,17+\n1-10,K,W,W\n"))
    await alice("fire", who="1", target="2", range="5")
    assert "is corrected" in (await alice("game correct", range="6")).public
    before = waiting.game(server).state
    asked = await alice("game correct", cover="opening")
    assert waiting.game(server).state == before
    await bob.press(asked, "Agree")
    assert {hit.harm for hit in waiting.game(server).state.hits} == {"killed"}
    assert await verified(alice)


async def test_a_board_game_survives_a_restart_and_replays(server, alice, bob):
    await begun(alice, bob, "board")
    await server.restart()
    for _ in range(5):
        for player, squad in ((alice, "1"), (bob, "2")):
            await player.tries("move", who=squad, to="Q7")
            await player.tries("fire", who=squad)
            await player.tries("done")
    assert any("reading" in event.get("fired", {}) for entry in server.entries() for event in entry["events"])
    assert await verified(alice)
