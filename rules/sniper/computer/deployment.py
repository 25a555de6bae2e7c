"""The veteran's secret set-up: each man takes the best free hex of the zone, knowing nothing of the enemy's men."""

from collections.abc import Iterator
from heapq import nsmallest

from rules.grids import hexes
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.sniper.board.state import View
from rules.sniper.board.town import RUBBLE, WINDOW
from rules.sniper.computer.ground import ground_of
from rules.sniper.computer.outlook import advances, way_in
from rules.sniper.forces import Side
from rules.sniper.men import Man

_HEXES_TRIED = 40
"""For each man, of those nearest to where the scenario would have him."""


def set_up(view: View, side: Side) -> Iterator[Order]:
    """Gives an order for each man that sets him down."""
    survey = _Survey(view, side)
    free = set(view.scenario.zone(side))
    for man in view.able(side):
        post = view.likely_start(man.id)
        near = nsmallest(_HEXES_TRIED, free, key=lambda cell: (hexes.distance(cell, post), cell))
        cell = max(near, key=lambda cell: survey.worth(man, cell))
        free.remove(cell)
        yield Order.of("move", who=man.id, to=name(cell), face=survey.facing(cell))


class _Survey:
    """What the hexes of a side's zone are worth, in hexes of marching."""

    def __init__(self, view: View, side: Side) -> None:
        self.view = view
        self.town = view.town
        self.advancing = advances(view, side)
        self.to_objective = self.town.costs_to(view.scenario.objective_hexes)
        self.enemy_home = view.scenario.home(side.enemy)
        self.enemy_zone = self.town.masks.of(view.scenario.zone(side.enemy))
        self.approach = list(way_in(self.town, self.to_objective, self.enemy_home))
        self._approach = self.town.masks.of(self.approach)

    def worth(self, man: Man, cell: Cell) -> float:
        """Weighs a hex by the goal, its cover and who might see it, and keeps the man near his post."""
        town, scenario = self.town, self.view.scenario
        sight = town.seen_from(cell, False)
        worth = -0.5 * hexes.distance(cell, self.view.likely_start(man.id))
        # Where the sealed dice put him sways the choice, or the enemy could work out the whole set-up.
        worth -= 0.4 * (hexes.distance(cell, self.view.scattered[man.id]) % 4)
        if town.at[cell] == WINDOW:
            worth -= 4
        elif town.at[cell] == RUBBLE or cell in ground_of(town).sheltered:
            worth += 1
        if sight & self.enemy_zone:
            worth -= 1
        if self.advancing:
            return worth - 0.7 * self.to_objective[cell] / self.view.movement.clear
        if scenario.goal == "clear":  # he has only to last, so a view of the approach is no gain
            return worth + 3 * (cell in scenario.objective_hexes)
        if man.gun:
            worth += 0.2 * min(5, (sight & self._approach).bit_count())
        return worth

    def facing(self, cell: Cell) -> str:
        """Faces a man towards where the enemy should first come in sight."""
        in_sight = (other for other in self.approach if other != cell and self.town.sees(cell, False, other, False))
        return hexes.towards(cell, next(in_sight, self.enemy_home))
