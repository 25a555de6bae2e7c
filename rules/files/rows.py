"""The rows under a sheet's header, and what is passed over among them."""

import re
from collections.abc import Iterator
from itertools import chain, repeat
from typing import NamedTuple

from rules.files.grids import Line, Unreadable
from rules.files.headers import Header, spelt
from rules.files.sheets import Row
from rules.text.english import listed, quoted
from rules.text.names import fold

_EMPTY = ("", "-", "–", "—")
"""A printed table puts a dash in an empty cell."""
_MOST_LISTED = 12


class RowsRead(NamedTuple):
    rows: list[Row]
    problems: list[str]
    notes: list[str]


def read_rows(header: Header) -> RowsRead:
    """Reads the lines under a header that has every column that it needs."""
    lines = [line for line in header.body if line.cells != header.line.cells]
    has_unheaded = any(_has_unheaded(header, line) for line in lines)
    first = 0 if _is_as_released(header, lines) else header.first_used
    remarks = [line for line in lines if _is_remark(_label(line, first))]
    body = [line for line in lines if not _is_remark(_label(line, first))]
    problems = [problem for line in body for problem in _overflow(header, line)]
    body = [line for line in body if _has_a_value(header, line)]  # any other is only a note beside the table
    if body and _is_total(_label(body[-1], first)):
        remarks.append(body.pop())
    problems += [problem for line in body for problem in _unreadable(header, line)]
    rows = [_row(header, line) for line in body]
    if not rows:
        problems.append(f"{header.place}: there are no rows under this header.")
    return RowsRead(header.heading_rows + rows, problems, list(_notes(header, remarks, has_unheaded=has_unheaded)))


def some_of(items: list[str]) -> str:
    """Lists the first few of some items, and counts the rest."""
    if len(items) > _MOST_LISTED:
        items = [*items[:_MOST_LISTED], f"{len(items) - _MOST_LISTED} more"]
    return listed(items)


def _is_as_released(header: Header, lines: list[Line]) -> bool:
    """Says whether release 0.1 took such a sheet. In those, only a line's very first cell marks a total or a remark."""
    rows = [line for line in lines if not _is_remark(line.cells[0]) and not _is_total(line.cells[0])]
    return header.grid.name is None and header.is_plain and not any(_has_unheaded(header, line) for line in rows)


def _is_total(label: str) -> bool:
    return fold(label).rstrip(":") in ("total", "totals")


def _label(line: Line, first_column: int) -> str:
    """Gives the cell that says whether a line is a total or a remark: the first column's, or else one to its left."""
    return next((cell for cell in reversed(line.cells[: first_column + 1]) if cell), "")


def _is_remark(label: str) -> bool:
    """Says whether a line starts with a # that is not part of a name such as `#1 Section`."""
    return bool(re.match(r"#(?!\s*\d)", label))


def _has_a_value(header: Header, line: Line) -> bool:
    return any(column and cell for column, cell in zip(header.columns, line.cells, strict=False))


def _overflow(header: Header, line: Line) -> Iterator[str]:
    # A spreadsheet saves every line at one length, so a longer one was typed, and its cells may have slipped along.
    if len(line.cells) > len(header.columns) and _has_unheaded(header, line):
        yield f"{header.grid.place(line)}: it has a value under no heading. A cell with a comma in it needs quotes."


def _unreadable(header: Header, line: Line) -> Iterator[str]:
    for column, cell in zip(header.columns, line.cells, strict=False):
        if column and isinstance(cell, Unreadable):
            yield f"{header.grid.place(line)}, {spelt(column)}: {cell}"


def _has_unheaded(header: Header, line: Line) -> bool:
    headings = chain(header.line.cells, repeat(""))
    return any(cell and not heading for cell, heading in zip(line.cells, headings, strict=False))


def _row(header: Header, line: Line) -> Row:
    cells = {}
    for column, cell in zip(header.columns, line.cells, strict=False):
        if column and cell not in _EMPTY:
            suffix = header.sheet.suffixes.get(column)
            cells[column] = re.sub(rf"(?i)(?<=\d){suffix}$", "", cell) if suffix else cell
    return Row(header.grid.place(line), cells)


def _notes(header: Header, skipped: list[Line], *, has_unheaded: bool) -> Iterator[str]:
    where = "" if header.grid.name is None else f" in sheet {quoted(header.grid.name)}"
    ignored = [quoted(heading) for heading in header.unused]
    if has_unheaded:
        ignored.append("any with no heading")
    if ignored:
        yield f"Columns ignored{where}: {some_of(ignored)}."
    if skipped:
        yield f"Lines skipped{where} as remarks or a total: {some_of([str(line.number) for line in skipped])}."
