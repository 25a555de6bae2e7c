"""The parts of an order that both modes read alike."""

from collections.abc import Iterable, Iterator

from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import NotYours, Refusal
from rules.sidney.firing import Weapon
from rules.sidney.forces import MOST_FIGURES, Scenario
from rules.sidney.state import Battle, Unit, ids_of
from rules.text.names import UnitListing, unit_of
from rules.text.numbers import whole
from rules.text.spans import Command


def check_seated(seat: str) -> None:
    """Refuses the referee, who has no figures to order."""
    if seat == REFEREE:
        raise NotYours("You hold no seat. Use ", Command("referee act"), " to give a side's orders.")


def ids_and_names(units: Iterable[Unit]) -> Iterator[str]:
    """Gives all that an order may call these units."""
    for unit in units:
        yield unit.id
        yield unit.name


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


def check_referee(seat: str) -> None:
    """Refuses a correction from a side's seat."""
    if seat != REFEREE:
        raise NotYours("Only the referee corrects the game, with ", Command("referee set"), ".")


def weapon_in(order: Order) -> Weapon | None:
    typed = order.get("weapon")
    return Weapon.read(typed) if typed else None


def figures_in(order: Order) -> int | None:
    """Reads how many figures are to fire, if the order says."""
    typed = order.get("figures")
    return whole(typed, "figures", 1, MOST_FIGURES) if typed else None
