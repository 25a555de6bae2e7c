"""Playing the built-in playsheets."""

from unittest.mock import Mock

import pytest

from referee.scenarios.loading import UserFile
from rules.orders import Order
from rules.playsheet import attempts
from tests.rules.playsheet.sheets import RULES, Table, file_of


def built_in(name):
    [path] = [path for path in RULES.scenario_files if path.stem == name]
    return Table(UserFile(path.name, b'game = "playsheet"\n' + path.read_bytes()))


def test_each_figure_adds_his_own_weapons_firepower():
    table = built_in("airlocks")
    near, far = table.give("fire 1 3 range:10", 1, 1), table.give("fire 2 3 range:15", 1, 1)
    assert "Repeater and carbine at 10 in" in near and "column 12+ (power 12)" in near
    assert "column 4-7 (power 7)" in far


def test_those_who_cannot_join_a_units_fire_are_passed_over():
    table = built_in("airlocks")
    table.give("fire 1a 3 range:3", 1, 1)
    rest = table.give("fire 1 3 range:3", 1, 1)
    assert "(power 8)" in rest and "Could not take part: 1a" in rest
    table.state.figure("2a").troop = "Drone"
    assert "Could not take part: 2a" in table.give("fire 2 3 range:15", 1, 1)


def test_an_assault_shows_how_its_odds_were_reckoned():
    assert "column 1-2 (brawn 10 to 12)" in built_in("airlocks").give("melee 1 4", 6)


def test_figures_alike_have_their_terms_worked_out_once(monkeypatch):
    table, prepare = built_in("powder"), Mock(wraps=attempts.prepare)
    table.state.figure("2c").counters["wounds"] = 1
    monkeypatch.setattr(attempts, "prepare", prepare)
    card = table.give("fire 2 3 range:20", *[2] * 6)
    assert prepare.call_count == 2 and "Shore Party 2c: Musket" in card and "so 9+" in card


def test_an_offer_is_tried_with_one_figure(monkeypatch):
    table, prepare = built_in("powder"), Mock(wraps=attempts.prepare)
    monkeypatch.setattr(attempts, "prepare", prepare)
    offers = list(RULES.offers_like(RULES.view(table.state, "first"), "first", Order.of("melee")))
    assert prepare.call_count == len(offers) == 4


def test_no_turn_is_announced_after_the_last():
    table = built_in("powder")
    table.state.round, table.state.phase = 6, 2
    table.state.unit("1").counters["pinned"] = 2
    table.give("done")
    card = table.give("done", seat="second")
    assert table.state.result and "Boat's Crew pinned 1" in card and "to play" not in card


def test_some_of_a_unit_do_not_take_its_name_for_being_as_many_as_survive():
    card = built_in("shieldwall").give("melee 1b-c 4", 1, 6, 1, 6, 1, 1, 6, 6)
    assert "lost 1b-c" in card and "Melee, Oarsmen 1b-c:" in card and "Save, Oarsmen 1b-c:" in card


BOARDING = """
weapons = { cutlass = { heft = 1 }, axe = { heft = 2 }, pistol = { range = 8 } }
troops = { Captain = { weapons = "cutlass, pistol" }, Hand = { weapons = "axe" } }
tests.fire = { needs = "5+", results = { hit = "(ducks)" } }
tests.melee.opposed = "rolls"
tests.melee.modifiers = { "each friend" = 1 }
tests.melee.results = { win = "test injury", lose = "target tests injury" }
tests.injury = { needs = "6+", modifiers = { "each heft" = 1 }, results = { pass = "target casualty" } }
"""


def boarding():
    return Table(file_of(BOARDING, ours="3 Hands", theirs="1 Captain, 1 Hand"))


def test_nobody_strikes_the_blow_of_a_defender_who_has_fallen():
    """2b loses to 1a and beats 1c, and 2a ties."""
    table = boarding()
    card = table.give("melee 1 2", 6, 1, 3, 3, 1, 6, 6)
    assert "Theirs lost 2b" in card and card.count("Injury") == 1
    assert all(figure.standing for figure in table.state.unit("1").figures)


@pytest.mark.parametrize("stated", ["2 target friends", "target 2 friends", "target friend, target friend"])
def test_the_targets_modifier_is_counted_however_it_is_stated(stated):
    assert "friend +2" in boarding().give(f'melee 1a 2b with:"{stated}"', 3, 1)


def test_a_card_says_why_a_figure_was_left_out_and_words_are_an_effect():
    card = boarding().give("fire 2 1 range:3", 6, seat="second")
    assert "Could not take part: 2b. Theirs 2b has no weapon for that." in card
    assert "no effect" not in card and "Ducks." in card
