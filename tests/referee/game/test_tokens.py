"""Random play on an uploaded map, in every tabletop game."""

import random

import pytest

from referee.computer.simulation import SeededDice
from referee.game import steps, tokens
from referee.game.steps import Step
from referee.scenarios.setups import filled
from rules.grids.cells import name
from rules.orders import Order
from rules.own_map.surveyor import Surveyor
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.registry import RULESETS
from tests.support.contract import check_events, offered

TABLETOPS = [rules for rules in RULESETS.values() if not rules.has_board]


def on_the_map(order, square):
    """The same order with a square to move to, and with no range or points."""
    options = {option: value for option, value in order.options.items() if option not in ("range", "points")}
    if order.verb == "move":
        options["to"] = f"{square} {options.get('to', '')}"
    return Order.of(order.verb, **options)


def play(rules, seed):
    """Plays a game out, checking the map at every step, and gives the kinds of thing that happened."""
    chooser, dice = random.Random(seed), SeededDice(seed)
    scenario = filled(rules, next(iter(rules.scenarios.values())), seats=3)
    sides = [seat.id for seat in scenario.seats]
    state, _ = rules.setup(scenario, dice)
    kinds = set()

    def take(seat, order):
        nonlocal state
        state, events, _ = steps.take(rules, state, Step(seat=seat, order=order), dice)
        check_events(events)
        kinds.update(event.kind for event in events)

    take(REFEREE, Order.of(tokens.LAY, squares="10x10", entry=1))
    while pending := rules.pending(state):
        for side in sides:
            for figure in tokens.to_set_down(rules, state, side):
                take(side, Order.of("move", who=figure, to=name(chooser.choice(list(state.own_map.cells)))))
        decision = chooser.choice(pending)
        orders = offered(rules, state, decision.seat)
        verb = chooser.choice(sorted({order.verb for order in orders}))
        order = chooser.choice([order for order in orders if order.verb == verb])
        try:
            take(decision.seat, on_the_map(order, name(chooser.choice(list(state.own_map.cells)))))
        except Refusal:  # such as for a target who is out of range
            take(decision.seat, order)
        standing = state.own_map.standing
        assert set(standing) <= {figure for side in sides for figure in rules.figures_in_play(state, side)}
        assert len({spot.cell for spot in standing.values()}) == len(standing)
        kinds.update("a shot drawn" for _ in state.own_map.turn.traces.shots)
    assert rules.state_type.model_validate_json(state.model_dump_json()) == state
    return kinds


@pytest.mark.parametrize("rules", TABLETOPS, ids=lambda rules: rules.game)
def test_every_figure_in_play_keeps_a_square_of_his_own(rules):
    kinds = {kind for seed in range(3) for kind in play(rules, seed)}
    assert {"tokens_moved", "range_measured", "a shot drawn"} <= kinds


def test_a_range_just_beyond_a_band_is_not_rounded_into_it():
    assert Surveyor().length((0, 0), (12, 0), 1) == 12 < Surveyor().length((0, 0), (12, 1), 1)
