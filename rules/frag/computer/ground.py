"""What the veteran knows of a map with nobody on it."""

from collections.abc import Iterable
from functools import cache, lru_cache

from rules.dice.chances import at_least
from rules.frag.board.level import ACID, Level
from rules.frag.computer.shots import LONGEST_SHOT
from rules.grids.cells import Cell
from rules.grids.masks import STRIDE, Mask
from rules.grids.paths import Routes

FAR = 60
"""More steps than anyone has in a turn. It stands for no way at all, too."""
_MIDDLE = LONGEST_SHOT * (STRIDE + 1)
"""The bit that the masks of `_within` are centred on."""

Approaches = tuple[tuple[int, int], ...]


class Ground:
    """The ways about a level without wading, and the shots that they lead to."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.dry_exits = cache(self._dry_exits)
        self.steps_to_goals = lru_cache(maxsize=16)(self.steps_from)
        self.approaches = lru_cache(maxsize=16_384)(self._approaches)
        self._rings = lru_cache(maxsize=64)(self._find_rings)

    def _dry_exits(self, square: Cell) -> list[tuple[Cell, int]]:
        return [(onward, 1) for onward in self.level.exits[square] if self.level.at[onward] != ACID]

    def steps_from(self, starts: Iterable[Cell], most: int | None = None) -> dict[Cell, int]:
        """Counts the steps to each square from the nearest of `starts`, up to `most`."""
        return Routes(starts, self.dry_exits, most).cost

    def _find_rings(self, start: Cell, most: int) -> list[Mask]:
        """Gives the squares that are 0, 1, … `most` steps from `start`."""
        rings = [0] * (most + 1)
        for square, steps in self.steps_from([start], most).items():
            rings[steps] |= self.level.masks.of([square])
        return rings

    def _approaches(self, start: Cell, speed: int, target: Cell) -> Approaches:
        """Lists the shots at `target` that a fighter at `start` might walk to in one turn, as (steps, range).

        Each takes more steps than the one before, and is at a shorter range.
        """
        masks = self.level.masks
        spots = self.level.in_view_of(target) & ~masks.of([target])
        found = []
        shortest_range = LONGEST_SHOT + 1
        for steps, ring in enumerate(self._rings(start, 6 * speed)):
            in_sight = ring & spots
            if not in_sight:
                continue
            round_the_target = in_sight << _MIDDLE >> masks.bit[target]
            distance = shortest_range
            while round_the_target & _within(distance - 1):
                distance -= 1
            if distance < shortest_range:
                found.append((steps, distance))
                shortest_range = distance
        return tuple(found)


class Shelters:
    """The squares in which he might end his turn, which are given best first."""

    def __init__(self, ground: Ground, squares: list[Cell]) -> None:
        self._ground = ground
        self._squares = squares
        self._ranks = {square: rank for rank, square in enumerate(squares)}
        self._best_rank = cache(self._find_best_rank)

    def __contains__(self, square: Cell) -> bool:
        return square in self._ranks

    def best_within(self, square: Cell, steps: int) -> Cell:
        """Gives the best of them that is at most so many steps from one of them."""
        return self._squares[self._best_rank(square, steps)]

    def _find_best_rank(self, square: Cell, steps: int) -> int:
        best = self._ranks.get(square, len(self._squares))
        if steps:
            for onward, _ in self._ground.dry_exits(square):
                best = min(best, self._best_rank(onward, steps - 1))
        return best


@cache
def _within(distance: int) -> Mask:
    """Gives the squares that are at most `distance` from `_MIDDLE`, up to the longest shot."""
    if not distance:
        return 1 << _MIDDLE
    nearer = _within(distance - 1)
    return nearer | nearer << 1 | nearer >> 1 | nearer << STRIDE | nearer >> STRIDE


@lru_cache(maxsize=2)
def ground_of(level: Level) -> Ground:
    """Gives the one `Ground` that every game on a level shares."""
    return Ground(level)


@lru_cache(maxsize=8)
def movement(speed: int) -> tuple[float, ...]:
    """Gives the chance of rolling at least 0, 1, … `FAR` movement points."""
    return tuple(float(at_least(points, speed)) for points in range(FAR + 1))
