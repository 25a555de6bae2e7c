"""The ground: buildings and their floors, where a figure can step, and what it can see."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pydantic import Field

from rules.grids import squares
from rules.grids.cells import Cell, Drawing, name
from rules.grids.paths import Routes
from rules.model import Frozen
from rules.sidney.firing import Cover
from rules.text.names import Name, check_distinct

WALL, GROUND, DOOR, WINDOW, STAIRS, LOW_WALL, CLUTTER, EXIT = "#.+=S-%E"
OPENINGS = (DOOR, WINDOW)
INCHES_A_SQUARE = 2
STRAIGHT, DIAGONAL = 1000, 1414
"""In thousandths of a square. No sum of steps that fits in a move comes near enough its limit to be misjudged."""
FACINGS = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}
_SPOT = re.compile(r"\b([a-z]{1,2}\s?[0-9]{1,3})(?:\s*/\s*([1-9]))?\b", re.IGNORECASE | re.ASCII)

Spot = tuple[int, int, int]
"""A square, and a floor counted from 1."""


class Building(Frozen):
    name: Name
    area: str
    """Its corners, walls included."""
    floors: int = Field(default=1, ge=1, le=9)


class Sight(NamedTuple):
    cover: Cover
    from_hard_cover: bool


def spot_name(spot: Spot) -> str:
    return name(spot[:2]) + (f"/{spot[2]}" if spot[2] > 1 else "")


class Street(Drawing):
    def __init__(self, text: str, buildings: tuple[Building, ...]) -> None:
        super().__init__(text, (WALL, GROUND, DOOR, WINDOW, STAIRS, LOW_WALL, CLUTTER, EXIT))
        check_distinct((building.name for building in buildings), "building")
        self.buildings = {building.name: building for building in buildings}
        self.building_at: dict[Cell, str] = {}
        for building in buildings:
            cells = self.area(building.area)
            if shared := next((cell for cell in cells if cell in self.building_at), None):
                raise ValueError(f"{building.name} and {self.building_at[shared]} overlap at {name(shared)}")
            if building.floors > 1 and not any(self.at[cell] == STAIRS for cell in cells):
                raise ValueError(f"{building.name} has {building.floors} floors but no stairs, marked S")
            self.building_at.update(dict.fromkeys(cells, building.name))
        passable = {(*cell, floor) for cell, mark in self.at.items() if mark != WALL for floor in self._floors(cell)}
        self.steps = {spot: tuple(self._steps(spot, passable)) for spot in passable}
        self.spots = frozenset(spot for spot in passable if self.mark(spot) != LOW_WALL)
        self._ways = {
            spot: (*steps, *((end, 6 * STRAIGHT) for end in self.flights(spot))) for spot, steps in self.steps.items()
        }
        self.sheltered = frozenset(filter(self._sheltered, self.spots))
        self.exits = frozenset((*cell, 1) for cell in self.marked(EXIT))
        self.outdoors = frozenset(spot for spot in self.spots if not self.building(spot))
        self.inside = lru_cache(maxsize=256)(self._inside)
        self.within = lru_cache(maxsize=16)(self._within)
        self.cover_outside = lru_cache(maxsize=16)(self._cover_outside)
        self.sight = lru_cache(maxsize=100_000)(self._sight)
        self.distances_to = lru_cache(maxsize=256)(self._distances_to)

    def read_spot(self, typed: str) -> Spot | None:
        """`K7` or `K7/2`, or None if the text is neither."""
        route = self.read_route(typed)
        return route[0] if len(route) == 1 else None

    def read_route(self, typed: str) -> tuple[Spot, ...]:
        """Squares in order, or none if the text holds anything else."""
        if _SPOT.sub("", typed).strip(" \t,>→"):
            return ()
        return tuple((*self.read(found[1]), int(found[2] or 1)) for found in _SPOT.finditer(typed))

    def mark(self, spot: Spot) -> str:
        return self.at[spot[:2]]

    def building(self, spot: Spot) -> str | None:
        return self.building_at.get(spot[:2])

    def _inside(self, building: str, floor: int) -> frozenset[Spot]:
        return frozenset(spot for spot in self.spots if spot[2] == floor and self.building(spot) == building)

    def openings(self, building: str) -> tuple[Spot, ...]:
        """Its doors and windows at ground level."""
        return tuple(sorted(spot for spot in self.inside(building, 1) if self.mark(spot) in OPENINGS))

    def _within(self, areas: tuple[str, ...]) -> frozenset[Spot]:
        cells = {cell for area in areas for cell in self.area(area)}
        return frozenset(spot for spot in self.spots if spot[:2] in cells)

    def _cover_outside(self, buildings: frozenset[str]) -> frozenset[Spot]:
        return frozenset(spot for spot in self.sheltered if self.building(spot) not in buildings)

    def to_stairs(self, spot: Spot) -> int:
        """The walk to the nearest stairs on that floor, or 0 if there is no way to any."""
        floor = self.inside(self.building(spot), spot[2])
        return self.distances_to(frozenset(other for other in floor if self.mark(other) == STAIRS)).get(spot, 0)

    def on_edge(self, spot: Spot) -> bool:
        return not self.building(spot) and (spot[0] in (0, self.width - 1) or spot[1] in (0, self.height - 1))

    def building_beside(self, spot: Spot) -> str | None:
        """The building that a figure is in, or at whose door or window he stands."""
        beside = (onward for onward, cost in self.steps[spot] if cost == STRAIGHT and self.mark(onward) in OPENINGS)
        return next(filter(None, map(self.building, (spot, *beside))), None)

    def flights(self, spot: Spot) -> Iterator[Spot]:
        if self.mark(spot) == STAIRS:
            yield from (other for up in (1, -1) if (other := (*spot[:2], spot[2] + up)) in self.spots)

    def _floors(self, cell: Cell) -> range:
        return range(1, 1 + (self.buildings[self.building_at[cell]].floors if cell in self.building_at else 1))

    def _steps(self, spot: Spot, passable: set[Spot]) -> Iterator[tuple[Spot, int]]:
        x, y, floor = spot
        for dx, dy in FACINGS.values():
            onward = (x + dx, y + dy, floor)
            if {onward, (x + dx, y, floor), (x, y + dy, floor)} <= passable and (
                floor == 1 or self.building(onward) == self.building(spot)
            ):
                yield onward, DIAGONAL if dx and dy else STRAIGHT

    def _sheltered(self, spot: Spot) -> bool:
        by_a_wall = any(self.mark(onward) == LOW_WALL for onward, cost in self.steps[spot] if cost == STRAIGHT)
        return by_a_wall or self.mark(spot) == CLUTTER or self.building(spot) is not None

    def _sight(self, a: Spot, b: Spot) -> Sight | None:
        here, there = self.building(a), self.building(b)
        if here and here == there and a[2] != b[2]:
            if b not in self.flights(a):
                return None
            return Sight(Cover.HARD if b[2] > a[2] else Cover.NONE, a[2] > b[2])

        def blocks(cell: Cell) -> bool:
            return self.at[cell] == WALL or self.building_at.get(cell) not in (None, here, there)

        if not squares.clear(a[:2], b[:2], blocks):
            return None
        return Sight(self._cover(b, a), self._cover(a, b).hard)

    def _cover(self, target: Spot, firer: Spot) -> Cover:
        """What the line of fire passes through right in front of the target."""
        if self.mark(target) in OPENINGS and self.building(target) != self.building(firer):
            return Cover.HARD
        first = next((crossing[0] for crossing in squares.crossings(target[:2], firer[:2]) if len(crossing) == 1), None)
        screen = self.at[first] if first else GROUND
        if screen in (*OPENINGS, LOW_WALL):
            return Cover.HARD
        return Cover.LIGHT if CLUTTER in (screen, self.mark(target)) else Cover.NONE

    def _distances_to(self, goals: frozenset[Spot], barred: frozenset[Spot] = frozenset()) -> dict[Spot, int]:
        """With a flight of stairs as a whole move. A barred square may be left, but not passed through."""
        closed = barred - goals
        return Routes(goals, lambda spot: () if spot in closed else self._ways[spot]).cost


@lru_cache(maxsize=16)
def street_of(text: str, buildings: tuple[Building, ...]) -> Street:
    return Street(text, buildings)
