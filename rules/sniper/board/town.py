"""The ground, and a scenario on it.

No tie is settled by column or row, which would favour the side that starts at one end.
"""

from collections.abc import Iterator, Mapping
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

WALL, CLEAR, DOOR, WINDOW, RUBBLE = "#", ".", "+", "=", "%"
COSTS = {CLEAR: 1, DOOR: 1, RUBBLE: 2, WINDOW: 4}
_DEAREST = max(COSTS.values())
MOST_ON_A_BOARD = 200


class Town(Drawing):
    def __init__(self, text: str) -> None:
        super().__init__(text, (WALL, *COSTS))
        self.walls = frozenset(self.marked(WALL))
        self.cost = {cell: COSTS[mark] for cell, mark in self.at.items() if mark != WALL}
        self.beside = {
            cell: self.ranked(cell, {other: 1 for other in hexes.neighbours(cell) if other in self.cost})
            for cell in self.cost
        }
        self.in_view_of = lru_cache(maxsize=4096)(self._in_view_of)
        self.sees = lru_cache(maxsize=2**15)(self._sees)
        self.routes_to = lru_cache(maxsize=512)(self._routes_to)
        self.around = lru_cache(maxsize=512)(self._around)

    def ranked(self, origin: Cell, costs: Mapping[Cell, int]) -> list[Cell]:
        """Cheapest first, and of equals the one towards the middle of the map."""
        return sorted(sorted(costs, key=hexes.inwards(origin, self.width, self.height)), key=costs.__getitem__)

    def _around(self, cell: Cell) -> list[Cell]:
        """Every hex that has a way to `cell`, nearest first."""
        return self.ranked(cell, self.routes_to(cell).cost)

    def _blocking(self, *prone_at: Cell) -> frozenset[Cell]:
        sills = [other for cell in prone_at for other in self.beside[cell] if self.at[other] == WINDOW]
        return self.walls.union(sills) if sills else self.walls

    def _in_view_of(self, cell: Cell, prone: bool = False) -> frozenset[Cell]:
        blocking = self._blocking(*[cell] * prone)
        return frozenset(other for other in self.cost if hexes.clear(cell, other, blocking))

    def _sees(self, a: Cell, a_prone: bool, b: Cell, b_prone: bool) -> bool:
        """Always mutual: a man lying under a window is as hidden as he is blind."""
        return hexes.clear(a, b, self._blocking(*[a] * a_prone, *[b] * b_prone) if a_prone or b_prone else self.walls)

    def behind_an_opening(self, target: Cell, firer: Cell) -> bool:
        if self.at[target] in (DOOR, WINDOW):
            return True
        first = [self.at.get(cell) for pair in hexes.crossings(target, firer)[:1] for cell in pair]
        return bool(first) and all(mark in (DOOR, WINDOW, WALL) for mark in first)

    def _routes_to(self, goal: Cell, dearest: int = _DEAREST) -> Routes[Cell]:
        """Searched backwards from the goal, so one search serves every man who is sent there."""
        return Routes(
            [goal], lambda cell: ((b, self.cost[cell]) for b in self.beside[cell] if self.cost[cell] <= dearest)
        )

    def steps_nearer(self, cell: Cell, to_go: Mapping[Cell, int], dearest: int = _DEAREST) -> Iterator[Cell]:
        """The first steps of all the cheapest paths, where `to_go` is each hex's cost to the goal."""
        for other in self.beside[cell]:
            if self.cost[other] <= dearest and to_go.get(other) == to_go[cell] - self.cost[other]:
                yield other

    def path(self, start: Cell, goal: Cell, dearest: int) -> list[Cell] | None:
        """Of the cheapest, the straightest."""
        to_go, path = self.routes_to(goal, min(dearest, _DEAREST)).cost, [start]
        if start not in to_go:
            return None
        while path[-1] != goal:
            path.append(hexes.straightest(self.steps_nearer(path[-1], to_go, dearest), start, goal))
        return path[1:]


@lru_cache(maxsize=16)
def town_of(text: str) -> Town:
    return Town(text)


class Scenario(forces.Scenario):
    map: str
    objective: str
    """Its two corners."""
    goal: Literal["hold", "clear", "reach"]
    attacker: Side
    """The side that must do something: the other wins if time runs out with nothing to choose between them."""
    needed: int = Field(default=1, ge=1)
    fog: bool = True
    switches: ClassVar[tuple[str, ...]] = ("fog", *forces.Scenario.switches)
    places: dict[Name, str] = {}
    deployment: dict[str, str]
    """By squad, where its men start. Those left over crowd round, as does a squad that is not listed."""

    @property
    def town(self) -> Town:
        return town_of(self.map)

    def cells(self, text: str, what: str) -> tuple[Cell, ...]:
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
        x, y = (sum(part) / len(cells) for part in zip(*cells, strict=True))
        return min(cells, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))

    def starts(self, squad: forces.Muster) -> tuple[Cell, ...]:
        """An unlisted squad starts with the first listed one of its side, or else at that side's end of the list."""
        friends = [other.name for other in self.squads if other.side is squad.side and other.name in self.deployment]
        listed = next(iter([squad.name] * (squad.name in self.deployment) + friends), None)
        return self.cells(
            self.deployment[listed or list(self.deployment)[0 if squad.side is Side.RED else -1]], squad.name
        )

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
        if (men := sum(squad.men for squad in self.squads)) > (room := min(MOST_ON_A_BOARD, len(joined) // 2)):
            raise ValueError(f"this map takes at most {room} men, and that is {men}")
        return self


@lru_cache(maxsize=16)
def _open_area(town: Town, corners: str) -> frozenset[Cell]:
    return frozenset(town.area(corners)) - town.walls
