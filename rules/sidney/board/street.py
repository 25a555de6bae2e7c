"""The ground: buildings and their floors, where a figure can step, and what it can see."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from pydantic import Field

from rules.grids import squares
from rules.grids.cells import Cell, Drawing, name
from rules.grids.paths import Routes
from rules.model import Frozen
from rules.sidney.board.distances import Distances, Steps
from rules.sidney.board.memory import MAPS, POSITIONS
from rules.sidney.firing import Cover
from rules.text.names import Name, check_distinct

WALL = "#"
GROUND = "."
DOOR = "+"
WINDOW = "="
STAIRS = "S"
LOW_WALL = "-"
CLUTTER = "%"
EXIT = "E"
OPENINGS = (DOOR, WINDOW)
INCHES_A_SQUARE = 2
STRAIGHT = 1000
"""A step's length, in thousandths of a square."""
DIAGONAL = 1414
"""No sum of steps that fits in a move comes near enough its limit for this rounding to matter."""
FLIGHT = 6 * STRAIGHT
"""What a flight of stairs counts for on a long way: a whole move."""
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
COMPASS_WORDS = {
    "N": "north",
    "NE": "north-east",
    "E": "east",
    "SE": "south-east",
    "S": "south",
    "SW": "south-west",
    "W": "west",
    "NW": "north-west",
}
_SPOT = re.compile(r"\b([a-z]{1,2}\s?[0-9]{1,3})(?:\s*/\s*([1-9]))?\b", re.IGNORECASE | re.ASCII)
_ITEMS_A_SPOT = 10
"""What a street's own tables take of the memory's budget."""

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


_SIGHTS = {(cover, hard): Sight(cover, hard) for cover in Cover for hard in (False, True)}
"""One copy of each, for the many lines of sight to share."""


def cell_of(spot: Spot) -> Cell:
    return spot[:2]


def floor_of(spot: Spot) -> int:
    return spot[2]


def on_the_ground(spot: Spot) -> Spot:
    """Gives the same square on the ground floor."""
    x, y, _ = spot
    return x, y, 1


def spot_name(spot: Spot) -> str:
    """Spells a spot as `K7`, or upstairs as `K7/2`."""
    x, y, floor = spot
    square = name((x, y))
    return f"{square}/{floor}" if floor > 1 else square


