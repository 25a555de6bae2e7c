"""Frag on an uploaded map, where a step is never diagonal."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from rules.events import Event
from rules.frag.events import Attacked
from rules.frag.tabletop.actions import Attack, Interrupt, Move
from rules.frag.tabletop.state import View
from rules.grids.cells import Cell
from rules.grids.squares import steps_between
from rules.own_map.surveyor import Parties, Surveyor, Unit


class FragSurveyor(Surveyor):
    unit = Unit("square", "squares")
    spends_points = True

    def length(self, a: Cell, b: Cell, scale: Decimal) -> Decimal:
        return Decimal(steps_between(a, b))

    def parties(self, view: View, seat: str, action: object) -> Parties:
        match action:
            case Move():
                return Parties((seat,))
            case Attack():
                return Parties((seat,), (action.target,))
            case Interrupt():
                return Parties((seat,), (view.mover_id,))
        return Parties()

    def allowance(self, view: View, figure: str) -> int:
        return view.fighter(figure).points

    def shots(self, view: View, event: Event) -> Iterator[tuple[str, str, bool]]:
        if isinstance(event, Attacked):
            ids = {fighter.name: fighter.id for fighter in view.fighters}
            yield ids[event.attacker], ids[event.target], event.damage is not None

    def cut_short(self, view: View, action: object) -> Fraction | None:
        if isinstance(action, Interrupt) and action.after is not None and action.after < (view.last_move or 0):
            return Fraction(action.after, view.last_move)
        return None
