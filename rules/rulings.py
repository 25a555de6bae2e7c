"""Rulings that reach the dice: a modifier on one roll, or a marker that lasts. A plus always helps whoever rolls."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from rules.dice.rolls import Modifier
from rules.facts import Wording
from rules.forms import Option
from rules.model import Frozen
from rules.orders import Order
from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.names import match, read_name

LARGEST = 9
NO_REASON = "a ruling"

RollKind = Literal["fire", "fired at", "melee", "morale"]
"""What a marker's modifier bears on. All but `fired at` are rolls that the marked figure makes."""

OPTIONS = ("modifier", "why")
ODDS_OPTIONS = (
    Option("modifier", "A ruling, such as -1. A plus helps whoever rolls", required=False),
    Option("why", "The ruling's reason", required=False),
)


class Ruling(Frozen):
    amount: int
    why: str
    """As it was typed."""


class Marker(Frozen):
    who: tuple[str, ...]
    called: Wording
    label: str
    amount: int = 0
    on: RollKind | None = None
    until: int | None = None
    """The last round in which it holds."""


def read_amount(typed: str) -> int:
    """Reads `+1`, `1`, `-2`, or the same with the minus that a phone or a card gives."""
    text = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", typed)).replace(" ", "")
    if not re.fullmatch("[+-]?[0-9]{1,3}", text) or not 0 < abs(int(text)) <= LARGEST:
        raise Misread(f"A modifier is a whole number from −{LARGEST} to +{LARGEST}, such as -1, not {quoted(typed)}.")
    return int(text)


def read_kind(typed: str) -> RollKind:
    kinds: dict[str, RollKind] = {kind: kind for kind in get_args(RollKind)}
    return match(typed, kinds | {"shot at": "fired at", "panic": "morale", "hand-to-hand": "melee"}, "kind of roll")


def stated_in(order: Order) -> Ruling | None:
    """Reads an order's one-off ruling, if it has one."""
    amount, why = order.get("modifier"), order.get("why")
    if amount is None:
        if why:
            raise Misread("why: is the reason for a modifier. Give that too, such as modifier:-1.")
        return None
    return Ruling(amount=read_amount(amount), why=read_name(why) if why else NO_REASON)


def bearing_on(
    markers: Iterable[Marker],
    kind: RollKind,
    roller: Iterable[str],
    target: str | None = None,
    stated: Ruling | None = None,
) -> tuple[Ruling, ...]:
    """Gives the rulings on one roll: the markers of any figure in `roller`, those of a shot's target, and `stated`."""
    rollers = set(roller)
    found = [
        Ruling(amount=marker.amount, why=marker.label)
        for marker in markers
        if (marker.on == kind and rollers.intersection(marker.who))
        or (kind == "fire" and marker.on == "fired at" and target in marker.who)
    ]
    return (*found, stated) if stated else tuple(found)


def as_modifiers(rulings: Iterable[Ruling], *, low_is_good: bool = False) -> Iterator[Modifier]:
    """Gives what rulings add to the dice."""
    for ruling in rulings:
        yield Modifier(-ruling.amount if low_is_good else ruling.amount, ruling.why)
