"""The ground, and a scenario on it.

No tie is settled by column or row, which would favour the side that starts at one end.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.grids import hexes
from rules.grids.cells import Cell, Drawing, name
from rules.grids.paths import Routes
from rules.refusal import Misread
from rules.sniper import forces
from rules.sniper.forces import Side
from rules.text.names import Name

WALL = "#"
CLEAR = "."
DOOR = "+"
WINDOW = "="
RUBBLE = "%"
COSTS = {CLEAR: 1, DOOR: 1, RUBBLE: 2, WINDOW: 4}
"""The points that it takes to enter each kind of hex."""
_DEAREST = max(COSTS.values())
MOST_ON_A_BOARD = 200


class Town(Drawing):
    """A map, with its lines of sight and its routes, each worked out once."""

    def __init__(self, text: str) -> None:
        super().__init__(text, (WALL, *COSTS))
        self.walls = frozenset(self.marked(WALL))
        self.cost = {cell: COSTS[mark] for cell, mark in self.at.items() if mark != WALL}
        self.beside = {cell: self._open_neighbours(cell) for cell in self.cost}
        self.in_view_of = lru_cache(maxsize=4096)(self._in_view_of)
        self.sees = lru_cache(maxsize=2**15)(self._sees)
        self.routes_to = lru_cache(maxsize=512)(self._routes_to)
        self.around = lru_cache(maxsize=512)(self._around)

    def _inwards_first(self, origin: Cell, cells: Iterable[Cell]) -> list[Cell]:
        return sorted(cells, key=hexes.inwards(origin, self.width, self.height))

    def _open_neighbours(self, cell: Cell) -> list[Cell]:
        return self._inwards_first(cell, [other for other in hexes.neighbours(cell) if other in self.cost])

    def ranked(self, origin: Cell, costs: Mapping[Cell, int]) -> list[Cell]:
        """Sorts hexes cheapest first, and of equals puts first the one towards the middle of the map."""
        return sorted(self._inwards_first(origin, costs), key=costs.__getitem__)

    def _around(self, cell: Cell) -> list[Cell]:
        """Lists every hex that has a way to `cell`, nearest first."""
        return self.ranked(cell, self.routes_to(cell).cost)

    def _windows_beside(self, cell: Cell) -> list[Cell]:
        return [other for other in self.beside[cell] if self.at[other] == WINDOW]

    def _in_view_of(self, cell: Cell, prone: bool = False) -> frozenset[Cell]:
        """Gives the hexes in which a man at `cell` could see someone standing."""
        blocking = self.walls.union(self._windows_beside(cell)) if prone else self.walls
        return frozenset(other for other in self.cost if hexes.clear(cell, other, blocking))

    def _sees(self, a: Cell, a_prone: bool, b: Cell, b_prone: bool) -> bool:
        """Says whether men in two hexes see each other. A man lying under a window is as hidden as he is blind."""
        windows = []
        if a_prone:
            windows += self._windows_beside(a)
        if b_prone:
            windows += self._windows_beside(b)
        blocking = self.walls.union(windows) if windows else self.walls
        return hexes.clear(a, b, blocking)

    def behind_an_opening(self, target: Cell, firer: Cell) -> bool:
        """Says whether the target is in a door or a window, or is just behind one as the firer sees him."""
        if self.at[target] in (DOOR, WINDOW):
            return True
        crossings = hexes.crossings(target, firer)
        if not crossings:
            return False
        return all(self.at.get(cell) in (DOOR, WINDOW, WALL) for cell in crossings[0])

    def _routes_to(self, goal: Cell, dearest: int = _DEAREST) -> Routes[Cell]:
        """Finds the cost to `goal` from everywhere, entering no hex that costs more than `dearest`.

        It searches backwards from the goal, so one search serves every man who is sent there.
        """

        def steps_into(cell: Cell) -> list[tuple[Cell, int]]:
            cost = self.cost[cell]
            return [(other, cost) for other in self.beside[cell]] if cost <= dearest else []

        return Routes([goal], steps_into)

    def steps_nearer(self, cell: Cell, to_go: Mapping[Cell, int], dearest: int = _DEAREST) -> Iterator[Cell]:
        """Gives the first step of each cheapest path, where `to_go` is each hex's cost to the goal."""
        for other in self.beside[cell]:
            if self.cost[other] <= dearest and to_go.get(other) == to_go[cell] - self.cost[other]:
                yield other

    def path(self, start: Cell, goal: Cell, dearest: int) -> list[Cell] | None:
        """Finds the straightest of the cheapest paths, without `start`, or None if there is no way."""
        to_go = self.routes_to(goal, min(dearest, _DEAREST)).cost
        if start not in to_go:
            return None
        path = [start]
        while path[-1] != goal:
            path.append(hexes.straightest(self.steps_nearer(path[-1], to_go, dearest), start, goal))
        return path[1:]


