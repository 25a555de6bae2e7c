"""Figures' own names: reading a list of them, and showing each with its id."""

import re
from collections.abc import Iterable, Sequence

from rules.facts import Wording
from rules.model import Frozen
from rules.orders import Order
from rules.refusal import Misread, Refusal
from rules.scenario import checked
from rules.text.english import counted
from rules.text.names import RosterName, by_name, letter_index, letters, pick_figures, runs, unit_of

_RUN = re.compile(r"([0-9]+)([a-z]+)(?:-([a-z]+))?")
_NO_NAME = ("-", "–", "—")

Listing = tuple[str, str, Sequence[tuple[str, str | None]]]
"""A unit's id and name, and the id and name of each of its figures."""


class Named(Frozen):
    """A figure's name, as it was when something happened."""

    figure: str
    name: Wording


class _Typed(Frozen):
    name: RosterName


def spelt(ids: Iterable[str], named: Iterable[Named], unit: str = "") -> str:
    """Spells some figures by the names that an event holds."""
    return by_name(ids, {each.figure: each.name for each in named}, unit)


def respelt(run: str, named: Sequence[Named]) -> str:
    """Puts the names into a run of ids that an event holds, such as `1a-c,2f`."""
    if not named:
        return run
    ids = []
    for unit, first, last in _RUN.findall(run):
        ids += [f"{unit}{letters(index)}" for index in range(letter_index(first), letter_index(last or first) + 1)]
    return spelt(ids, named)


def pick(typed: str, units: Iterable[Listing]) -> tuple[str, ...]:
    """Reads `3`, `Guards`, `2a-d` or `Fritz` as the ids of figures."""
    groups = []
    for unit, name, figures in units:
        groups.append((unit, name, tuple([figure for figure, _ in figures])))
        groups += [(figure, own_name, (figure,)) for figure, own_name in figures if own_name]
    return tuple(pick_figures(typed, groups, "unit"))


def as_listed(names: str | Sequence[object]) -> list[object]:
    """Reads a unit's names from a file or an order, as text with commas or as a list. A blank or a dash is no name."""
    parts = names.rstrip(", ").split(",") if isinstance(names, str) else names
    return [None if isinstance(part, str) and part.strip() in ("", *_NO_NAME) else part for part in parts]


def new_names(order: Order, units: Iterable[Listing]) -> dict[str, str | None]:
    """Reads a `name` order as names by id, all in one unit. A blank skips a figure, and a dash unnames him."""
    order.takes("who", "names")
    ids = pick(order.need("who", "1a-c"), units)
    if len(set(map(unit_of, ids))) > 1:
        raise Refusal("Name the figures of one unit at a time.")
    typed = [part.strip() for part in order.need("names", "Fritz, Joseph").rstrip(", ").split(",")]
    if not any(typed):
        raise Misread("Give the names with commas between, such as names:Fritz, Joseph.")
    if len(typed) > len(ids):
        raise Refusal(f"That is {len(typed)} names for {counted(len(ids), 'figure')}, {runs(ids)}.")
    return {
        figure: None if name in _NO_NAME else checked(_Typed, name=name).name
        for figure, name in zip(ids, typed, strict=False)
        if name
    }


def change_in_words(names: dict[str, str | None]) -> str:
    """Says what a `name` order did, to follow the unit's name."""
    changes = []
    if given := [Named(figure=figure, name=name) for figure, name in names.items() if name]:
        changes.append(f"named {spelt((each.figure for each in given), given)}")
    if unnamed := runs(figure for figure, name in names.items() if not name):
        changes.append(f"left {unnamed} without a name")
    return ", and ".join(changes)
