"""An order in words."""

import re
from collections.abc import Mapping

from rules.orders import Order
from rules.protocol import Decision
from rules.text.english import sentence

_COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_VERBS = {"fire": "fire", "melee": "strike", "move": "move", "camp": "watch", "interrupt": "shoot", "give": "take"}
_OPTIONS = {
    "to": "to {}",
    "target": "at {}",
    "weapon": "with the {}",
    "face": "facing {}",
    "range": "within {}",
    "item": "a {}",
    "what": "{}",
    "order": "and {}",
    "min_chance": "at {}% or better",
}


def in_words(order: Order, names: Mapping[str, str], decision: Decision | None) -> str:
    """Spells an order such as `fire 1 2` as `Gang: fire at Constables`."""
    if decision and order == decision.default.order:
        return decision.default.label
    words = [] if order.verb == "do" else [_VERBS.get(order.verb, order.verb)]
    for option, value in order.options.items():
        if option != "who":
            words.append(_OPTIONS.get(option, f"{option} {{}}").format(_named(value, names)))
    who = order.get("who")
    return f"{_named(who, names)}: {' '.join(words)}" if who else sentence(" ".join(words))


def _named(value: str, names: Mapping[str, str]) -> str:
    """Gives a name in place of a number, and a facing in full. A figure's id is on its token, and stays."""
    if re.fullmatch("[NS]?[EW]?", value):
        return "-".join(_COMPASS[letter] for letter in value)
    return names[value].rsplit(", ", 1)[0] if value.isdecimal() and value in names else value
