"""One order against one state: the same for play, for trial runs and for replays."""

from typing import Any, NamedTuple

from referee.game import rulings, tokens
from referee.game.rulings import NameWinner, PutMarker, TakeMarker
from referee.game.tokens import LayMap, SetDown
from rules.dice.throws import Dice
from rules.events import Event
from rules.model import Frozen
from rules.orders import Order
from rules.own_map import measuring
from rules.own_map.measuring import Reading
from rules.protocol import REFEREE, Action, AnyRuleset, Concede, Correct, Decree, Enlist, Position, Sender
from rules.refusal import Misread, NotYours
from rules.text.names import match_word
from rules.text.spans import Command, listed_spans


class Step(Frozen):
    """One order as it was given: all that a replay needs."""

    seat: str
    order: Order
    holds: tuple[str, ...] = ()
    """All the seats in the same hands, if there are others."""

    @property
    def sender(self) -> Sender:
        return Sender(self.seat, self.holds or (self.seat,))

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Taken(NamedTuple):
    state: Position
    events: list[Event]
    action: Action


def read(rules: AnyRuleset, state: Position, step: Step) -> Action:
    """Turns a step's order into an action, without judging whether it is legal."""
    found = _read(rules, state, step)
    return found.action if isinstance(found, Reading) else found


def _read(rules: AnyRuleset, state: Position, step: Step) -> Action | Reading:
    order = step.order
    if on_the_map := tokens.read(rules, state, step.seat, order):
        return on_the_map
    if order.verb == "concede":
        return Concede()
    if order.verb == "set":
        if not rules.fields:
            raise Misread(f"{rules.title} has nothing that a referee can correct.")
        field = match_word(order.need("field", rules.fields[0]), rules.fields, "field")
        return Correct(who=order.need("who", "1"), field=field, value=order.need("value", "2"))
    if order.verb in rulings.VERBS:
        if step.seat != REFEREE:
            raise NotYours("Only the referee makes rulings.")
        return rulings.read(rules, rules.view(state, REFEREE), order)
    if order.verb == "rule":
        if not rules.fates:
            raise Misread(f"{rules.title} has no figures that a ruling could kill.")
        fate = match_word(order.need("fate", rules.fates[0]), rules.fates, "fate")
        return Decree(who=order.need("who", "1a"), fate=fate)
    if order.verb in rules.late_roster_verbs:
        return Enlist(order=order)
    if order.verb not in rules.verbs:
        commands = listed_spans([Command(verb) for verb in rules.verbs if verb not in ("give", "place")])
        raise Misread(f"{rules.title} has no {order.verb} order. It has ", *commands, ".")
    view = rules.view(state, step.seat)
    if state.own_map:
        return measuring.read(rules, view, step.sender, order)
    return rules.understand(view, step.sender, order)


def take(rules: AnyRuleset, state: Position, step: Step, dice: Dice) -> Taken:
    """Reads a step and carries it out. `state` itself is never touched."""
    found = _read(rules, state, step)
    action = found.action if isinstance(found, Reading) else found
    if isinstance(action, LayMap | SetDown):
        return Taken(*tokens.resolve(rules, state, action), action)
    if isinstance(action, PutMarker | TakeMarker | NameWinner):
        return Taken(*rulings.resolve(state, action), action)
    after, events = rules.apply(state, step.seat, action, dice)
    if state.own_map:
        reading = found if isinstance(found, Reading) else Reading(action, state.own_map)
        after, measured = tokens.follow(rules, state, after, step.seat, reading, events)
        events = events + measured
    after, expired = rulings.expire(after)
    return Taken(after, events + expired, action)
