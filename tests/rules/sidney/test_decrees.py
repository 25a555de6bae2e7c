"""Figures killed or restored by ruling."""

import pytest

from referee.game import steps
from referee.game.steps import Step
from reports.card import plain
from reports.registry import PRESENTATIONS  # noqa: F401  (registers the wording)
from reports.wording.dispatch import briefly, told
from rules.orders import Order
from rules.refusal import NotYours, Refusal
from rules.sidney.events import BombDropped, BombPutOut, FireStarted, RuledRestored
from rules.sidney.state import Fate
from tests.rules.sidney.streets import Street, Table, TypedDice

BOTH_MODES = pytest.mark.parametrize("game", [Table, lambda: Street("C12 D12 E12 F12", "K12")])


@BOTH_MODES
def test_the_killed_are_casualties_and_their_unit_tests_for_each(game):
    played = game()
    happened = played.referee("rule", "1 6", who="1a-b", fate="killed")
    assert [tested.roll.succeeded for tested in happened.tests] == [False, True]
    assert plain(told(happened)[0]) == "Killed by ruling: Gang 1a-b; Gang suppressed"
    assert "Gang lost their nerve" in plain(briefly(happened)[1])
    assert played.referee("rule", who="Gang", fate="killed").ending == ("authorities", "no_anarchist_left")


@BOTH_MODES
@pytest.mark.parametrize(
    "order",
    [
        Order.of("rule", who="2a", fate="killed"),
        Order.of("name", who="1a", names="Fritz"),
        Order.of("unit", name="More", figures=2, weapon="pistol", **{"class": "anarchists"}),
    ],
)
def test_only_the_referees_seat_rules_or_enlists(game, order):
    played = game()
    with pytest.raises(NotYours):
        steps.take(played.rules, played.state, Step(seat="anarchists", order=order), TypedDice(""))


def test_a_ruling_that_could_change_nothing_is_refused():
    table = Table()
    table.set("1a", fate="escaped")
    for fate, reason in [("restored", "nobody to restore"), ("killed", "No longer on"), ("wounded", "killed or")]:
        with pytest.raises(Refusal, match=reason):
            table.referee("rule", who="1a", fate=fate)


def test_restoring_a_unit_brings_back_its_lost_and_leaves_its_escapees():
    table = Table()
    for who, fate in {"1a": "escaped", "1b": "casualty", "1c": "captured", "1d": "fled"}.items():
        table.set(who, fate=fate)
    happened = table.referee("rule", who="Gang", fate="restored")
    assert plain(told([happened.one(RuledRestored)])[0]) == "Restored by ruling: Gang 1b-d"
    assert (table.state.figure("1a").fate, len(table.state.unit("1").standing)) == (Fate.ESCAPED, 7)


def test_a_restored_figure_returns_to_his_square_and_pushes_nobody_out():
    street = Street("C12 D12 E12", "K12")
    street.referee("rule", "6 6", who="1a-b", fate="killed")
    street("move 1c C12")
    street.referee("rule", who="Gang", fate="restored")
    assert street.at("1b-c") == "D12 C12"
    assert len(street.state.occupied) == 4


def test_a_man_killed_with_a_bomb_lit_drops_it():
    table = Table()
    table.set("1h", building="Pub")
    table("fire 1h 2 weapon:bomb range:4")
    happened = table.referee("rule", who="1h", fate="killed")
    assert (happened.one(BombDropped).thrower_id, happened.one(FireStarted).building) == ("1h", "Pub")


def test_a_man_whose_target_is_killed_keeps_his_bomb():
    table = Table()
    table("fire 1h 2a weapon:bomb range:4")
    put_out = table.referee("rule", who="2a", fate="killed").one(BombPutOut)
    assert "Gang 1h keeps his bomb" in plain(told([put_out])[0])
    assert table("fire 1h 2b weapon:bomb range:4; done").targets == ["2b"]
