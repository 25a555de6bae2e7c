"""What release 0.1 stored in English still loads, as codes."""

import json

import pytest

from referee.computer.simulation import SeededDice
from referee.game import steps
from referee.game.steps import Step
from referee.scenarios import setups
from rules.events import Event
from rules.frag.events import ChoosesAnew, HeldUp, OrderSet
from rules.frag.tabletop.ruleset import FragTabletop
from rules.grids.traces import Leg, Traces
from rules.orders import Order
from tests.rules.frag.boards import RULES, Table


@pytest.mark.parametrize(
    ("kind", "fields", "event"),
    [
        ("held_up", {"about_to": "go on"}, HeldUp(name="Ash", about_to="go_on")),
        ("held_up", {"about_to": "end his turn"}, HeldUp(name="Ash", about_to="end_turn")),
        ("held_up", {"about_to": "shoot at Big Bolt"}, HeldUp(name="Ash", about_to="shoot", target="Big Bolt")),
        ("chooses_anew", {"about_to": "walk on"}, ChoosesAnew(name="Ash", about_to="walk_on")),
        ("order_set", {"order": "never ask"}, OrderSet(name="Ash", order="never_ask")),
        ("order_set", {"order": "ask at the table"}, OrderSet(name="Ash", order="ask_at_table")),
    ],
)
def test_a_released_event_loads_with_codes(kind, fields, event):
    assert Event.load({"kind": f"frag.{kind}", "name": "Ash", **fields}) == event


def as_released(state, code, spelling):
    stored = state.model_dump_json()
    assert f'"{code}"' in stored
    return json.dumps({**json.loads(stored.replace(f'"{code}"', f'"{spelling}"')), "format": 1})


@pytest.mark.parametrize(
    ("lines", "code", "spelling"),
    [
        (["move to:D1"], "walk_on", "walk on"),
        (["done"], "end_turn", "end his turn"),
        (["move to:B1", "do what:let him go"], "let_go", "let him go"),
        (["move to:B1", "do what:standing order"], "follow_order", "standing order"),
    ],
)
def test_a_released_board_loads_with_codes(lines, code, spelling):
    table = Table("1..............2")
    table.camp("Bolt", 9, "order:ask")
    for line in lines:
        table(line)
    table.state.notes = {}
    released = json.loads(as_released(table.state, code, spelling))
    del released["traces"]
    released |= {"trace": [[0, 0], [1, 0]], "tracer": "1", "shots": [[[15, 0], [1, 0]]]}
    table.state.traces = Traces(legs=[Leg(seat="1", who="1", cells=[(0, 0), (1, 0)])])
    assert RULES.state_type.model_validate_json(json.dumps(released)) == table.state


def test_a_released_tabletop_loads_with_the_turns_end_that_a_camper_holds_up():
    rules, dice = FragTabletop(), SeededDice(0)
    state, _ = rules.setup(setups.filled(rules, rules.scenarios["tabletop"], 2), dice)
    state.fighter("2").points = 20
    state.fighter("2").attacks = 1
    state, _, _ = steps.take(rules, state, Step(seat="1", order=Order.of("done")), dice)
    assert rules.state_type.model_validate_json(as_released(state, "end_turn", "end his turn")) == state
