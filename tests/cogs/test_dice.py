import csv
import io
import json
import re

import pytest
from click.testing import CliRunner

from referee.journal.luck import Luck, two_sided_tail, unevenness
from reports.cards.luck import verdict
from rules.odds import read_query
from terminal.cli import umpire


async def test_a_roll_needs_no_game_and_its_comment_pings_nobody(server, alice):
    rolled = await alice("roll", dice="6d6 4+ #@everyone")
    assert "on 6d6>=4" in rolled.public
    assert "counts the dice that show 4 or more" in rolled.public
    assert not rolled.message.mention_everyone
    assert "#2 [" in (await alice("roll", dice="d20")).public
    assert "▸" in await alice.refused("roll", dice="1d6+")


async def test_a_thousand_dice_are_all_shown(alice):
    rolled = await alice("roll", dice="1000d1000000")
    assert len(rolled.public.partition("#1 [")[2].partition("]")[0].split()) == 1000


async def test_a_secret_roll_is_shown_once_by_its_roller_even_after_the_game(server, solo, alice, bob):
    rolled = await alice("roll", dice="3d1000 ambush", secret=True)
    assert "A secret roll" in rolled.public
    assert "ambush" in rolled.private
    await alice("game end")
    files = await (await bob.tries("audit export")).files()
    assert not any(b"ambush" in data or b"3d1000" in data for data in files.values())
    assert "ambush" not in rolled.public + await bob.asks("audit log") + await bob.asks("audit roll", number=1)
    card = next(message for message, private in rolled.parts if not private)
    assert "Only alice" in (await bob.press(card, "Show and prove")).private
    await server.restart()
    assert rolled.private.splitlines()[0] in (await alice.press(card, "Show and prove")).public
    assert "done already" in (await alice.press(card, "Show and prove")).private
    assert "1 roll proved" in await bob.asks("audit verify")


@pytest.mark.parametrize(
    ("command", "options", "shown", "rolled"),
    [
        ("dice", {"dice": "2d6"}, "16.7% 1/6", "on 2d6"),
        ("sidney fire", {"weapon": "rifle", "range": "8", "cover": "hard"}, "33.3% 1/3", "Hard cover −1, so 5+"),
        ("sidney morale", {"left": 1, "of": 5, "retiring": True}, "66.7% 2/3", "needs 5+"),
        ("frag fire", {"accuracy": 2, "range": "7", "weapon": "pistol", "health": 2}, "371/5184", "needs 7 on 2 dice"),
        ("sniper fire", {"weapon": "HG", "range": "10"}, "27.8% 5/18", "strength 15 (printed table)"),
        ("sniper melee", {"weapon": "R", "bayonet": True}, "33.3% 1/3", "fixed bayonet −1"),
    ],
)
async def test_odds_and_roll_it(server, alice, command, options, shown, rolled):
    odds = await alice.tries(f"odds {command}", **options)
    assert shown in odds.public
    assert "█" in odds.public
    assert rolled in (await alice.press(odds, "Roll it")).public
    assert "done already" in (await alice.press(odds, "Roll it")).private
    assert len(server.entries()) == 1


async def test_long_odds_are_banded_and_attached_whole(alice):
    odds = await alice.tries("odds dice", dice="100d6")
    assert "Average 350.00" in odds.public
    assert len((await odds.files())["odds.txt"].splitlines()) == 501


async def test_autocomplete_shows_the_chance_once_it_knows_the_range(solo, alice):
    assert "%" not in (await alice.completions("fire", "target", who="1a"))["2"]
    assert "50% to hit" in (await alice.completions("fire", "target", who="1a", range="6"))["2"]


async def test_no_cell_of_the_csv_can_run_as_a_formula(server):
    mallory = server.player("=1+1;@SUM(A1)")
    await mallory("roll", dice="2d6")
    [data] = [data for name, data in (await (await mallory.tries("audit export")).files()).items() if ".csv" in name]
    [row] = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert row["by"] == "'=1+1;'@SUM(A1)"
    assert int(row["total"]) == sum(map(int, row["faces"].split()))


async def test_the_log_filters_by_player_turn_and_kind(duel, alice, bob):
    for _ in range(6):
        await alice("orders", lines="move 1; done")
        await bob("done")
    await bob("roll", dice="d6 omen")
    first_page = await alice.tries("audit log", player=alice.actor)
    assert "· bob ·" not in first_page.text
    assert "Entry 3" not in await alice.asks("audit log", turn=2)
    assert (await alice.asks("audit log", turn=2)).count("Entry ") == 2
    assert (await alice.asks("audit log", kind="move")).count("Entry ") == 6
    assert "omen" in await alice.asks("audit log", kind="roll", player=bob.actor)
    assert "Nothing" in await alice.asks("audit log", kind="roll", player=alice.actor)


async def test_luck_compares_results_with_the_odds_and_leaves_out_typed_dice(solo, alice):
    await alice("referee dice", faces="1 1")
    card = await alice("fire", who="1", target="4", range="6")
    luck = await alice.tries("audit luck")
    assert f"Anarchists: {card.public.count('] hit')} of 6 rolls made, 3.0 expected" in luck.text
    assert (await luck.files())["luck.png"].startswith(b"\x89PNG")