@lru_cache(maxsize=16)
def town_of(text: str) -> Town:
    """Reads a map once, so that every game on it shares its searches."""
    return Town(text)


class Scenario(forces.Scenario):
    map: str
    objective: str
    """The two corners of the area fought over, such as `O6-T9`."""
    goal: Literal["hold", "clear", "reach"]
    attacker: Side
    """The side that must do something: the other wins if time runs out with nothing to choose between them."""
    needed: int = Field(default=1, ge=1)
    """How many of the attacker's men must be on the objective, to reach or clear it."""
    fog: bool = True
    switches: ClassVar[tuple[str, ...]] = ("fog", *forces.Scenario.switches)
    places: dict[Name, str] = {}
    deployment: dict[str, str]
    """By squad, where its men start. Those left over crowd round, as does a squad that is not listed."""

    @property
    def town(self) -> Town:
        return town_of(self.map)

    def cells(self, text: str, what: str) -> tuple[Cell, ...]:
        """Reads a list of open hexes. An error names `what` they were for."""
        try:
            cells = self.town.read_all(text)
        except Misread as error:
            raise ValueError(f"{what}: {error}") from None
        if not cells:
            raise ValueError(f"{what} must be hexes, such as K7")
        if walled := [cell for cell in cells if cell in self.town.walls]:
            raise ValueError(f"{what}: {name(walled[0])} is a wall")
        return cells

    @property
    def objective_hexes(self) -> frozenset[Cell]:
        return _open_area(self.town, self.objective)

    @property
    def middle_of_the_objective(self) -> Cell:
        cells = sorted(self.objective_hexes)
        middle_x = sum(x for x, _ in cells) / len(cells)
        middle_y = sum(y for _, y in cells) / len(cells)
        return min(cells, key=lambda cell: abs(cell[0] - middle_x) + abs(cell[1] - middle_y))

    def starts(self, squad: forces.Muster) -> tuple[Cell, ...]:
        """Gives the hexes that a squad starts in."""
        return self.cells(self.deployment[self._deploys_with(squad)], squad.name)

    def _deploys_with(self, squad: forces.Muster) -> str:
        """Finds a squad's key in `deployment`.

        An unlisted squad starts with the first listed one of its side, or else at that side's end of the list.
        """
        if squad.name in self.deployment:
            return squad.name
        for other in self.squads:
            if other.side is squad.side and other.name in self.deployment:
                return other.name
        listed = list(self.deployment)
        return listed[0] if squad.side is Side.RED else listed[-1]

    @model_validator(mode="after")
    def _check_ground(self) -> Self:
        if len(self.deployment) < len(Side):
            raise ValueError("deployment needs a squad of each side, the red one first")
        if not self.objective_hexes:
            raise ValueError("the objective is all wall")
        joined = self.town.routes_to(min(self.objective_hexes)).cost
        for what, text in (*self.places.items(), *self.deployment.items()):
            if cut_off := [cell for cell in self.cells(text, what) if cell not in joined]:
                raise ValueError(f"{what}: there is no way from {name(cut_off[0])} to the objective")
        men = sum(squad.men for squad in self.squads)
        room = min(MOST_ON_A_BOARD, len(joined) // 2)
        if men > room:
            raise ValueError(f"this map takes at most {room} men, and that is {men}")
        return self


@lru_cache(maxsize=16)
def _open_area(town: Town, corners: str) -> frozenset[Cell]:
    return frozenset(town.area(corners)) - town.walls
