"""Hexes with a point at the top, every second row set half a hex to the right.

Stretched so that centres are 2 apart and rows 3, every centre and corner is a whole number. A stretch
keeps straight lines straight, so sight is exact; angles use `_dot`, which undoes it.
"""

from collections.abc import Callable, Iterable, Mapping

from rules.grids.cells import Cell
from rules.grids.masks import STRIDE, Mask
from rules.grids.sight import Tiling

Vector = tuple[int, int]

FACINGS: dict[str, Vector] = {"NE": (1, -3), "E": (2, 0), "SE": (1, 3), "SW": (-1, 3), "W": (-2, 0), "NW": (-1, -3)}
FACING_WORDS: Mapping[str, str] = {
    "NE": "north-east",
    "E": "east",
    "SE": "south-east",
    "SW": "south-west",
    "W": "west",
    "NW": "north-west",
}
CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def centre(cell: Cell) -> Vector:
    return 2 * cell[0] + cell[1] % 2, 3 * cell[1]


def _offset(a: Cell, b: Cell) -> Vector:
    return 2 * (b[0] - a[0]) + b[1] % 2 - a[1] % 2, 3 * (b[1] - a[1])


def _dot(u: Vector, v: Vector) -> int:
    return 3 * u[0] * v[0] + u[1] * v[1]


def _cross(u: Vector, v: Vector) -> int:
    """Gives a number that is positive if `v` points to the right of `u`."""
    return u[0] * v[1] - u[1] * v[0]


def neighbours(cell: Cell) -> list[Cell]:
    x, y = centre(cell)
    return [((x + dx) // 2, (y + dy) // 3) for dx, dy in FACINGS.values()]


def distance(a: Cell, b: Cell) -> int:
    dx, dy = _offset(a, b)
    rows = abs(dy) // 3
    return rows + max(0, abs(dx) - rows) // 2


def in_arc(a: Cell, facing: str, b: Cell) -> bool:
    """Says whether a hex is in the front 120°, edges included."""
    line, ahead = _offset(a, b), FACINGS[facing]
    along = _dot(line, ahead)
    return along > 0 and 4 * along**2 >= _dot(line, line) * _dot(ahead, ahead)


def towards(a: Cell, b: Cell) -> str:
    """Gives the facing that points at a hex, or of two the right-hand one, which favours no compass point."""
    line = _offset(a, b)
    return max(FACINGS, key=lambda facing: (_dot(line, FACINGS[facing]), _cross(line, FACINGS[facing])))


def clockwise_from(facing: str) -> list[str]:
    start = list(FACINGS).index(facing)
    return [*FACINGS, *FACINGS][start : start + len(FACINGS)]


def straightest(cells: Iterable[Cell], a: Cell, b: Cell) -> Cell:
    """Picks the hex nearest the line from `a` to `b`, or of two the right-hand one."""
    line = _offset(a, b)
    return min(cells, key=lambda cell: (abs(aside := _cross(line, _offset(a, cell))), -aside, distance(cell, b)))


def inwards(origin: Cell, width: int, height: int) -> Callable[[Cell], tuple[int, int]]:
    """Gives a sort key: towards the middle of a map as seen from `origin`, then to the right.

    Unlike the order of columns and rows, it is the same from both ends of the map.
    """
    x, y = centre(origin)
    line = 2 * width - 1 - 2 * x, 3 * (height - 1) - 2 * y
    return lambda cell: (-_dot(line, at := centre(cell)), -_cross(line, at))


def first_crossed(a: Cell, b: Cell) -> list[Cell]:
    """Gives what a line from `a` to `b` crosses first: a hex, the two whose shared edge it follows, or nothing."""
    if distance(a, b) < 2:
        return []
    line = _offset(a, b)
    along = [_dot(line, way) for way in FACINGS.values()]
    most = max(along)
    return [cell for cell, how_far in zip(neighbours(a), along, strict=True) if how_far == most]


def spread(mask: Mask) -> Mask:
    """Gives the neighbours of some hexes, including any that are off the map."""
    pairs = mask | mask << 1
    return pairs << STRIDE | pairs >> (STRIDE + 1) | mask << 1 | mask >> 1


def _slant(cell: Cell) -> int:
    """Numbers the lanes that run from north-east to south-west."""
    return cell[0] + (cell[1] + 1) // 2


TILING = Tiling(
    bit_of=lambda cell: _slant(cell) + STRIDE * cell[1],
    axes=(
        lambda cell: (cell[1], 2 * _slant(cell) - cell[1]),
        lambda cell: (_slant(cell), 2 * cell[1] - _slant(cell)),
        lambda cell: (_slant(cell) - cell[1], _slant(cell) + cell[1]),
    ),
    lanes_apart=3,
    widening=1,
    corners_close=False,
)
"""A line along an edge is blocked only if both sides are."""
