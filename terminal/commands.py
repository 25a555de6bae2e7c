"""What can be typed at the prompt of `umpire play`: order lines, and the other slash commands as words."""

import re
from collections.abc import Sequence

from rules.orders import VERBS, Order, Verb
from rules.text.names import fold
from rules.text.orders import parse

_BARE = Verb(takes_who=False)
ROSTER = {
    "fighter": Verb("name", ("health", "speed", "accuracy"), takes_who=False),
    "unit": Verb("name", ("side", "class", "figures", "weapon", "snipers", "bombs"), takes_who=False),
    "squad": Verb("name", ("side", "kind", "men", "weapons"), takes_who=False),
    "remove": Verb(),
    "give": VERBS["give"],
}
COMMANDS = {
    **VERBS,
    **ROSTER,
    **dict.fromkeys(("start", "status", "show", "turn", "undo", "suggest", "auto", "new", "end", "quit"), _BARE),
    **dict.fromkeys(("export", "verify", "luck"), _BARE),
    "help": Verb("topic", takes_who=False),
    "board": Verb("around", takes_who=False),
    "concede": Verb("seat", takes_who=False),
    "dice": Verb("faces", takes_who=False),
    "set": Verb("field", ("value",)),
    "rewind": Verb("entry", takes_who=False),
    "log": Verb("entry", takes_who=False),
    "audit": Verb("number", takes_who=False),
    "rules": Verb("topic", takes_who=False),
    "roll": Verb("dice", takes_who=False),
    "odds": Verb("query", takes_who=False),
}
_OTHER_WORDS = {"?": "help", "exit": "quit"}
# So that commands copied from Discord work as they are.
_GROUP = re.compile(
    r"(^|;)\s*/?(?:game|roster|referee|audit(?= (?:log|export|verify|luck)))\s+|(?<=audit) roll\b", re.IGNORECASE
)
# Dice and queries have their own uses for a semicolon and a colon.
_WHOLE_LINE = re.compile(r"\s*/?(roll|odds)\s+(?:dice:)?(.+)", re.IGNORECASE)


def read(line: str, fields: Sequence[str]) -> list[Order]:
    """`fields` are what `set` can correct in this game."""
    if whole := _WHOLE_LINE.match(line):
        verb = whole[1].lower()
        return [Order.of(verb, **{COMMANDS[verb].options[0]: whole[2]})]
    line = _OTHER_WORDS.get(line.strip().lower(), line)
    return [_with_value(order, fields) for order in parse(_GROUP.sub(r"\1", line), COMMANDS)]


def _with_value(order: Order, fields: Sequence[str]) -> Order:
    """`set Rising Sun smoke 1`: the field's name is what parts who from the value."""
    if order.verb != "set" or order.get("value"):
        return order
    words, known = f"{order.get('who') or ''} {order.get('field') or ''}".split(), set(map(fold, fields))
    spans = ((start, start + size) for start in range(1, len(words)) for size in (2, 1))
    start, end = next(((a, b) for a, b in spans if fold(" ".join(words[a:b])) in known), (1, 2))
    who, field, value = (" ".join(part) for part in (words[:start], words[start:end], words[end:]))
    return Order.of("set", who=who, field=field, value=value.removeprefix("to "))
