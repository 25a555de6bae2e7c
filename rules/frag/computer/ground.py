"""What the veteran knows of a map with nobody on it. Each answer is worked out once."""

from functools import lru_cache

from rules.dice.chances import at_least
from rules.frag.board.level import ACID, Level
from rules.grids.cells import Cell
from rules.grids.paths import Routes
from rules.grids.squares import steps_between

FAR = 60
"""More steps than anyone has in a turn. It stands for no way at all, too."""


@lru_cache(maxsize=1024)
def steps_from(level: Level, start: Cell) -> dict[Cell, int]:
    """Nearest first."""
    return Routes([start], lambda here: ((to, 1) for to in level.exits[here] if level.at[to] != ACID)).cost


@lru_cache(maxsize=65_536)
def approaches(level: Level, start: Cell, target: Cell) -> tuple[tuple[int, int], ...]:
    """The shots at `target` that a fighter at `start` can walk to, as (steps, range): each further, and closer."""
    steps = steps_from(level, start)
    spots = [(steps[s], steps_between(s, target)) for s in level.in_view_of(target) if s in steps and s != target]
    found: list[tuple[int, int]] = []
    for walk, distance in sorted(spots):
        if walk < FAR and (not found or distance < found[-1][1]):
            found.append((walk, distance))
    return tuple(found)


@lru_cache(maxsize=8)
def movement(speed: int) -> tuple[float, ...]:
    """The chance of at least 0, 1, … `FAR` movement points."""
    return tuple(float(at_least(points, speed)) for points in range(FAR + 1))