def test_the_statistics():
    assert two_sided_tail([0.5] * 10, 9) == pytest.approx(22 / 1024)
    assert two_sided_tail([0.5] * 2000, 1045) == pytest.approx(0.0466, abs=0.001)
    assert unevenness([5, 8, 9, 8, 10, 20]) == pytest.approx(0.0199, abs=0.0001)
    streak = Luck("x", [0.5] * 10, 9)
    assert verdict(streak, 1).startswith("Unusual good luck")
    assert verdict(streak, 4).startswith("Nothing unusual")


def run(*args, stdin=None):
    return CliRunner().invoke(umpire, args, input=stdin)


def test_umpire_roll():
    assert json.loads(run("roll", "3d1", "--json").stdout) == {
        "reading": "3d1",
        "totals": [3],
        "comment": "",
        "passed": [None],
    }
    tested = json.loads(run("roll", "3d1 vs 3 # rally; now; 3d1 vs 4", "--json").stdout)
    assert (tested["comment"], tested["passed"]) == ("rally; now", [True, False])
    assert "on 3d6" in run("roll", "3d").stdout
    assert run("roll", "1dd6").exit_code == 1


def test_umpire_odds_answers_a_line_for_each_line():
    queries = "sidney fire weapon:rifle range:8 cover:hard\nsidney fire weapon:rifle range:19\ndice d2\n"
    hit, refused, coin = map(json.loads, run("odds", "-", "--json", stdin=queries).stdout.splitlines())
    assert hit == {"outcomes": {"hit": "1/3", "miss": "2/3"}}
    assert "reaches 18" in refused["refused"]
    assert coin == {"outcomes": {"1": "1/2", "2": "1/2"}}
    assert "1/216" in run("odds", "dice", "3d").stdout


def test_a_number_that_no_one_die_can_meet_tests_the_total():
    assert json.loads(run("odds", "2d6>=7", "--json").stdout) == {"outcomes": {"pass": "7/12", "fail": "5/12"}}
    assert "counts the dice" in run("odds", "dice", "2d6>=6").stdout
    assert "3 (pass) on 3d1 vs <=10" in run("roll", "3d1<=10").stdout


async def test_a_tests_odds_can_be_rolled(alice):
    odds = await alice.tries("odds dice", dice="2d6+1>=8")
    assert "58.3% to pass" in odds.public
    assert re.search(r"\((pass|fail)\) on 2d6\+1 vs 8", (await alice.press(odds, "Roll it")).public)


async def test_every_die_of_a_chain_is_shown_and_proved(server, alice):
    rolled = await alice("roll", dice="90d6! 3+ reroll 1s wound 4+ reroll misses save 5+; 4dF; d666")
    throws = server.entries()[-1]["rolls"]
    assert len(throws) >= 8
    for throw in throws:
        assert f"#{throw['number']} [{' '.join(map(str, throw['faces']))}]" in rolled.public
    assert f"{len(throws)} rolls proved" in await alice.asks("audit verify")
    assert " ".join(map(str, throws[1]["faces"])) in await alice.asks("audit roll", number=2)
    files = await (await alice.tries("audit export")).files()
    [export] = [data for name, data in files.items() if name.endswith(".json")]
    assert run("verify", "-", stdin=export).exit_code == 0


async def test_the_longest_working_still_makes_a_card(alice):
    rolled = await alice("roll", dice="50#4d6! 2+ reroll 1s then 2+ reroll 1s then 2+ then 2+ save 6+")
    assert "on 50#4d6!" in rolled.public


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2d6+1", "dice 2d6+1"),
        ("D20", "dice d20"),
        ("/odds dice dice:3d", "dice 3d"),
        ("/odds Sidney Street fire weapon: rifle, range: 7,5", "sidney fire weapon:rifle range:7.5"),
        ("Sniper! melee weapon:R", "sniper melee weapon:R"),
        (
            "frag fire accuracy:2 range:3 weapon:pistol health:2 armor:yes",
            "frag fire accuracy:2 range:3 weapon:pistol health:2 armour:yes",
        ),
    ],
)
def test_a_query_as_people_write_it(typed, meant):
    assert read_query(typed) == read_query(meant)


@pytest.mark.parametrize(
    ("typed", "reading", "comment"),
    [("2D6.", "2d6", ""), ("3d6 e.", "3d6!", ""), ("10d6 hit on 3.", "10d6>=3", ""), ("d6 Run.", "1d6", "Run.")],
)
def test_a_final_full_stop_is_no_comment_and_hides_no_rule(typed, reading, comment):
    answer = json.loads(run("roll", typed, "--json").stdout)
    assert (answer["reading"], answer["comment"]) == (reading, comment)


async def test_a_tests_note_is_a_sentence(alice):
    assert "A total of 7 or more passes." in (await alice("roll", dice="2d6 vs 7")).public
