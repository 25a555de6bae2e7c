"""The header of a two-way table, whose headings are its own, so that it is known by its corner."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from rules.files.grids import Grid, Unreadable
from rules.files.headers import HEADER_WITHIN, REMARKS, Header
from rules.files.sheets import Row, Sheet
from rules.text.names import fold


class TwoWayHeader(Header):
    """A line that starts with a corner. Its columns are called by their numbers."""

    @cached_property
    def columns(self) -> list[str | None]:
        cells = enumerate(self.line.cells, 1)
        return [f"column {number}" if cell and fold(cell) not in REMARKS else None for number, cell in cells]

    @cached_property
    def found(self) -> set[str]:
        return set(filter(None, self.columns))

    @property
    def is_nearly_complete(self) -> bool:
        """Says whether it has numbers along the top and down the side, as a mere note about dice has not."""
        corner = self.first_used
        side = [cell for line in self.body for cell in line.cells[corner : corner + 1]]
        return any(map(_is_numeric, self.line.cells[corner + 1 :])) and any(map(_is_numeric, side))

    @property
    def heading_rows(self) -> list[Row]:
        cells = zip(self.columns, self.line.cells, strict=True)
        return [Row(self.place, {column: cell for column, cell in cells if column})]

    def fit(self) -> tuple[int, ...]:
        return False, self.is_nearly_complete, len(self.found), -self.index

    def problems(self) -> Iterator[str]:
        """Finds the headings that a workbook holds as something else, as when it makes a date of 1-4."""
        for column, cell in zip(self.columns, self.line.cells, strict=True):
            if isinstance(cell, Unreadable):
                yield f"{self.place}, {column}: {cell}"


def _is_numeric(cell: str) -> bool:
    return isinstance(cell, Unreadable) or any(map(str.isdigit, cell))


def best_two_way(grids: Iterable[Grid], sheets: Sequence[Sheet]) -> TwoWayHeader | None:
    """Finds the likeliest line that has the corner of one of `sheets`, and a heading after it."""
    return max((header for header in _headers(grids, sheets) if header.is_complete), key=TwoWayHeader.fit, default=None)


def _headers(grids: Iterable[Grid], sheets: Sequence[Sheet]) -> Iterator[TwoWayHeader]:
    for grid in grids:
        for index, line in enumerate(grid.lines[:HEADER_WITHIN]):
            first = next(filter(None, line.cells), "")
            for sheet in sheets:
                if sheet.corner and re.fullmatch(sheet.corner, first, re.IGNORECASE):
                    yield TwoWayHeader(grid, index, sheet, [fold(cell) for cell in line.cells])
