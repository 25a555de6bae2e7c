"""What can be typed at the prompt of `umpire play`: order lines, and the other slash commands as words."""

import re
from collections.abc import Sequence

from rules.orders import VERBS, Order, Verb
from rules.refusal import Misread
from rules.registry import GAMES
from rules.text.english import quoted
from rules.text.names import fold
from rules.text.orders import UnknownOrder, parse_line
from rules.text.spans import Command

_BARE = Verb(takes_who=False)
_OWN_COMMANDS = {
    **dict.fromkeys(("start", "status", "show", "turn", "undo", "suggest", "auto", "new", "end", "quit"), _BARE),
    **dict.fromkeys(("export", "verify", "luck"), _BARE),
    "help": Verb("topic", takes_who=False),
    "board": Verb("around", takes_who=False),
    "concede": Verb("seat", takes_who=False),
    "dice": Verb("faces", takes_who=False),
    "set": Verb("field", ("value",)),
    "mark": Verb("label", ("modifier", "on", "turns")),
    "unmark": Verb("label"),
    "rule": Verb("fate"),
    "winner": Verb("seat", ("why",), takes_who=False),
    "correct": Verb(None, ("range", "cover", "own_cover", "entry"), takes_who=False),
    "rewind": Verb("entry", takes_who=False),
    "log": Verb("entry", takes_who=False),
    "audit": Verb("number", takes_who=False),
    "rules": Verb("topic", takes_who=False),
    "roll": Verb("dice", takes_who=False),
    "odds": Verb("query", takes_who=False),
}
_EVERY_ROSTER = {"remove": Verb(), "give": VERBS["give"], "name": Verb("names"), "clear": Verb("side", takes_who=False)}
_OTHER_WORDS = {"?": "help", "exit": "quit"}
_GROUPS = ("game", "roster", "referee", "audit")
# So that commands copied from Discord work as they are.
_GROUP = re.compile(
    r"(^|;)\s*/?(?:game|roster|referee|audit(?= (?:log|export|verify|luck)))\s+|(?<=audit) roll\b", re.IGNORECASE
)
# Dice and queries have their own uses for a semicolon and a colon.
_WHOLE_LINE = re.compile(r"\s*/?(roll|odds)\s+(?:dice:)?(.+)", re.IGNORECASE)


def roster_verbs() -> dict[str, Verb]:
    """Gives the verbs that change the forces, every game's own among them."""
    verbs = {form.name: form.verb for game in GAMES.values() for form in game.roster_verbs}
    return verbs | _EVERY_ROSTER


def _all_verbs() -> dict[str, Verb]:
    return {**VERBS, **roster_verbs(), **_OWN_COMMANDS}


def typed_as(command: Command) -> str:
    """Gives what is typed at the prompt for a slash command. One that only Discord has keeps its slash."""
    words = command.name.split()
    if words == ["audit", "roll"]:
        words = ["audit"]
    elif words[0] in _GROUPS and len(words) > 1:
        words = words[1:]
    if words[0] not in _all_verbs():
        return str(command)
    return " ".join([*words, command.options]).rstrip()


def read(line: str, fields: Sequence[str]) -> list[Order]:
    """Reads a line from the prompt. `fields` are what `set` can correct in this game."""
    if whole := _WHOLE_LINE.match(line):
        verb = whole[1].lower()
        [option] = _OWN_COMMANDS[verb].options
        return [Order.of(verb, **{option: whole[2]})]
    line = _OTHER_WORDS.get(line.strip().lower(), line)
    try:
        orders = parse_line(_GROUP.sub(r"\1", line), _all_verbs())
    except UnknownOrder as unknown:  # there are too many here to list
        raise Misread(f"There is no order called {quoted(unknown.typed)}. ", Command("help"), " lists them.") from None
    return [_with_value(order, fields) for order in orders]


def _with_value(order: Order, fields: Sequence[str]) -> Order:
    """Reads `set Rising Sun smoke 1`, in which only the field's name parts who from the value."""
    if order.verb != "set" or order.get("value"):
        return order
    words = f"{order.get('who') or ''} {order.get('field') or ''}".split()
    start, end = _place_of_field(words, fields)
    who, field, value = " ".join(words[:start]), " ".join(words[start:end]), " ".join(words[end:])
    return Order.of("set", who=who, field=field, value=value.removeprefix("to "))


def _place_of_field(words: list[str], fields: Sequence[str]) -> tuple[int, int]:
    known = {fold(field) for field in fields}
    for start in range(1, len(words)):
        for end in (start + 2, start + 1):
            if fold(" ".join(words[start:end])) in known:
                return start, end
    return 1, 2
