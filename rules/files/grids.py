"""A sheet's cells as text, from a CSV or a workbook alike."""

import csv
import io
from typing import NamedTuple

from rules.text.english import quoted

_DELIMITERS = ",;\t|"


class Unreadable(str):
    """Stands in a workbook's cell that holds neither text nor a number, and says what to do about it."""

    __slots__ = ()


class Line(NamedTuple):
    number: int
    cells: list[str]


class Grid(NamedTuple):
    lines: list[Line]
    """Those that are not empty."""
    name: str | None = None
    """The sheet's, in a workbook."""

    def place(self, line: Line) -> str:
        """Names a line for a person."""
        return f"Line {line.number}" if self.name is None else f"Sheet {quoted(self.name)}, line {line.number}"


def splittings(text: str) -> list[Grid]:
    """Splits a CSV in each way that it may have been saved. Its header will tell which is right."""
    return [Grid(_split(text, delimiter)) for delimiter in _DELIMITERS]


def _split(text: str, delimiter: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        lines = [Line(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error:
        return []
    return [line for line in lines if any(line.cells)]
