"""What a side's seat may do to the enemy's figures, and what the referee's seat may do at all."""

import pytest

from referee.game import steps
from referee.game.steps import Step
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import NotYours
from rules.text.orders import parse
from tests.rules.sidney.streets import Street, Table, TypedDice

ORDERS = [
    "move {} to:cover",
    "move {} face:N",
    "do {} what:surrender",
    "do {} what:escape",
    "do {} what:snipers",
    "fire {}",
]


def give(played, seat, order):
    return steps.take(played.rules, played.state, Step(seat=seat, order=order), TypedDice(""))


@pytest.mark.parametrize("line", ["morale {}", *ORDERS])
@pytest.mark.parametrize("who", ["2", "2a", "1a,2a"])
@pytest.mark.parametrize("turn", ["anarchists", "authorities"])
def test_a_side_gives_no_order_to_the_enemy_on_the_board(line, who, turn):
    [order] = parse(line.format(f"who:{who}"))
    with pytest.raises(NotYours):
        give(Street("A10", "F10", turn=turn), "anarchists", order)


@pytest.mark.parametrize("played", [Table(), Street("A10", "F10")])
def test_only_the_referee_corrects_the_game(played):
    order = Order.of("set", who="2", field="markers", value="3")
    with pytest.raises(NotYours):
        give(played, "anarchists", order)
    assert give(played, REFEREE, order).state.unit("2").routing


@pytest.mark.parametrize("played", [Table(), Street("A10", "F10")])
def test_the_referees_seat_calls_morale_tests_and_gives_no_other_order(played):
    assert give(played, REFEREE, Order.of("morale", who="2")).events
    for verb in set(played.rules.verbs) - {"morale"}:
        with pytest.raises(NotYours):
            give(played, REFEREE, Order.of(verb, who="1"))
