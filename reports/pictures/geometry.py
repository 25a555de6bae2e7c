"""Where a map's cells fall in a picture."""

from dataclasses import dataclass
from functools import cached_property

from reports.pictures.cropping import Window
from rules.grids.cells import Cell

Point = tuple[float, float]
Box = tuple[int, int, int, int]

_HEX_ROW = 0.875
"""A row of hexes against their width: near enough √3/2, and a whole number of pixels at every size used."""


@dataclass(frozen=True)
class Grid:
    window: Window
    size: int
    """A cell's width in pixels."""
    hexes: bool

    @cached_property
    def row(self) -> int:
        return round(self.size * _HEX_ROW) if self.hexes else self.size

    @cached_property
    def _overhang(self) -> int:
        """Gives how far a hex's points stand out above and below its row."""
        return self.row // 6 if self.hexes else 0

    @property
    def pixels(self) -> tuple[int, int]:
        shift = self.size // 2 if self.hexes else 0
        return len(self.window.columns) * self.size + shift, len(self.window.rows) * self.row + 2 * self._overhang

    def centre(self, cell: Cell) -> Point:
        x, y = self.squared(cell)
        if self.hexes:
            x += self.size / 4 if cell[1] % 2 else -self.size / 4
        return x, y

    def squared(self, cell: Cell) -> Point:
        """Gives a cell's centre as if the grid were square. A wall through these runs straight, in its own hexes."""
        column, row = cell[0] - self.window.columns.start, cell[1] - self.window.rows.start
        return (column + (0.75 if self.hexes else 0.5)) * self.size, (row + 0.5) * self.row + self._overhang

    def outline(self, cell: Cell) -> list[Point]:
        """Gives a cell's corners, clockwise."""
        x, y = self.centre(cell)
        half = self.size / 2
        if not self.hexes:
            return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
        third = self.row / 3
        offsets = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
        return [(x + dx * half, y + dy * third) for dx, dy in offsets]

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Gives the cell beyond each side, in the order of the sides between `outline`'s corners."""
        x, y = cell
        if not self.hexes:
            return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
        left = x if y % 2 else x - 1
        return [(left + 1, y - 1), (x + 1, y), (left + 1, y + 1), (left, y + 1), (x - 1, y), (left, y - 1)]


def box_around(centre: Point, width: float, height: float) -> Box:
    x, y = centre
    return round(x - width / 2), round(y - height / 2), round(x + width / 2), round(y + height / 2)


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
