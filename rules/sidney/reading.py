"""The parts of an order that both modes read alike."""

import re
from collections.abc import Iterator, Sequence

from rules.orders import VERBS, Order
from rules.protocol import REFEREE
from rules.refusal import NotYours, Refusal
from rules.sidney.firing import Weapon
from rules.sidney.forces import MOST_FIGURES, Scenario
from rules.sidney.state import Battle, Unit, ids_of
from rules.text.names import UnitListing, fold, unit_of
from rules.text.numbers import whole
from rules.text.spans import Command

_IDS = re.compile(r"[0-9]+[a-z]{0,2}")
"""A unit's id, a figure's, or a run such as `1a-c` once it is folded."""


def check_seated(seat: str) -> None:
    """Refuses the referee, who has no figures to order."""
    if seat == REFEREE:
        raise NotYours("You hold no seat. Use ", Command("referee act"), " to give a side's orders.")


def with_who(order: Order, units: Sequence[Unit]) -> Order:
    """Reads a line that starts with one of these units, or with some of their figures: `move Fritz,Joseph up`."""
    if not order.bare:
        return order
    known = [name for unit in units for name in (unit.id, unit.name)]
    if figure_names := {fold(figure.name) for unit in units for figure in unit.figures if figure.name}:
        known += _lists_of(figure_names, order)
    return order.with_who(known)


def _lists_of(figure_names: set[str], order: Order) -> Iterator[str]:
    """Gives the beginnings of the order's main option that are a figure's name, or a list of names and ids."""
    words = (order.get(VERBS[order.verb].main or "") or "").split()
    for end in range(1, min(len(words), MOST_FIGURES) + 1):
        beginning = " ".join(words[:end])
        first, *others = map(fold, beginning.split(","))
        if first in figure_names and all(other in figure_names or _IDS.fullmatch(other) for other in others):
            yield beginning


def unit_to_test(battle: Battle, seat: str, order: Order) -> Unit:
    """Reads whom a `morale` order is for: one of the seat's own units, or any for the referee."""
    typed = order.need("who", "1")
    picked = battle.pick(typed) if seat == REFEREE else battle.pick_own(typed, seat)
    return battle.unit(picked[0])


def units_listed(setting: Scenario | Battle, side: str) -> list[UnitListing]:
    """Gives a side's units as teams share them out."""
    if isinstance(setting, Battle):
        return [UnitListing(unit.id, unit.name, ids_of(unit.figures)) for unit in setting.units if unit.side == side]
    musters = enumerate(setting.units, 1)
    return [UnitListing.of(number, unit.name, unit.figures) for number, unit in musters if unit.kind.side == side]


def units_meant(battle: Battle, seat: str, draft: Order | None) -> list[Unit]:
    """Gives the seat's units that a half-written order names, or all of them if it names nobody yet."""
    units = battle.units_of(seat)
    typed = draft.get("who") if draft else None
    if not typed:
        return units
    try:
        named = set(map(unit_of, battle.pick(typed)))
    except Refusal:
        return []
    return [unit for unit in units if unit.id in named]


def check_referee(seat: str, command: str = "referee set") -> None:
    """Refuses a correction, a ruling or reinforcements from a side's seat."""
    if seat != REFEREE:
        raise NotYours("Only the referee corrects the game, with ", Command(command), ".")


def weapon_in(order: Order) -> Weapon | None:
    typed = order.get("weapon")
    return Weapon.read(typed) if typed else None


def figures_in(order: Order) -> int | None:
    """Reads how many figures are to fire, if the order says."""
    typed = order.get("figures")
    return whole(typed, "figures", 1, MOST_FIGURES) if typed else None
