"""Sniper! on an uploaded map, where a square counts as a hex."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rules.events import Event
from rules.grids.cells import Cell
from rules.own_map.surveyor import Parties, Surveyor, Unit, crow_flies
from rules.sniper.events import BlowStruck, Moved, ShotFired
from rules.sniper.harm import Harm
from rules.sniper.tabletop import plotting
from rules.sniper.tabletop.actions import Fire
from rules.sniper.tabletop.state import View


class SniperSurveyor(Surveyor):
    unit = Unit("hex", "hexes")
    spends_points = True

    def length(self, a: Cell, b: Cell, scale: Decimal) -> Decimal:
        return crow_flies(a, b).to_integral_value()

    def parties(self, view: View, seat: str, action: object) -> Parties:
        """Measures only from men who can fire."""
        who, target = super().parties(view, seat, action)
        if isinstance(action, Fire):
            able = [
                man for man in view.men(who) if (man.watching if action.opportunity else plotting.can_fire(view, man))
            ]
            who = tuple(man.id for man in able) or who
        return Parties(who, target)

    def allowance(self, view: View, figure: str) -> int:
        man, cost = view.man(figure), self.square_cost(view)
        return (view.points_of(man) - view.turn_of(man).points) // cost if plotting.can_spend(view, man, cost) else 0

    def square_cost(self, view: View) -> int:
        return view.movement.clear

    def movers(self, view: View, ordered: Sequence[str], events: Sequence[Event]) -> Sequence[str]:
        return [man for event in events if isinstance(event, Moved) for man in view.pick(event.who)]

    def shots(self, view: View, event: Event) -> Iterator[tuple[str, str, bool]]:
        if isinstance(event, ShotFired):
            yield event.firer, event.target, event.fired.harm is not Harm.NONE
        elif isinstance(event, BlowStruck):
            yield event.attacker, event.target, event.struck.harm is not Harm.NONE
