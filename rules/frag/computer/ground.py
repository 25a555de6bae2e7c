"""What the veteran knows of a map with nobody on it. Each answer is worked out once."""

from functools import lru_cache
from math import inf

from rules.dice.chances import at_least
from rules.frag.board.level import ACID, Level
from rules.grids.cells import Cell
from rules.grids.paths import Routes
from rules.grids.squares import steps_between

FAR = 60
"""More steps than anyone has in a turn. It stands for no way at all, too."""

Approaches = tuple[tuple[int, int], ...]


@lru_cache(maxsize=1024)
def steps_from(level: Level, start: Cell) -> dict[Cell, int]:
    """Counts the steps to each square that can be reached without wading, nearest first."""

    def dry_exits(square: Cell) -> list[tuple[Cell, int]]:
        return [(onward, 1) for onward in level.exits[square] if level.at[onward] != ACID]

    return Routes([start], dry_exits).cost


@lru_cache(maxsize=65_536)
def approaches(level: Level, start: Cell, target: Cell) -> Approaches:
    """Lists the shots at `target` that a fighter at `start` can walk to, as (steps, range).

    Each takes more steps than the one before, and is at a shorter range.
    """
    steps_to = steps_from(level, start)
    spots = [square for square in level.in_view_of(target) if square in steps_to and square != target]
    found: list[tuple[int, int]] = []
    shortest_range = inf
    for steps, distance in sorted((steps_to[spot], steps_between(spot, target)) for spot in spots):
        if steps < FAR and distance < shortest_range:
            found.append((steps, distance))
            shortest_range = distance
    return tuple(found)


@lru_cache(maxsize=8)
def movement(speed: int) -> tuple[float, ...]:
    """Gives the chance of rolling at least 0, 1, … `FAR` movement points."""
    return tuple(float(at_least(points, speed)) for points in range(FAR + 1))
