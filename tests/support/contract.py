"""Random play against any ruleset, checking the protocol's promises at every step."""

import random

import pytest

from referee.computer.simulation import SeededDice
from referee.game import steps
from referee.game.steps import Step
from reports.card import plain
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import told
from rules.events import Event
from rules.model import Frozen, Mutable
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.text.orders import parse

LONGEST_GAME = 4000


def offered(rules, state, seat):
    answers = [offer for d in rules.pending(state) if d.seat == seat for offer in (d.default, *d.answers)]
    offers = [*answers, *rules.offers(rules.view(state, seat), seat)]
    return [Order.of(o.order.verb, **o.order.options, **({o.asks: 1} if o.asks else {})) for o in offers]


def play_at_random(rules, scenario, seed, check_every=7):
    """Yields (state before, events, state after) until the game ends."""
    chooser, dice = random.Random(seed), SeededDice(seed)
    seats = [seat.id for seat in scenario.seats]
    state, events = rules.setup(scenario, dice)
    check_events(events)
    closed = set()
    for number in range(LONGEST_GAME):
        if state.result:
            assert rules.pending(state) == []
            return
        decisions = rules.pending(state)
        assert decisions, "a dead end"
        assert not closed & {(d.seat, d.key) for d in decisions if d.key.startswith("q")}, "a key was used again"
        decision = chooser.choice(decisions)
        seat = decision.seat if chooser.random() < 0.9 else chooser.choice(seats)
        orders = offered(rules, state, seat)
        if not orders or chooser.random() < 0.2:
            seat, orders = decision.seat, [decision.default.order]
        verb = chooser.choice(sorted({order.verb for order in orders}))
        order = chooser.choice([order for order in orders if order.verb == verb])
        saved = state.model_dump_json()
        if number % check_every == 0:
            assert rules.state_type.model_validate_json(saved) == state
            assert not set(changeable_parts(state)) & set(changeable_parts(state.model_copy(deep=True)))
            check_a_stray_order(rules, state, chooser, seats, orders)
            check_status(rules, state, seats)
        [typed] = parse(str(order))
        assert typed.options == order.options
        try:
            after, events, _ = steps.take(rules, state, Step(seat=seat, order=typed), dice)
        except Refusal as refusal:
            pytest.fail(f"{order} was offered to {seat}, then refused: {refusal}")
        assert state.model_dump_json() == saved, "apply touched its input"
        check_events(events)
        closed |= {(d.seat, d.key) for d in decisions} - {(d.seat, d.key) for d in rules.pending(after)}
        yield state, events, after
        state = after
    pytest.fail("the game never ended")


def check_contract(rules, scenario, seed):
    *_, (_, _, last) = play_at_random(rules, scenario, seed)
    assert set(last.result.winners) <= {seat.id for seat in scenario.seats}
    assert last.result.code


def changeable_parts(value):
    """Yields the id of everything in a state that could be changed in place."""
    if isinstance(value, Frozen):
        return
    if isinstance(value, Mutable | list | dict | set):
        yield id(value)
    if isinstance(value, Mutable | dict):
        value = list(dict(value).values())
    if isinstance(value, list | tuple):
        for part in value:
            yield from changeable_parts(part)


def check_events(events):
    assert events, "nothing to tell"
    assert [Event.load(event.stored()) for event in events] == events
    assert all(isinstance(plain(line), str) for line in told(events))


def check_status(rules, state, seats):
    presentation = PRESENTATIONS[rules.game]
    for viewer in (None, *seats):
        view = rules.view(state, viewer)
        assert type(view) is not type(state)
        assert [plain(line) for line in presentation.situation(view)]
        assert all([plain(line) for line in presentation.forces(view, seat)] for seat in seats)


def check_a_stray_order(rules, state, chooser, seats, orders):
    """A jumbled order, from anyone, either works and leaves a live game, or is refused before any die."""
    view = rules.view(state, None)
    values = [*rules.names(view), "0", "1", "99", "yes", "off", "hard", "pistol", "B2", "nonsense"]
    order = chooser.choice(orders)
    options = {
        name: chooser.choice([value, value, *chooser.sample(values, 1)]) for name, value in order.options.items()
    }
    seat, verb = chooser.choice(seats), chooser.choice([order.verb, order.verb, *rules.verbs, "concede"])
    if verb == "done":
        return  # the referee passes it on only from a seat that is waited for
    if chooser.random() < 0.3:
        seat, verb = REFEREE, "set"
        options = {
            "who": chooser.choice(values),
            "field": chooser.choice(rules.fields),
            "value": chooser.choice(values[-9:]),
        }
    dice = SeededDice(0)
    try:
        after, events, _ = steps.take(rules, state, Step(seat=seat, order=Order.of(verb, **options)), dice)
    except Refusal:
        assert dice.thrown == 0
        return
    told(events)
    for decision in rules.pending(after)[:1]:
        steps.take(rules, after, Step(seat=decision.seat, order=decision.default.order), dice)
    assert after.result or rules.pending(after)
