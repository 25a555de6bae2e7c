"""Sets of cells as the bits of one integer, so that a whole map is small to keep and quick to compare."""

from collections.abc import Callable, Iterable, Iterator

from rules.grids.cells import LARGEST_MAP, Cell

Mask = int

MARGIN = 60
STRIDE = LARGEST_MAP + MARGIN
"""The bits from one row to the next. With the margin, a shift sideways never wraps round into another row."""


class Masks:
    """Turns a map's cells into masks and back. `bit_of` must give evenly spaced bits along any straight line."""

    def __init__(self, cells: Iterable[Cell], bit_of: Callable[[Cell], int]) -> None:
        self.bit = {cell: bit_of(cell) for cell in cells}
        self._cell = {bit: cell for cell, bit in self.bit.items()}

    def of(self, cells: Iterable[Cell]) -> Mask:
        """Makes the mask of some cells."""
        mask = 0
        for cell in cells:
            mask |= 1 << self.bit[cell]
        return mask

    def has(self, mask: Mask, cell: Cell) -> bool:
        """Says whether a cell is in a mask."""
        return bool(mask >> self.bit[cell] & 1)

    def cells(self, mask: Mask) -> Iterator[Cell]:
        """Gives the cells in a mask, from the last on the map to the first."""
        while mask:
            bit = mask.bit_length() - 1
            yield self._cell[bit]
            mask ^= 1 << bit
