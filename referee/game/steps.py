"""One order against one state: the same for play, for trial runs and for replays."""

from typing import Any

from referee.game.record import Step
from rules.dice.throws import Dice
from rules.events import Event
from rules.protocol import Action, AnyRuleset, Concede, Correct
from rules.refusal import Misread
from rules.text.english import listed
from rules.text.names import match_word


def read(rules: AnyRuleset, state: Any, step: Step) -> Action:
    order = step.order
    if order.verb == "concede":
        return Concede()
    if order.verb == "set":
        field = match_word(order.need("field", rules.fields[0]), rules.fields, "field")
        return Correct(who=order.need("who", "1"), field=field, value=order.need("value", "2"))
    if order.verb not in rules.verbs:
        verbs = listed(f"/{verb}" for verb in rules.verbs if verb != "give")
        raise Misread(f"{rules.title} has no {order.verb} order. It has {verbs}.")
    return rules.read(rules.view(state, step.seat), step.sender, order)


def take(rules: AnyRuleset, state: Any, step: Step, dice: Dice) -> tuple[Any, list[Event], Action]:
    action = read(rules, state, step)
    return *rules.apply(state, step.seat, action, dice), action
