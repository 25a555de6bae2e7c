"""A game that exists only in these tests plays everywhere, with no edit to shared code."""

from dataclasses import replace
from fractions import Fraction

import pytest

from referee.journal.verify import verify
from referee.scenarios import loading
from rules import registry
from rules.odds import read_query
from rules.orders import Order
from terminal.play import play_lines
from tests.support.contract import check_contract
from tests.support.harness import components_of, exported, serving
from tests.support.phone import Phone
from tests.support.toy import ROSTER_VERB, conkers


@pytest.fixture
def rules():
    with conkers() as rules:
        yield rules


@pytest.fixture
async def server(rules, tmp_path):
    async with serving(tmp_path / "umpire.db") as server:
        yield server


async def swing_to_the_end(server, card, players):
    for turn in range(100):
        if "Swing" not in card.buttons:
            return [event for event in server.entries()[-1]["events"] if event["kind"] == "game_won"]
        card = await players[turn % 2].press(card, "Swing")
    return []


async def test_with_no_guide_it_is_played_on_the_panel_from_its_offers_and_answers(server, alice, bob):
    await alice("game new", game="conkers")
    await bob("roster conker", name="Twoer", cracks=1)
    await alice("game start")
    phone, entries = Phone(alice), len(server.entries())
    await phone.open()
    assert phone.text.startswith("Turn 1")
    await phone.tap("Swing")
    assert len(server.entries()) == entries + 1
    assert "Working" in [item.label for item in components_of(phone.card_with("Working"))]


async def test_it_plays_through_the_bot_to_a_result_that_verifies(server, alice, bob):
    await alice("game new", game="conkers")
    assert "/roster conker" in await alice.refused("game start")
    await bob("roster conker", name="Twoer", cracks=1)
    card = await alice("game start")
    await server.restart()
    for command in ("help", "game status", "game turn", "game list", "rules", "audit log"):
        assert await alice.asks(command)
    [won] = await swing_to_the_end(server, card, [alice, bob])
    assert won["result"]["code"] == "smashed"
    assert verify(await exported(bob)).not_replayed is None
    assert "Battle report: The playground" in await bob.asks("game replay")


async def test_it_has_its_own_odds_and_sheets(server, alice):
    odds = await alice.tries("odds conkers swing", needs=5)
    assert "1/3" in odds.public
    await alice.press(odds, "Roll it")
    assert server.entries()[-1]["action"]["query"] == "conkers swing needs:5"
    assert read_query("Conkers swing needs:6").odds()["hit"] == Fraction(1, 6)
    await alice("game new", game="conkers", file=("ours.csv", b"name,cracks\nBig,3\nSmall,1\n"))
    await alice("game start")
    assert [conker["name"] for conker in server.entries()[-1]["action"]["scenario"]["conkers"]] == ["Big", "Small"]


async def test_what_it_lacks_is_refused_or_not_offered(server, alice):
    assert "only on the tabletop" in await alice.refused("game new", game="conkers", mode="board")
    assert "no lesson" in (await alice.press_id("u1:learn:conkers")).private
    tree = server.env.bot.tree
    for command in (tree.get_command("learn"), tree.get_command("campaign").get_command("new")):
        offered = [choice.value for choice in command.get_parameter("game").choices]
        assert "sniper" in offered and "conkers" not in offered
    await alice("game new", game="conkers")
    assert "cannot see your table" in await alice.refused("game computer")


@pytest.mark.parametrize("seed", range(3))
def test_it_keeps_the_contract(rules, seed):
    scenario = rules.enlist(rules.scenarios["playground"], Order.of("conker", name="Twoer", cracks=3)).scenario
    check_contract(rules, scenario, seed)


def test_it_plays_in_the_terminal(rules, tmp_path, capsys):
    assert play_lines(tmp_path / "play.db", loading.settle(rules), ["conker Twoer cracks:1", "done", "concede Twoer"])
    assert "Victory for Oner" in capsys.readouterr().out


async def test_a_ruleset_added_as_the_first_release_said_still_plays(rules, tmp_path):
    del registry.GAMES["conkers"]  # that release had only the other tables
    async with serving(tmp_path / "umpire.db") as server:
        alice = server.player("alice")
        await alice("game new", game="conkers", file=("two.toml", TWO_CONKERS))
        assert await swing_to_the_end(server, await alice("game start"), [alice, alice])


TWO_CONKERS = b'conkers = [{ name = "A", cracks = 1 }, { name = "B", cracks = 1 }]'


def test_a_roster_verb_that_another_game_has_is_refused_by_name(rules):
    unit = replace(ROSTER_VERB, name="unit")
    with pytest.raises(ValueError, match="/roster unit"):
        registry.register(replace(registry.GAMES["conkers"], roster_verbs=(unit,)))
