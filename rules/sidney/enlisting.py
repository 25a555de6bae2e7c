"""`/roster` orders in mid-game, in either mode: reinforcements, and names for figures."""

from collections.abc import Iterable

from rules import figure_names
from rules.events import Event
from rules.orders import Order
from rules.refusal import Refusal
from rules.sidney import roster
from rules.sidney.events import FiguresNamed, Reinforced
from rules.sidney.firing import Weapon
from rules.sidney.forces import MOST_SNIPERS, MOST_UNITS
from rules.sidney.state import Battle, Unit, ids_of, named_in
from rules.text.english import quoted
from rules.text.likeness import identity

VERBS = ("unit", "name")


def enlist(battle: Battle, order: Order) -> Event:
    """Carries out one of `VERBS`."""
    event = _reinforce(battle, order) if order.verb == "unit" else _name(battle, order)
    _check_names(battle.units)
    return event


def _reinforce(battle: Battle, order: Order) -> Event:
    """Adds a unit after all the others, so that no id changes."""
    muster = roster.new_unit(order)
    if len(battle.units) >= MOST_UNITS:
        raise Refusal(f"A game has at most {MOST_UNITS} units, counting those that are wiped out.")
    if muster.arrives > battle.move_limit:
        raise Refusal(f"A unit must arrive by move {battle.move_limit}, when the game ends.")
    unit = Unit.mustered(len(battle.units) + 1, muster, battle.round)
    battle.units.append(unit)
    snipers = sum(figure.weapon is Weapon.SNIPER for each in battle.units for figure in each.figures)
    if snipers > MOST_SNIPERS:
        raise Refusal(f"That makes {snipers} snipers with any who fell, and the whole force may have {MOST_SNIPERS}.")
    return Reinforced(
        unit=unit.name, side=unit.side, ids=ids_of(unit.figures), summary=muster.summary, named=named_in(unit.figures)
    )


def _name(battle: Battle, order: Order) -> Event:
    names = figure_names.new_names(order, (unit.listing for unit in battle.units))
    figures = battle.figures(names)
    for figure in figures:
        figure.name = names[figure.id]
    return FiguresNamed(unit=battle.unit(figures[0].id).name, ids=ids_of(figures), named=named_in(figures))


def _check_names(units: Iterable[Unit]) -> None:
    """Refuses a name that is used twice, since an order could not tell the two apart."""
    seen = set()
    for unit in units:
        for name in filter(None, [unit.name, *(figure.name for figure in unit.figures)]):
            if identity(name) in seen:
                raise Refusal(f"There is already a unit or figure called {quoted(name)}. Pick another name.")
            seen.add(identity(name))
