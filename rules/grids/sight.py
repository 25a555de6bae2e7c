"""All that can be seen from a cell, on squares or hexes, for work that grows only with what is in view.

The map is read in straight lanes of cells, along each axis of the grid. Looking across the lanes, each wall casts a
shadow on those beyond, and the light that is left is a list of beams. The wedges so seen make up the full circle.

Along a lane, centres are 2 apart. Four corners of a square, and of a hex stretched as in `hexes.py`, are then 1 along
and 1 across from its centre, and those bound its shadow.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.grids.cells import Cell
from rules.grids.masks import Mask, Masks

_FINE = 2**20
"""Slopes are whole numbers of this many parts, which is fine enough to tell any two apart on the largest map."""
_WALLS = re.compile("#+")

Axis = Callable[[Cell], tuple[int, int]]
"""Gives a cell's lane, and its place along it."""
_Beam = tuple[int, int]
"""The least and the greatest slope that is lit."""


class Tiling(NamedTuple):
    """The shape of a grid."""

    bit_of: Callable[[Cell], int]
    axes: tuple[Axis, ...]
    lanes_apart: int
    widening: int
    """How many places a wedge gains on each side, from one lane to the next."""
    corners_close: bool
    """Whether two walls that meet only at a corner block a line through it."""


class _Lane(NamedTuple):
    start: int
    """The place of its first cell."""
    marks: str
    bit: int
    """Of its first cell."""
    bits_apart: int

    def walled(self, place: int) -> "_Lane":
        """Gives the lane with one more wall."""
        index = (place - self.start) // 2
        return self._replace(marks=f"{self.marks[:index]}#{self.marks[index + 1 :]}")


class Sight:
    """A map's lines of sight, centre to centre. A cell that blocks them can itself see and be seen."""

    def __init__(self, tiling: Tiling, masks: Masks, opaque: Collection[Cell]) -> None:
        self._tiling = tiling
        self._masks = masks
        self._lanes = [_lanes(axis, masks, opaque) for axis in tiling.axes]

    def from_cell(self, eye: Cell, also_opaque: Collection[Cell] = ()) -> Mask:
        """Gives the cells seen from `eye`, itself included."""
        seen = self._masks.of([eye])
        for axis, bare_lanes in zip(self._tiling.axes, self._lanes, strict=True):
            lanes = dict(bare_lanes)
            for number, place in map(axis, also_opaque):
                lanes[number] = lanes[number].walled(place)
            for way in (1, -1):
                seen |= self._wedge(lanes, *axis(eye), way)
        return seen

    def _wedge(self, lanes: Mapping[int, _Lane], number: int, eye: int, way: int) -> Mask:
        """Gives what is seen across the lanes on one side of lane `number`, from the place `eye` in it."""
        apart = self._tiling.lanes_apart
        edge = self._tiling.widening * _FINE
        low, high = -edge // apart, edge // apart
        if self._pinched(lanes, number, way, eye - 2, eye):
            low += 1
        if self._pinched(lanes, number, way, eye + 2, eye):
            high -= 1
        beams = [(low, high)]
        seen = 0
        depth = 0
        while beams and number + way in lanes:
            number += way
            depth += apart
            start, marks, bit, bits_apart = lanes[number]
            start -= eye
            onward: list[_Beam] = []
            for low, high in beams:
                # The indexes of the first and the last cell whose centre is in the beam.
                first = -((start * _FINE - low * depth) // (2 * _FINE))
                last = ((high + 1) * depth - 1 - start * _FINE) // (2 * _FINE)
                lit = range(max(first, 0), min(last + 1, len(marks)))
                if lit:
                    seen |= _comb(len(lit), bits_apart) << (bit + lit.start * bits_apart)
                walls = list(_WALLS.finditer(marks, first - 1, last + 2))
                if not walls:
                    onward.append((low, high))
                    continue
                runs = [(start + 2 * run.start(), start + 2 * run.end() - 2) for run in walls]
                shadows = [self._shadow(lanes, number, way, eye, depth, *run) for run in runs]
                onward += _between(low, high, shadows)
            beams = onward
        return seen

    def _shadow(
        self, lanes: Mapping[int, _Lane], number: int, way: int, eye: int, depth: int, first: int, last: int
    ) -> _Beam:
        """Gives the slopes hidden by a run of walls, whose places are counted from the eye's."""
        left = (first - 1) * _FINE // (depth + 1 if first > 1 else depth - 1)
        right = (last + 1) * _FINE // (depth + 1 if last < -1 else depth - 1)
        # A line that only grazes a corner gets by, unless another wall meets it there.
        if not (first > 1 and self._pinched(lanes, number, way, eye + first, eye + first - 2)):
            left += 1
        if not (last < -1 and self._pinched(lanes, number, way, eye + last, eye + last + 2)):
            right -= 1
        return left, right

    def _pinched(self, lanes: Mapping[int, _Lane], number: int, way: int, place: int, next_place: int) -> bool:
        """Says whether a wall in one lane and a wall in the next close the corner between them."""
        if not self._tiling.corners_close:
            return False
        return _is_wall(lanes.get(number), place) and _is_wall(lanes.get(number + way), next_place)


def _lanes(axis: Axis, masks: Masks, opaque: Collection[Cell]) -> dict[int, _Lane]:
    cells_in: dict[int, list[Cell]] = {}
    for cell in sorted(masks.bit, key=masks.bit.__getitem__):
        cells_in.setdefault(axis(cell)[0], []).append(cell)
    lanes = {}
    for number, cells in cells_in.items():
        marks = "".join("#" if cell in opaque else "." for cell in cells)
        bit = masks.bit[cells[0]]
        bits_apart = masks.bit[cells[1]] - bit if len(cells) > 1 else 1
        lanes[number] = _Lane(axis(cells[0])[1], marks, bit, bits_apart)
    return lanes


def _is_wall(lane: _Lane | None, place: int) -> bool:
    return lane is not None and place >= lane.start and lane.marks.startswith("#", (place - lane.start) // 2)


def _between(low: int, high: int, shadows: Iterable[_Beam]) -> Iterator[_Beam]:
    """Gives the parts of a beam that lie between some shadows, which are in order."""
    for left, right in shadows:
        if low <= min(left - 1, high):
            yield low, min(left - 1, high)
        low = max(low, right + 1)
    if low <= high:
        yield low, high


@lru_cache(maxsize=512)
def _comb(count: int, apart: int) -> Mask:
    """Gives a mask of `count` evenly spaced bits."""
    return sum(1 << tooth * apart for tooth in range(count))
