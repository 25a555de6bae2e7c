"""Reinforcements, and renaming and clearing in the lobby."""

import pytest

from referee.scenarios.setups import filled
from reports.card import plain
from reports.frag import status
from rules.orders import Order
from rules.refusal import NotYours, Refusal
from tests.rules.frag.boards import RULES, RealTable, Table

ZED = {"name": "Zed", "health": 3, "speed": 3, "accuracy": 1}
LOBBY = filled(RULES, RULES.scenarios["foundry"], 2)


@pytest.mark.parametrize("make", [lambda: Table("1.2.5", variant="teams"), lambda: RealTable(variant="teams")])
def test_a_reinforcement_enters_on_their_own_turn(make):
    table = make()
    before = table.decision
    table.referee("fighter", **ZED)
    assert (table.events[0].who, table.events[0].code, table["3"].team) == ("Zed", "added", "A")
    assert table.decision == before
    assert "Enters next turn" in plain(next(status.forces(table.view("Zed"), "3")))
    table("done")
    assert "yet to enter" in table.refused("fire target:Zed" + ("" if table.rules.has_board else " range:2"))
    table.set("Bolt", points=0)
    table.set("Ash", points=0)
    table("done")
    assert (table.decision.seat, table["Zed"].health, table["Zed"].deaths, table.state.round) == ("3", 3, 0, 1)
    if table.rules.has_board:
        assert (table.at("Zed"), len(table.view("Zed").hand)) == ("E1", 2)


@pytest.mark.parametrize(
    ("make", "changes", "reason"),
    [
        (lambda: Table("1.2"), {}, "2 respawn squares"),
        (RealTable, {"name": "ash"}, "already a fighter"),
        (RealTable, {"health": 4}, "add up to 8"),
    ],
)
def test_a_reinforcement_keeps_to_the_limits(make, changes, reason):
    with pytest.raises(Refusal, match=reason):
        make().referee("fighter", **ZED | changes)


def test_there_is_no_seventh_fighter():
    table = RealTable(4)
    for name in ("Echo", "Flint"):
        table.referee("fighter", **ZED | {"name": name})
    with pytest.raises(Refusal, match="at most 6"):
        table.referee("fighter", **ZED)


def test_only_the_referee_adds_a_fighter():
    with pytest.raises(NotYours):
        RealTable().take("1", Order.of("fighter", **ZED))


def test_the_lobby_renames_a_fighter():
    renamed = RULES.enlist(LOBBY, Order.of("name", who="2", names="Zed"))
    assert (renamed.scenario.roster_names, renamed.seat) == (("Ash", "Zed"), "2")
    for name, reason in (("ash", "already a fighter"), ("3", "mistaken for an id")):
        with pytest.raises(Refusal, match=reason):
            RULES.enlist(LOBBY, Order.of("name", who="2", names=name))


def test_the_lobby_clears_every_fighter():
    cleared = RULES.enlist(LOBBY, Order.of("clear")).scenario
    assert cleared.seats == ()
    with pytest.raises(Refusal, match="no fighters"):
        RULES.enlist(cleared, Order.of("clear"))
    with pytest.raises(Refusal, match="no sides"):
        RULES.enlist(LOBBY, Order.of("clear", side="red"))
