"""The ground: who sees whom on it, and the ways across it.

No tie is settled by column or row, which would favour the side that starts at one end.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import islice

from rules.grids import hexes
from rules.grids.cells import Cell, Drawing
from rules.grids.masks import Mask, Masks
from rules.grids.sight import Sight
from rules.sniper.movement import MOST_POINTS, Movement

WALL = "#"
CLEAR = "."
DOOR = "+"
WINDOW = "="
RUBBLE = "%"
_DETOUR_FOR_COVER = 2
"""The clear hexes from his goal at which a hex with cover is as good as the goal without."""
MOST_ON_A_BOARD = 200


class Town(Drawing):
    """A map, with its lines of sight and its routes. Each is worked out only as far as it is needed."""

    def __init__(self, text: str, movement: Movement) -> None:
        costs = {CLEAR: movement.clear, DOOR: movement.door, RUBBLE: movement.rubble, WINDOW: movement.window}
        super().__init__(text, (WALL, *costs))
        self._dearest = max(costs.values())
        self._detour = _DETOUR_FOR_COVER * movement.clear
        self.near = max(movement.points, movement.points - movement.hand_to_hand + self._dearest)
        """A cost that covers any charge, and any turn's move."""
        self.walls = frozenset(self.marked(WALL))
        self.cost = {cell: costs[mark] for cell, mark in self.at.items() if mark != WALL}
        self.masks = Masks(self.at, hexes.TILING.bit_of)
        self._by_cost = {cost: self.masks.of(self._costing(cost, costs)) for cost in set(costs.values())}
        self.open = sum(self._by_cost.values())
        self._regions: dict[int, list[Mask]] = {}
        self.beside = cache(self._open_neighbours)
        self.windows_beside = cache(self._windows_beside)
        self.nearby = lru_cache(maxsize=256)(self._nearby)
        self.costs_to = lru_cache(maxsize=16)(self._costs_to)
        self.open_area = lru_cache(maxsize=4)(self._open_area)
        self.stopping_places = lru_cache(maxsize=64)(self._stopping_places)
        self._seen_from = lru_cache(maxsize=2048)(self._look_from)

    def _costing(self, cost: int, costs: Mapping[str, int]) -> Iterator[Cell]:
        return self.marked([mark for mark in costs if costs[mark] == cost])

    def _open_area(self, corners: str) -> frozenset[Cell]:
        return frozenset(self.area(corners)) - self.walls

    def _inwards_first(self, origin: Cell, cells: Iterable[Cell]) -> list[Cell]:
        return sorted(cells, key=hexes.inwards(origin, self.width, self.height))

    def _open_neighbours(self, cell: Cell) -> list[Cell]:
        return self._inwards_first(cell, [other for other in hexes.neighbours(cell) if other in self.cost])

    def ranked(self, origin: Cell, costs: Mapping[Cell, int]) -> list[Cell]:
        """Sorts hexes cheapest first, and of equals puts first the one towards the middle of the map."""
        return sorted(self._inwards_first(origin, costs), key=costs.__getitem__)

    def _windows_beside(self, cell: Cell) -> tuple[Cell, ...]:
        return tuple(other for other in hexes.neighbours(cell) if self.at.get(other) == WINDOW)

    @cached_property
    def _sight(self) -> Sight:
        return Sight(hexes.TILING, self.masks, self.walls)

    def _look_from(self, cell: Cell, shut: tuple[Cell, ...]) -> Mask:
        return self._sight.from_cell(cell, shut) & self.open

    def seen_from(self, cell: Cell, prone: bool) -> Mask:
        """Gives the hexes in which a man at `cell` could see someone standing."""
        return self._seen_from(cell, self.windows_beside(cell) if prone else ())

    def in_view_of(self, cell: Cell, prone: bool = False) -> Iterator[Cell]:
        """Gives the hexes of `seen_from`, one by one."""
        return self.masks.cells(self.seen_from(cell, prone))

    def sees(self, a: Cell, a_prone: bool, b: Cell, b_prone: bool) -> bool:
        """Says whether men in two hexes see each other. A man lying under a window is as hidden as he is blind."""
        if not self.masks.has(self.seen_from(a, a_prone), b):
            return False
        ducking = b_prone and self.windows_beside(b)
        return not ducking or self.masks.has(self.seen_from(b, b_prone), a)

    def behind_an_opening(self, target: Cell, firer: Cell) -> bool:
        """Says whether the target is in a door or a window, or is just behind one as the firer sees him."""
        if self.at[target] in (DOOR, WINDOW):
            return True
        crossed = hexes.first_crossed(target, firer)
        return bool(crossed) and all(self.at.get(cell) in (DOOR, WINDOW, WALL) for cell in crossed)

    def rings(self, goals: Iterable[Cell], dearest: int = MOST_POINTS) -> Iterator[Mask]:
        """Gives the hexes from which it costs 0, 1, 2… to reach a goal, entering none that costs over `dearest`."""
        unreached = self.open
        waiting = {0: self.masks.of(goals)}
        total = 0
        while waiting:
            ring = waiting.pop(total, 0) & unreached
            yield ring
            unreached ^= ring
            for cost, costing in self._by_cost.items():
                entered = ring & costing
                if entered and cost <= dearest:
                    waiting[total + cost] = waiting.get(total + cost, 0) | hexes.spread(entered)
            total += 1

    def _costs(self, rings: Iterable[Mask]) -> dict[Cell, int]:
        return {cell: cost for cost, ring in enumerate(rings) for cell in self.masks.cells(ring)}

    def _costs_to(self, goals: frozenset[Cell]) -> dict[Cell, int]:
        """Gives the cost from everywhere to the nearest of `goals`."""
        return self._costs(self.rings(goals))

    def _nearby(self, goal: Cell) -> dict[Cell, int]:
        """Gives the cost to `goal` from each hex where that is at most `near`."""
        return self._costs(islice(self.rings([goal]), self.near + 1))

    def in_order(self, origin: Cell, ring: Mask) -> list[Cell]:
        """Lists a ring's hexes, with those towards the middle of the map first."""
        return self._inwards_first(origin, self.masks.cells(ring))

    def around(self, cell: Cell) -> Iterator[Cell]:
        """Gives every hex that has a way to `cell`, nearest first."""
        for ring in self.rings([cell]):
            yield from self.in_order(cell, ring)

    def _stopping_places(self, goal: Cell, area: frozenset[Cell] | None) -> list[Cell]:
        """Lists enough hexes near `goal` for a whole side to stop in, best first, keeping to `area` if there is one."""
        allowed = self.masks.of(area) if area else self.open
        costs = {}
        farthest = None
        for distance, ring in enumerate(self.rings([goal])):
            for cell in self.in_order(goal, ring & allowed):
                if self.at[cell] != WINDOW:
                    has_cover = self.at[cell] != CLEAR or self.windows_beside(cell)
                    costs[cell] = distance if has_cover else distance + self._detour
            if farthest is None and len(costs) > MOST_ON_A_BOARD:
                farthest = distance + self._detour
            if distance == farthest:
                break
        return sorted(costs, key=costs.__getitem__)

    def joins(self, start: Cell, goal: Cell, dearest: int) -> bool:
        """Says whether there is a way from `start` to `goal` that enters no hex costing more than `dearest`."""
        if self.cost[goal] > dearest:
            return start == goal
        # The rings of any one hex cover its whole region, so one search answers for every goal in it.
        regions = self._regions.setdefault(min(dearest, self._dearest), [])
        region = next((region for region in regions if self.masks.has(region, goal)), None)
        if region is None:
            region = sum(self.rings([goal], dearest))
            regions.append(region)
        return self.masks.has(region, start)

    def steps_nearer(self, cell: Cell, to_go: Mapping[Cell, int]) -> Iterator[Cell]:
        """Gives the first step of each cheapest path, where `to_go` is each hex's cost to the goal."""
        return (other for other in self.beside(cell) if to_go.get(other) == to_go[cell] - self.cost[other])

    def path(self, start: Cell, goal: Cell, dearest: int) -> list[Cell] | None:
        """Finds the straightest of the cheapest paths, without `start`, or None if there is no way."""
        rings = []
        for ring in self.rings([goal], dearest):
            if self.masks.has(ring, start):
                break
            rings.append(ring)
        else:
            return None
        path = [start]
        to_go = len(rings)
        while to_go:
            steps = [other for other in self.beside(path[-1]) if self.cost[other] <= min(dearest, to_go)]
            nearer = [other for other in steps if self.masks.has(rings[to_go - self.cost[other]], other)]
            path.append(hexes.straightest(nearer, start, goal))
            to_go -= self.cost[path[-1]]
        return path[1:]


@lru_cache(maxsize=4)
def town_of(text: str, movement: Movement) -> Town:
    """Reads a map once, so that every game on it with the same costs shares its searches."""
    return Town(text, movement)