class Street(Drawing):
    """A scenario's map. It never changes, so the answers to its slower questions are remembered."""

    def __init__(self, text: str, buildings: tuple[Building, ...]) -> None:
        super().__init__(text, (WALL, GROUND, DOOR, WINDOW, STAIRS, LOW_WALL, CLUTTER, EXIT))
        check_distinct((building.name for building in buildings), "building")
        self.buildings = {building.name: building for building in buildings}
        self.building_at: dict[Cell, str] = {}
        self._cells: dict[str, list[Cell]] = {}
        for building in buildings:
            self._add_building(building)
        upstairs = sum(len(self._cells[building.name]) * (building.floors - 1) for building in buildings)
        MAPS.charge(_ITEMS_A_SPOT * (len(self.at) + upstairs))

    @cached_property
    def spots(self) -> frozenset[Spot]:
        """Everywhere that a figure can stand. A low wall can only be crossed."""
        return frozenset(spot for spot in self._passable() if self.mark(spot) != LOW_WALL)

    @cached_property
    def steps(self) -> Steps:
        """From each passable spot, the next ones on the same floor."""
        # All the steps into a spot share these two pairs, which makes the table a third of the size.
        steps_into = {spot: ((spot, STRAIGHT), (spot, DIAGONAL)) for spot in self._passable()}
        return {spot: tuple(self._steps(spot, steps_into)) for spot in steps_into}

    @cached_property
    def _steps_and_flights(self) -> Steps:
        return {spot: (*steps, *self._steps_on_stairs(spot)) for spot, steps in self.steps.items()}

    @cached_property
    def sheltered(self) -> frozenset[Spot]:
        """The spots indoors, on clutter or beside a low wall."""
        low_walls = [spot for spot in self.steps if self.mark(spot) == LOW_WALL]
        by_a_wall = {beside for wall in low_walls for beside in self._beside(wall)}
        return frozenset(
            spot for spot in self.spots if spot in by_a_wall or self.mark(spot) == CLUTTER or self.building(spot)
        )

    @cached_property
    def exits(self) -> frozenset[Spot]:
        return frozenset((*cell, 1) for cell in self.marked(EXIT))

    @cached_property
    def outdoors(self) -> frozenset[Spot]:
        return frozenset(spot for spot in self.spots if not self.building(spot))

    def _add_building(self, building: Building) -> None:
        cells = self.area(building.area)
        for cell in cells:
            if cell in self.building_at:
                raise ValueError(f"{building.name} and {self.building_at[cell]} overlap at {name(cell)}")
        if building.floors > 1 and not any(self.at[cell] == STAIRS for cell in cells):
            raise ValueError(f"{building.name} has {building.floors} floors but no stairs, marked S")
        self.building_at.update(dict.fromkeys(cells, building.name))
        self._cells[building.name] = cells

    def read_spot(self, typed: str) -> Spot | None:
        """Reads `K7` or `K7/2`, or gives None if the text is neither."""
        route = self.read_route(typed)
        return route[0] if len(route) == 1 else None

    def read_route(self, typed: str) -> tuple[Spot, ...]:
        """Reads squares in order, or gives none if the text holds anything else."""
        left_over = _SPOT.sub("", typed).strip(" \t,>→")
        if left_over:
            return ()
        return tuple((*self.read(square), int(floor or 1)) for square, floor in _SPOT.findall(typed))

    def mark(self, spot: Spot) -> str:
        """Gives the character that the map has at a spot."""
        return self.at[spot[:2]]

    def building(self, spot: Spot) -> str | None:
        """Gives the name of the building that a spot is in, if any."""
        return self.building_at.get(spot[:2])

    def nearest_part(self, building: str, spot: Spot) -> Spot:
        """Gives the square of a building that is nearest to `spot` as the crow flies, be it a wall or not."""
        (left, top), (right, bottom) = self._cells[building][0], self._cells[building][-1]
        x, y, floor = spot
        return min(max(x, left), right), min(max(y, top), bottom), floor

    @MAPS.remembered
    def inside(self, building: str, floor: int) -> frozenset[Spot]:
        """Gives the spots on one floor of a building."""
        return self.spots.intersection((x, y, floor) for x, y in self._cells[building])

    @MAPS.remembered
    def openings(self, building: str) -> tuple[Spot, ...]:
        """Gives a building's doors and windows at ground level."""
        return tuple(sorted(spot for spot in self.inside(building, 1) if self.mark(spot) in OPENINGS))

    @MAPS.remembered
    def within(self, areas: tuple[str, ...]) -> frozenset[Spot]:
        """Gives the spots, on every floor, in some areas such as `C5-I9`."""
        cells = set()
        for area in set(areas):
            cells.update(self.area(area))
        return frozenset(spot for spot in self.spots if cell_of(spot) in cells)

    @MAPS.remembered
    def cover_outside(self, buildings: frozenset[str]) -> frozenset[Spot]:
        """Gives the sheltered spots that are in none of `buildings`."""
        return frozenset(spot for spot in self.sheltered if self.building(spot) not in buildings)

    def to_stairs(self, spot: Spot) -> int:
        """Measures the walk to the nearest stairs on that floor, which is 0 if there is no way to any."""
        return self.distances_to(self._stairs(self.building(spot), floor_of(spot))).get(spot, 0)

    @MAPS.remembered
    def _stairs(self, building: str | None, floor: int) -> frozenset[Spot]:
        same_floor = self.inside(building, floor) if building else self.outdoors
        return frozenset(spot for spot in same_floor if self.mark(spot) == STAIRS)

    def on_edge(self, spot: Spot) -> bool:
        """Says whether a spot is outdoors on the edge of the map."""
        x, y, _ = spot
        return not self.building(spot) and (x in (0, self.width - 1) or y in (0, self.height - 1))

    def building_beside(self, spot: Spot) -> str | None:
        """Gives the building that a figure is in, or at whose door or window he stands."""
        if building := self.building(spot):
            return building
        for beside in self._beside(spot):
            if self.mark(beside) in OPENINGS and self.building(beside):
                return self.building(beside)
        return None

    def _beside(self, spot: Spot) -> list[Spot]:
        """Gives the spots one straight step away."""
        return [onward for onward, length in self.steps[spot] if length == STRAIGHT]

    def way(self, start: Spot, end: Spot, avoiding: frozenset[Spot]) -> list[Spot]:
        """Gives the shortest way to `end`, without `start`. With no way, it goes straight there."""

        def steps(spot: Spot) -> Iterator[tuple[Spot, int]]:
            return (step for step in self._steps_and_flights[spot] if step[0] not in avoiding)

        routes = Routes([start], steps, until_any=[end])
        return routes.to(end) if end in routes.cost else [end]

    def flights(self, spot: Spot) -> Iterator[Spot]:
        """Gives the landings one floor up and one floor down, if the spot is on stairs."""
        if self.mark(spot) != STAIRS:
            return
        x, y, floor = spot
        for landing in ((x, y, floor + 1), (x, y, floor - 1)):
            if landing in self.spots:
                yield landing

    def _steps_on_stairs(self, spot: Spot) -> list[tuple[Spot, int]]:
        return [(landing, FLIGHT) for landing in self.flights(spot)]

    def _passable(self) -> Iterator[Spot]:
        """Gives every square that is not a wall, on each floor that it has."""
        for cell, mark in self.at.items():
            if mark == WALL:
                continue
            building = self.building_at.get(cell)
            floors = self.buildings[building].floors if building else 1
            for floor in range(1, floors + 1):
                yield (*cell, floor)

    def _steps(self, spot: Spot, steps_into: Steps) -> Iterator[tuple[Spot, int]]:
        """Gives the steps from a spot. None cuts the corner of a wall, or leaves a building from upstairs."""
        x, y, floor = spot
        for dx, dy in FACINGS.values():
            onward = (x + dx, y + dy, floor)
            if onward not in steps_into or (floor > 1 and self.building(onward) != self.building(spot)):
                continue
            straight, diagonal = steps_into[onward]
            if not (dx and dy):
                yield straight
            elif (x + dx, y, floor) in steps_into and (x, y + dy, floor) in steps_into:
                yield diagonal

    def trace(self, firer: Spot, target: Spot) -> Sight | None:
        """Gives the cover at each end of a line of fire, or None if the line is blocked."""
        here, there = self.building(firer), self.building(target)
        if here and here == there and floor_of(firer) != floor_of(target):
            return self._sight_on_stairs(firer, target)

        def blocks(cell: Cell) -> bool:
            return self.at[cell] == WALL or self.building_at.get(cell) not in (None, here, there)

        if not squares.clear(cell_of(firer), cell_of(target), blocks):
            return None
        return _SIGHTS[self._cover(target, firer), self._cover(firer, target).hard]

    sight = POSITIONS.remembered(trace)
    """The same, for single lines that are asked about again and again."""

    def _sight_on_stairs(self, firer: Spot, target: Spot) -> Sight | None:
        """Gives the sight between two floors. Only the ends of a flight have any, and the upper is in hard cover."""
        if target not in self.flights(firer):
            return None
        if floor_of(target) > floor_of(firer):
            return Sight(Cover.HARD, from_hard_cover=False)
        return Sight(Cover.NONE, from_hard_cover=True)

    def shields(self, target: Spot, firer: Spot) -> bool:
        """Says whether the target has any cover on the firer's side, whether or not there is a line of fire."""
        return self._cover(target, firer) is not Cover.NONE

    def _cover(self, target: Spot, firer: Spot) -> Cover:
        """Gives the target's cover, from what he stands in and what is right in front of him."""
        if self.mark(target) in OPENINGS and self.building(target) != self.building(firer):
            return Cover.HARD
        screen = self._screen(target, firer)
        if screen in OPENINGS or screen == LOW_WALL:
            return Cover.HARD
        if CLUTTER in (screen, self.mark(target)):
            return Cover.LIGHT
        return Cover.NONE

    def _screen(self, target: Spot, firer: Spot) -> str:
        """Gives the mark of the square nearest the target that the line of fire passes through."""
        for crossing in squares.crossings(cell_of(target), cell_of(firer)):
            if len(crossing) == 1:  # otherwise it only slips between two corners
                return self.at[crossing[0]]
        return GROUND

    def distances_to(self, goals: frozenset[Spot], barred: frozenset[Spot] = frozenset()) -> Distances:
        """Measures the walk from anywhere to the nearest goal, round what is barred."""
        if len(goals) == 1 and not barred:
            return self._distances_to_one(goals)
        return self._distances_to_any(goals, barred)

    @MAPS.remembered
    def _distances_to_one(self, goal: frozenset[Spot]) -> Distances:
        return Distances(self._steps_and_flights, goal, frozenset(), MAPS)

    @POSITIONS.remembered
    def _distances_to_any(self, goals: frozenset[Spot], barred: frozenset[Spot]) -> Distances:
        return Distances(self._steps_and_flights, goals, barred, POSITIONS)


@MAPS.remembered
def _street(text: str, buildings: tuple[Building, ...]) -> Street:
    return Street(text, buildings)


_latest: tuple[str, tuple[Building, ...], Street] | None = None


def street_of(text: str, buildings: tuple[Building, ...]) -> Street:
    """Gives the one `Street` for a map, so that all games on it share its answers.

    One order asks thousands of times, and hashing every building each time would be slow.
    """
    global _latest  # noqa: PLW0603
    latest = _latest
    if latest is None or latest[0] is not text or latest[1] is not buildings:
        latest = _latest = text, buildings, _street(text, buildings)
    return latest[2]
