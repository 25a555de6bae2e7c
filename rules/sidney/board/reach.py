"""Where one figure may end its move."""

from collections.abc import Iterator
from functools import cached_property

from rules.grids.paths import Routes
from rules.sidney.battle import Figure
from rules.sidney.board.aiming import apart
from rules.sidney.board.state import Board
from rules.sidney.board.street import DIAGONAL, OPENINGS, STRAIGHT, Spot
from rules.sidney.morale import Markers

_NOBODY_NEAR = 10**6


class Reach:
    def __init__(self, board: Board, figure: Figure) -> None:
        self.board, self.figure, self.street = board, figure, board.street
        self.start = board.spots[figure.id]
        self.enemies = board.spots_of(board.enemies_of(figure))
        self.allowance = board.allowance(figure)
        self._burning = board.burning
        self._clearances: dict[Spot, int] = {}

    def _steps(self, spot: Spot) -> Iterator[tuple[Spot, int]]:
        """Past friends, but not through enemies or between two of them, and into no fire."""
        enemies, building = self.enemies, self.street.building
        for onward, cost in self.street.steps[spot]:
            if onward in enemies or (self._burning and building(spot) != building(onward) in self._burning):
                continue
            if cost != DIAGONAL or not {(spot[0], *onward[1:]), (onward[0], *spot[1:])} <= enemies:
                yield onward, cost

    def _indoors(self, start: Spot, allowance: int) -> dict[Spot, int]:
        inside, building = self.figure.building, self.street.building
        return Routes(
            [start], lambda s: (step for step in self._steps(s) if building(step[0]) == inside), allowance
        ).cost

    @cached_property
    def costs(self) -> dict[Spot, int]:
        """Occupied squares too. A change of floor is the whole move, so it begins and ends in that building."""
        costs = Routes([self.start], self._steps, self.allowance).cost
        if self.figure.building:
            for stairs, spent in self._indoors(self.start, self.allowance).items():
                for landing in set(self.street.flights(stairs)) - self.enemies:
                    costs |= dict.fromkeys(self._indoors(landing, self.allowance - spent), self.allowance)
        return {spot: cost for spot, cost in costs.items() if spot in self.street.spots}

    @cached_property
    def barred(self) -> frozenset[Spot]:
        """What a long march must go round: fires, and doors and windows that the enemy holds."""
        held = frozenset(spot for spot in self.enemies if spot[2] == 1 and self.street.mark(spot) in OPENINGS)
        return held.union(*(self.street.inside(name, 1) for name in self._burning if name != self.figure.building))

    def clearance(self, spot: Spot) -> int:
        if spot not in self._clearances:
            self._clearances[spot] = min((apart(spot, enemy) for enemy in self.enemies), default=_NOBODY_NEAR)
        return self._clearances[spot]

    def way_out(self, spot: Spot) -> int:
        """How far he would still have to go to leave his building, if it is burning."""
        if self.figure.building not in self._burning or self.street.building(spot) != self.figure.building:
            return 0
        return self.street.distances_to(self.street.outdoors).get(spot, 0)

    def _flees_fire(self, spot: Spot) -> bool:
        return self.way_out(spot) < self.way_out(self.start)

    def ends(self, taken: set[Spot]) -> list[Spot]:
        """The free squares that his unit's markers allow, his own among them if he may stay."""
        free = [spot for spot in self.costs if spot == self.start or spot not in taken]
        markers = self.board.unit(self.figure.id).markers
        if not markers:
            return free
        now = self.clearance(self.start)
        clearances = {spot: self.clearance(spot) for spot in free}
        least = now + (markers >= Markers.RETIRING and max(clearances.values()) > now)
        return [spot for spot in free if clearances[spot] >= least or self._flees_fire(spot)]

    def furthest_from_the_enemy(self, taken: set[Spot]) -> Spot | None:
        """None if no move takes him further from his nearest enemy."""
        free = [spot for spot in self.costs if spot not in taken]
        best = max(free, key=lambda spot: (-self.way_out(spot), self.clearance(spot)), default=None)
        return best if best and (self._flees_fire(best) or self.clearance(best) > self.clearance(self.start)) else None

    def is_further_off_the_table(self, than: Spot) -> bool:
        """Whether running on over an edge would leave his nearest enemy further behind."""
        right, bottom = self.street.width - 1, self.street.height - 1
        for (x, y, floor), cost in self.costs.items():
            if self.street.on_edge((x, y, floor)) and (spare := (self.allowance - cost) // STRAIGHT):
                beyond = [
                    (x + spare * ((x == right) - (x == 0)), y, 1),
                    (x, y + spare * ((y == bottom) - (y == 0)), 1),
                ]
                if any(spot[:2] != (x, y) and self.clearance(spot) > self.clearance(than) for spot in beyond):
                    return True
        return False
