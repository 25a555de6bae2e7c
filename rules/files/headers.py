"""Finding a sheet's header, the kind of sheet that it fits best, and what each heading means."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from rules.files.grids import Grid, Line
from rules.files.problems import MOST_PROBLEMS
from rules.files.sheets import Row, Sheet
from rules.text.english import listed, quoted
from rules.text.names import fold

REMARKS = ("notes", "note", "comment", "comments", "remark", "remarks", "description", "id", "no", "#")
"""Headings that are never a slip for another."""
HEADER_WITHIN = 20
_LONGEST_HEADING = 60
_MOST_COMPARED = 200
_TRIMMING = re.compile(r'(?:[(\[](?:in|ins|inch|inches|["”″]|hex|hexes|d6|dice|optional|required)\.?[)\]]|[*:?.])$')
"""What may follow a heading without changing it. Another unit, such as (cm), would."""


@dataclass(frozen=True)
class Header:
    """A line of a grid, taken as the header of one kind of sheet."""

    grid: Grid
    index: int
    sheet: Sheet
    headings: Sequence[str]
    """The line's cells, folded."""

    @property
    def line(self) -> Line:
        return self.grid.lines[self.index]

    @property
    def place(self) -> str:
        return self.grid.place(self.line)

    @property
    def body(self) -> list[Line]:
        return self.grid.lines[self.index + 1 :]

    @property
    def heading_rows(self) -> list[Row]:
        """Gives the line itself as a row, if its headings are part of the data."""
        return []

    @cached_property
    def _named(self) -> set[str]:
        """Gives the columns that are headed by their own names."""
        return {self.sheet.columns[heading] for heading in self.headings if heading in self.sheet.columns}

    @cached_property
    def _meanings(self) -> dict[str, str]:
        meanings = {}
        for heading in set(self.headings):
            if heading in self.sheet.columns:
                meanings[heading] = self.sheet.columns[heading]
            elif (column := self._stands_for(heading)) and column not in self._named:
                meanings[heading] = column
        return meanings

    def _stands_for(self, heading: str) -> str | None:
        bare = _TRIMMING.sub("", heading) if len(heading) <= _LONGEST_HEADING else heading
        return self.sheet.columns.get(bare) or self.sheet.columns_by_synonym.get(bare)

    @cached_property
    def columns(self) -> list[str | None]:
        """Gives the column that each cell heads, or None if it is not used."""
        return [self._meanings.get(heading) for heading in self.headings]

    @cached_property
    def first_used(self) -> int:
        return next(index for index, column in enumerate(self.columns) if column)

    @cached_property
    def found(self) -> set[str]:
        return set(self._meanings.values())

    @property
    def meant(self) -> set[str]:
        """Gives the columns that are there, counting the misspelt."""
        return self.found | set(self._slips.values())

    @property
    def missing(self) -> list[str]:
        return [name for name in self.sheet.needs if name not in self.found]

    @property
    def is_complete(self) -> bool:
        return len(self.found) >= 2 and not self.missing

    @property
    def is_nearly_complete(self) -> bool:
        """Says whether this is surely meant as such a sheet, whatever it lacks."""
        return len(self.meant) >= 2 and len(self.meant & set(self.sheet.needs)) * 2 > len(self.sheet.needs)

    @property
    def unused(self) -> list[str]:
        cells = zip(self.line.cells, self.columns, strict=True)
        return list(dict.fromkeys(cell for cell, column in cells if cell and not column))

    @cached_property
    def is_plain(self) -> bool:
        """Says whether it is complete with no synonym, and nothing to ignore but remarks."""
        return self.is_complete and all(
            heading in self.sheet.columns or heading in ("", *REMARKS) for heading in self.headings
        )

    def fit(self) -> tuple[int, ...]:
        """Ranks it among other readings: plain first, then borne out by its cells, then by how much is known."""
        if not self.is_complete and (len(self.found) < 2 or any(map(str.isdigit, self.headings))):
            # It may be only a row that says "rifle", so the widest line has the better claim.
            return False, False, 0, 0, 0, sum(map(bool, self.headings)), -self.index
        if self.is_plain:
            return True, len(self.found), -self.index
        words = {fold(cell) for line in self.body[:3] for cell in line.cells[:_MOST_COMPARED]}
        told = not words.isdisjoint(self.sheet.telltales)
        columns = len(self.found) + self.is_complete
        return False, told and self.is_complete, columns, told, len(self._named), -len(self.missing), -self.index

    @cached_property
    def _slips(self) -> dict[str, str]:
        """Gives each heading that looks like a misspelling, with the absent column that it resembles."""
        known = self.sheet.columns_by_synonym | self.sheet.columns
        absent = {heading: column for heading, column in known.items() if column not in self.found}
        slips = {}
        for cell in self.unused[:_MOST_COMPARED]:
            typed = fold(cell)[:_LONGEST_HEADING]
            if typed in REMARKS or self._stands_for(typed):
                continue
            close = [heading for heading in absent if _is_a_slip(typed, heading, is_own=heading in self.sheet.columns)]
            if close:
                slips[cell] = absent[max(close, key=lambda heading: _likeness(typed, heading))]
        return slips

    @property
    def lacking(self) -> list[str]:
        """Gives the needed columns that are not there even misspelt."""
        return [name for name in self.missing if name not in self.meant]

    def problems(self) -> Iterator[str]:
        """Finds the headings that are misspelt, or that mean the same."""
        for cell, column in islice(self._slips.items(), MOST_PROBLEMS):
            advice = f"Did you mean {spelt(column)}? If not, head it notes."
            yield f"{self.place}: there is no column called {quoted(cell)}. {advice}"
        for name in (*self.sheet.needs, *self.sheet.may_have):
            cells = [cell for cell, column in zip(self.line.cells, self.columns, strict=True) if column == name]
            if len(cells) > 1:
                twice = f"the column {spelt(name)} is there twice, as {listed(map(quoted, cells[:2]))}"
                yield f"{self.place}: {twice}. Head one of them notes."


def spelt(column: str) -> str:
    return column.replace("_", " ")


def _likeness(typed: str, heading: str) -> float:
    return difflib.SequenceMatcher(None, typed, heading).ratio()


def _is_a_slip(typed: str, heading: str, *, is_own: bool) -> bool:
    """Says whether `typed` is likely a misspelling of a column's own name, or of a synonym."""
    if sorted(typed) == sorted(heading):
        return True
    if len(typed) < 3 or len(heading) < 4:
        return False
    # Wounds is no slip for rounds, since a first letter is seldom wrong. Nor is quality for a mere synonym, quantity.
    return _likeness(typed, heading) >= (0.75 if is_own and typed[0] == heading[0] else 0.85)


def best_header(grids: Iterable[Grid], sheets: Sequence[Sheet]) -> Header | None:
    """Finds the line that best fits some kind of sheet, however poorly. Gives None only if there are no lines."""
    best = max(_headers(grids, sheets), key=Header.fit, default=None)
    if best is None or best.is_complete:
        return best
    # Looking for misspellings is slow, so it is left until the line is known.
    kinds = [replace(best, sheet=sheet) for sheet in sheets]
    return max(kinds, key=lambda header: (len(header.meant), -len(header.lacking), header.fit()))


def _headers(grids: Iterable[Grid], sheets: Sequence[Sheet]) -> Iterator[Header]:
    for grid in grids:
        for index, line in enumerate(grid.lines[:HEADER_WITHIN]):
            headings = [fold(cell) for cell in line.cells]
            yield from (Header(grid, index, sheet, headings) for sheet in sheets)
