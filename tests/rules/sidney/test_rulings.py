"""One-off modifiers and a referee's markers."""

import random
from fractions import Fraction

import pytest

from referee.game import steps
from referee.game.steps import Step
from reports.card import plain
from reports.registry import PRESENTATIONS  # noqa: F401  (registers the wording)
from reports.wording.dispatch import explain, told
from rules.orders import Order
from rules.refusal import Refusal
from rules.sidney.events import RallyTested
from rules.sidney.questions import FireQuestion, MoraleQuestion
from rules.sidney.tactics import TACTICS
from rules.text.orders import parse
from tests.rules.sidney.happened import modifiers
from tests.rules.sidney.streets import RAID, RULES, Street, Table, TypedDice


def text(events):
    return "\n".join(map(plain, told(events)))


def chance(game, line):
    seat = game.rules.pending(game.state)[0].seat
    action = steps.read(game.rules, game.state, Step(seat=seat, order=parse(line)[0]))
    return game.rules.chance(game.rules.view(game.state, seat), seat, action)


def test_a_modifier_bears_on_the_volley_and_not_on_the_tests_that_follow():
    table = Table()
    order = "fire 1a-b 2 range:6 modifier:-1 why:barricade"
    assert chance(table, order) == 1 - Fraction(2, 3) ** 2
    happened = table(order, "4 5")
    assert happened.hit == ["2a"]
    assert "Barricade −1, so 5+." in text(happened)
    assert modifiers(happened.tests[0]) == []
    assert modifiers(table("fire 1c 2 range:6").shot) == []


def test_a_modifier_can_allow_a_shot_or_rule_it_out():
    table = Table()
    assert "fog −3 it would need 7" in table.refused("fire 1 2 range:6 modifier:-3 why:fog")
    assert "would need 7" in table.refused("fire 1 2 range:7 cover:hard+obscured")
    assert table("fire 1a 2 range:7 cover:hard+obscured modifier:1").shot.roll.needs == 6
    assert "so it cannot miss" in text(table("fire 1b 3 range:1 modifier:9", "1"))


def test_a_bombs_modifier_waits_for_the_throw_and_a_free_shot_has_its_own():
    table = Table()
    table("fire 1h 2 weapon:bomb range:4 modifier:2")
    table.state = type(table.state).model_validate_json(table.state.model_dump_json())
    assert chance(table, "interrupt 2a range:8 modifier:-1") == Fraction(1, 3)
    assert modifiers(table("interrupt 2a range:8 modifier:-1").shot) == [-1]
    assert [modifiers(fired) for fired in table("interrupt 2b range:8").shots] == [[], [2]]


@pytest.mark.parametrize("game", [Table, lambda: Street("C12 D12", "F12")])
def test_a_called_test_takes_a_modifier_and_is_refused_if_it_cannot_pass(game):
    played = game()
    assert "would need" in played.refused("morale 1 modifier:-9")
    [tested] = played("morale 1 modifier:-2 why:shelling", "2").tests
    assert (modifiers(tested), tested.markers) == ([-2], 1)


def test_markers_tell_apart_figures_who_are_otherwise_alike():
    table = Table()
    table.mark("1a", -3, "fire")
    table.mark("1c", 1, "fire")
    table.mark("2a", -4, "fired at")
    happened = table("fire 1a-c 2 range:6")
    assert [(fired.firer, fired.target, modifiers(fired)) for fired in happened.shots] == [
        ("1b", "2b", []),
        ("1c", "2b", [1]),
    ]


def test_a_unit_is_offered_a_shot_that_only_its_unmarked_figures_have():
    table = Table()
    table.mark("1b-h", -9, "fire")
    table.mark("2b-f", -9, "fired at")
    orders = [str(offer.order) for offer in table.rules.offers(table.state, "anarchists")]
    assert "fire 1 2 range:6" in orders


def test_a_morale_marker_counts_once_in_a_casualtys_test_and_in_a_rally():
    table = Table()
    table.state.rally = True
    table.mark("2", -9, "morale")
    happened = table("fire 1a 2 range:6", "6 6")
    assert (modifiers(happened.tests[0]), happened.tests[0].markers) == ([-9], 1)
    assert "barricade −9, cannot pass" in text(happened)
    assert modifiers(table("done; done").one(RallyTested)) == [-9]


def test_on_the_board_a_figure_takes_the_target_that_markers_make_best():
    street = Street("C12:E", "E12 F12")
    street.mark("2a", -1, "fired at")
    street.mark("1a", 1, "fire")
    assert chance(street, "fire modifier:-2") == Fraction(1, 3)
    fired = street("fire modifier:-2").shot
    assert (fired.target, modifiers(fired)) == ("2b", [1, -2])


def test_on_the_board_an_impossible_shot_is_refused_with_the_reason():
    street = Street("C12:E", "E12:W")
    assert "fog −3 it would need 7" in street.refused("fire modifier:-3 why:fog")
    street.mark("2a", -3, "fired at")
    assert "barricade −3 it would need 7" in street.refused("fire 1a 2a")
    assert street("fire 1a 2a modifier:1").shot.roll.needs == 6


def test_on_the_board_free_shots_take_markers_and_not_the_throwers_modifier():
    street = Street("C12:E", "E12:W")
    street.set("1a", bomb="yes")
    street.mark("1a", -1, "fired at")
    assert [modifiers(fired) for fired in street("fire 1a 2a weapon:bomb modifier:2").shots] == [[-1], [2]]


@pytest.mark.parametrize("seed", range(3))
def test_markers_never_lead_the_computer_into_a_refused_order(seed):
    lots = random.Random(seed)
    game = Street("C12", "F12")
    game.state, _ = RULES.setup(RAID, TypedDice(""))
    for figure in game.state.all_standing():
        game.mark(figure.id, lots.choice([-4, -2, -1, 1, 2]), lots.choice(["fire", "fired at"]))
    ruled = 0
    while not game.state.result:
        decision = RULES.pending(game.state)[0]
        for order in TACTICS.players["veteran"](RULES.view(game.state, decision.seat), decision):
            faces = " ".join(lots.choices("123456", k=30))
            ruled += sum(bool(fired.shot.rulings) for fired in game(str(order), faces).shots)
    assert ruled


def test_the_odds_take_a_modifier_and_keep_it_in_their_query():
    shot = FireQuestion.read(Order.of("fire", weapon="rifle", range=8, modifier="-1", why="fog"))
    assert shot.odds()["hit"] == Fraction(1, 3)
    assert shot.query == "sidney fire weapon:rifle range:8 cover:none modifier:-1 why:fog"
    assert "Fog −1" in plain(list(explain(shot))[1])
    test = MoraleQuestion.read(Order.of("morale", left=4, of=4, modifier="-2"))
    assert (test.odds()["pass"], test.query) == (Fraction(1, 2), "sidney morale left:4 of:4 modifier:-2")
    with pytest.raises(Refusal, match="would need 7"):
        MoraleQuestion.read(Order.of("morale", left=4, of=4, modifier="-5")).odds()
