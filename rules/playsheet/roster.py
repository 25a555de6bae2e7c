"""`/roster`'s changes to the forces, in the lobby and in mid-game."""

from rules import figure_names
from rules.events import RosterChanged
from rules.orders import Order
from rules.playsheet.sheet import sheet_of
from rules.playsheet.state import Books, Unit
from rules.playsheet.written import MOST_UNITS, Muster, Playsheet, Side
from rules.protocol import REFEREE, Enlisted
from rules.refusal import Refusal
from rules.scenario import checked, revised
from rules.text.english import counted, quoted
from rules.text.names import fold, match, unit_of
from rules.text.spans import Command

TROOPS = "troops"


def mustered(playsheet: Playsheet) -> list[Unit]:
    sheet = sheet_of(playsheet.rules_text)
    return [Unit.mustered(number, muster, sheet) for number, muster in enumerate(playsheet.units, 1)]


def _side_called(sides: tuple[str, str], typed: str) -> str:
    return match(
        typed, [(each, side.value) for side, name in zip(Side, sides, strict=True) for each in (name, side)], "side"
    )


def _muster(sides: tuple[str, str], order: Order) -> Muster:
    return checked(Muster, **{**order.options, "side": _side_called(sides, order.need("side", sides[0]))})


def enlist(playsheet: Playsheet, order: Order) -> Enlisted:
    """Adds, replaces or removes a unit, names its figures, or clears a side."""
    units = list(playsheet.units)
    if order.verb == "clear":
        typed = order.get("side")
        side = _side_called(playsheet.sides, typed) if typed else None
        kept = [unit for unit in units if side and unit.side != side]
        cleared = RosterChanged(
            who="The roster", change=f"lost {counted(len(units) - len(kept), 'unit')}", code="removed"
        )
        return Enlisted(revised(playsheet, units=kept), cleared, side or REFEREE)
    if order.verb == TROOPS:
        unit = _muster(playsheet.sides, order)
        Unit.mustered(1, unit, sheet_of(playsheet.rules_text))
        place = next((place for place, other in enumerate(units) if fold(other.name) == fold(unit.name)), len(units))
        if any(other.side != unit.side for other in units[place : place + 1]):
            raise Refusal(f"The other side has a unit called {unit.name}. Pick another name.")
        units[place : place + 1] = [unit]
        event = RosterChanged(who=unit.name, change=f"takes the field: {unit.figures}", code="added")
    elif order.verb == "remove":
        names = [(name, place) for place, each in enumerate(units) for name in (each.name, str(place + 1))]
        unit = units.pop(match(order.need("who", "1"), names, "unit"))
        event = RosterChanged(who=unit.name, change="left the roster", code="removed")
    elif order.verb == "name":
        named, event = _name(mustered(playsheet), order)
        unit = units[int(named.id) - 1] = revised(units[int(named.id) - 1], names=[each.name for each in named.figures])
    else:
        raise Refusal("A playsheet's units are made of its own troop types. Use ", Command("roster troops"), ".")
    return Enlisted(revised(playsheet, units=units), event, unit.side)


def _name(units: list[Unit], order: Order) -> tuple[Unit, RosterChanged]:
    names = figure_names.new_names(order, (unit.listing for unit in units))
    unit = units[int(unit_of(next(iter(names)))) - 1]
    for figure in unit.figures:
        figure.name = names.get(figure.id, figure.name)
    return unit, RosterChanged(who=unit.name, change=figure_names.change_in_words(names), code="changed")


def enlist_late(books: Books, order: Order) -> RosterChanged:
    """Names figures, or adds a unit after all the others, so that no id changes."""
    if order.verb == TROOPS:
        if len(books.units) >= MOST_UNITS:
            raise Refusal(f"A game has at most {MOST_UNITS} units, counting those that are wiped out.")
        muster = _muster(books.sheet.rules.sides, order)
        books.units.append(Unit.mustered(len(books.units) + 1, muster, books.sheet))
        arrives = f"arrives for {books.side_name(muster.side)}, as unit {len(books.units)}: {muster.figures}"
        event = RosterChanged(who=muster.name, change=arrives, code="added")
    else:
        _, event = _name(books.units, order)
    names = [name for unit in books.units for name in (unit.name, *(each.name for each in unit.figures)) if name]
    if twice := next((name for place, name in enumerate(names) if fold(name) in map(fold, names[:place])), None):
        raise Refusal(f"There is already a unit or figure called {quoted(twice)}. Pick another name.")
    return event
