"""`/roster`'s changes to the forces before the game starts."""

from rules import figure_names
from rules.events import RosterChanged
from rules.orders import Order
from rules.protocol import REFEREE, Enlisted
from rules.refusal import Refusal
from rules.scenario import checked, revised
from rules.sidney import arming
from rules.sidney.firing import Weapon
from rules.sidney.forces import Class, Muster, Scenario, Side
from rules.text.english import counted
from rules.text.names import match, match_word, unit_of
from rules.text.spans import Command


def enlist(forces: Scenario, order: Order) -> Enlisted:
    """Carries out a roster order: adds, replaces, removes or arms a unit, names figures, or clears a side."""
    units = list(forces.units)
    match order.verb:
        case "unit":
            unit = new_unit(order)
            event = _add_or_replace(units, unit)
        case "remove":
            unit = units.pop(_index_named(units, order))
            event = RosterChanged(who=unit.name, change="left the roster", code="removed")
        case "give":
            index = _index_named(units, order)
            unit = _given(units[index], order)
            event = _replace(units, index, unit)
        case "name":
            return _name(forces, order)
        case "clear":
            return _clear(forces, order)
        case _:
            raise Refusal(f"Sidney Street has units, not {order.verb}s. Use ", Command("roster unit"), ".")
    return Enlisted(revised(forces, units=units), event, unit.kind.side)


def _name(forces: Scenario, order: Order) -> Enlisted:
    units = list(forces.units)
    names = figure_names.new_names(order, (unit.listing(number) for number, unit in enumerate(units, 1)))
    number = int(unit_of(next(iter(names))))
    unit = units[number - 1]
    _, _, figures = unit.listing(number)
    units[number - 1] = revised(unit, names=[names.get(figure, name) for figure, name in figures])
    event = RosterChanged(who=unit.name, change=figure_names.change_in_words(names), code="changed")
    return Enlisted(revised(forces, units=units), event, unit.kind.side)


def _clear(forces: Scenario, order: Order) -> Enlisted:
    """Removes all of one side's units, or of both. Both together are no player's, so their seat is the referee's."""
    order.takes("side")
    typed = order.get("side")
    side = match_word(typed, Side, "side") if typed else None
    kept = [unit for unit in forces.units if side and unit.kind.side is not side]
    change = f"cleared: {counted(len(forces.units) - len(kept), 'unit')} left the roster"
    event = RosterChanged(who=side.title() if side else "Both sides", change=change, code="removed")
    return Enlisted(revised(forces, units=kept), event, side or REFEREE)


def _index_named(units: list[Muster], order: Order) -> int:
    """Finds the unit that the order's `who` names, by its name or its number."""
    if not units:
        raise Refusal("The roster is empty. Add a unit with ", Command("roster unit"), ".")
    names = []
    for index, unit in enumerate(units):
        names += [(unit.name, index), (str(index + 1), index)]
    return match(order.need("who", "1"), names, "unit")


def _add_or_replace(units: list[Muster], unit: Muster) -> RosterChanged:
    for index, other in enumerate(units):
        if other.name.casefold() == unit.name.casefold():
            if other.kind.side is not unit.kind.side:
                raise Refusal(f"The other side has a unit called {unit.name}. Pick another name.")
            return _replace(units, index, revised(unit, names=unit.names or other.names[: unit.figures]))
    units.append(unit)
    return RosterChanged(who=unit.name, change=f"joined the {unit.kind.side.title()}: {unit.summary}", code="added")


def _replace(units: list[Muster], index: int, unit: Muster) -> RosterChanged:
    units[index] = unit
    return RosterChanged(who=unit.name, change=f"changed to {unit.summary}", code="changed")


def new_unit(order: Order) -> Muster:
    """Reads a `unit` order."""
    kind = Class.read(order.need("class", "police"))
    side = match_word(order.get("side") or kind.side, Side, "side")
    if side is not kind.side:
        raise Refusal(f"The {kind} fight for the {kind.side.title()}. Change the side or the class.")
    fields = {name: value for name, value in order.options.items() if name != "side"}
    fields["weapon"] = arming.tidied(order.need("weapon", "rifle"))
    fields["class"] = kind
    return checked(Muster, **fields)


def _given(unit: Muster, order: Order) -> Muster:
    """Gives the unit as it is once it has the order's item."""
    order.takes("who", "item")
    match Weapon.read(order.need("item", "bomb")):
        case Weapon.BOMB:
            return revised(unit, bombs=unit.bombs + 1)
        case Weapon.SNIPER:
            return revised(unit, snipers=unit.all_snipers + 1)
        case weapon:
            return revised(unit, weapon="pistol" if weapon is Weapon.PISTOL else "rifle", snipers=unit.all_snipers)
