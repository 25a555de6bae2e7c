"""Lines of sight on a square grid."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from rules.grids.cells import Cell
from rules.grids.masks import STRIDE
from rules.grids.sight import Tiling

Crossing = tuple[Cell, ...]
"""One square, or the two that meet the line at a corner which it passes through exactly."""

TILING = Tiling(
    bit_of=lambda cell: cell[0] + STRIDE * cell[1],
    axes=(lambda cell: (cell[1], 2 * cell[0]), lambda cell: (cell[0], 2 * cell[1])),
    lanes_apart=2,
    widening=2,
    corners_close=True,
)


@lru_cache(maxsize=50_000)
def _shared(*cells: Cell) -> Crossing:
    """Gives one crossing for all the lines that have it, so that long lines take little memory."""
    return cells


@lru_cache(maxsize=10_000)
def _crossings(dx: int, dy: int) -> tuple[Crossing, ...]:
    across, down = abs(dx), abs(dy)
    sx, sy = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    found: list[Crossing] = []
    x = y = 0
    while (x, y) != (across, down):
        # Which edge comes first: (x + ½) / across against (y + ½) / down, without dividing.
        lead = (2 * x + 1) * down - (2 * y + 1) * across
        if lead == 0:
            found.append(_shared(((x + 1) * sx, y * sy), (x * sx, (y + 1) * sy)))
        if lead <= 0:
            x += 1
        if lead >= 0:
            y += 1
        found.append(_shared((x * sx, y * sy)))
    return tuple(found[:-1])


def crossings(a: Cell, b: Cell) -> Iterator[Crossing]:
    """Gives what lies between two centres, in order from `a`."""
    ax, ay = a
    for crossing in _crossings(b[0] - ax, b[1] - ay):
        yield tuple([(ax + x, ay + y) for x, y in crossing])


def clear(a: Cell, b: Cell, blocks: Callable[[Cell], bool]) -> bool:
    """Says whether nothing blocks the line. One through a corner is blocked only if both ways round are."""
    ax, ay = a
    for crossing in _crossings(b[0] - ax, b[1] - ay):
        (x, y), (other_x, other_y) = crossing[0], crossing[-1]
        if blocks((ax + x, ay + y)) and blocks((ax + other_x, ay + other_y)):
            return False
    return True


def steps_between(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
