"""Where one figure may end its move."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from rules.grids.paths import Routes
from rules.sidney.board.aiming import apart
from rules.sidney.board.state import Board
from rules.sidney.board.street import DIAGONAL, OPENINGS, STRAIGHT, Spot, Street
from rules.sidney.morale import Markers
from rules.sidney.state import Figure

_NOBODY_NEAR = 10**6


@lru_cache(maxsize=2048)
def _costs(
    street: Street, start: Spot, allowance: int, enemies: frozenset[Spot], burning: frozenset[str]
) -> Mapping[Spot, int]:
    """A change of floor is the whole move, so it begins and ends in that building."""
    building, inside = street.building, street.building(start)

    def steps(spot: Spot) -> Iterator[tuple[Spot, int]]:
        """Past friends, but not through enemies or between two of them, and into no fire."""
        for onward, cost in street.steps[spot]:
            if onward in enemies or (burning and building(spot) != building(onward) in burning):
                continue
            if cost != DIAGONAL or not {(spot[0], *onward[1:]), (onward[0], *spot[1:])} <= enemies:
                yield onward, cost

    def indoors(spot: Spot, most: int) -> dict[Spot, int]:
        return Routes([spot], lambda s: (step for step in steps(s) if building(step[0]) == inside), most).cost

    costs = Routes([start], steps if enemies or burning else street.steps.__getitem__, allowance).cost
    if inside:
        for stairs, spent in indoors(start, allowance).items():
            for landing in set(street.flights(stairs)) - enemies:
                costs |= dict.fromkeys(indoors(landing, allowance - spent), allowance)
    return {spot: cost for spot, cost in costs.items() if spot in street.spots}


class Reach:
    def __init__(self, board: Board, figure: Figure, enemies: frozenset[Spot]) -> None:
        self.board, self.figure, self.street, self.enemies = board, figure, board.street, enemies
        self.start = board.spots[figure.id]
        self.allowance = board.allowance(figure)
        self._burning = board.burning
        self._clearances: dict[Spot, int] = {}

    @cached_property
    def costs(self) -> Mapping[Spot, int]:
        """Occupied squares too. Only enemies within his move can bar it, so the answer outlasts changes elsewhere."""
        unhindered = _costs(self.street, self.start, self.allowance, frozenset(), frozenset())
        near = frozenset(spot for spot in unhindered if spot in self.enemies)
        return _costs(self.street, self.start, self.allowance, near, self._burning)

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
