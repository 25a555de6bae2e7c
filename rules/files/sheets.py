"""Forces and tables from a spreadsheet's CSV. Its header says which it is."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple

from rules.files.coercion import spellings, suggestion
from rules.files.problems import Path, Problems
from rules.text.english import quoted
from rules.text.names import fold

INCHES = r'\s*(?:["”″]|in|inch|inches)'

_IGNORED = ("notes", "note", "comment", "comments", "remark", "remarks", "description", "id", "no", "#")
_EMPTY = ("", "-", "–", "—")
"""A printed table puts a dash in an empty cell."""
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 20


class Row(dict[str, str]):
    """Cells by their column."""

    def __init__(self, line: int, cells: Mapping[str, str]) -> None:
        super().__init__(cells)
        self.line = line


@dataclass(frozen=True)
class Sheet:
    """One kind of spreadsheet."""

    needs: tuple[str, ...]
    may_have: tuple[str, ...]
    build: Callable[[list[Row]], dict[str, Any]]
    """Turns its rows into the data that a TOML file would give."""
    other_headings: Mapping[str, str] = field(default_factory=dict)
    """More ways to head a column, each with the column that it means."""
    suffixes: Mapping[str, str] = field(default_factory=dict)
    """For a column, the pattern of what people write after its number, such as an inch mark."""

    @cached_property
    def columns(self) -> dict[str, str]:
        """Gives each way to head a column, folded, with the column that it means."""
        headings = {}
        for name in (*self.needs, *self.may_have):
            for heading in (f"{name}s", name.removesuffix("s"), *spellings(name)):
                headings[fold(heading)] = name
        return headings | {fold(heading): name for heading, name in self.other_headings.items()}


class SheetRead(NamedTuple):
    sheet: Sheet
    data: dict[str, Any]
    lines: dict[Path, int]
    """The line that each part of the data came from."""


class _Line(NamedTuple):
    number: int
    cells: list[str]


class _Table(NamedTuple):
    sheet: Sheet
    header: _Line
    body: list[_Line]


def read_sheet(text: str, sheets: Iterable[Sheet]) -> SheetRead | None:
    """Reads `text` as whichever of `sheets` its header fits best. Gives None if it has no such header."""
    table = _best_fit(text, list(sheets))
    if table is None:
        return None
    sheet, header = table.sheet, table.header
    columns = [sheet.columns.get(fold(cell)) for cell in header.cells]
    body = [line for line in table.body if line.cells != header.cells and not _is_remark(line)]
    if body and fold(body[-1].cells[0]).rstrip(":") in ("total", "totals"):
        body.pop()
    if problems := [*_header_problems(sheet, header, columns), *_stray_cells(header, body)]:
        raise Problems(problems)
    if not body:
        raise Problems([f"Line {header.number}: there are no rows under this header."])
    rows = [_row(sheet, columns, line) for line in body]
    data = sheet.build(rows)
    plain_data = json.loads(json.dumps(data))  # with dicts in place of rows
    return SheetRead(sheet, plain_data, dict(_lines_of(data, (), rows)))


def _best_fit(text: str, sheets: list[Sheet]) -> _Table | None:
    """Finds the header: one with every needed column first, then the most known columns, then the highest."""
    best, best_score = None, (False, 0, 0)
    for delimiter in _DELIMITERS:
        lines = _split(text, delimiter)
        for index, line in enumerate(lines[:_HEADER_WITHIN]):
            for sheet in sheets:
                known = {sheet.columns[fold(cell)] for cell in line.cells if fold(cell) in sheet.columns}
                score = (known.issuperset(sheet.needs), len(known), -index)
                if len(known) >= 2 and score > best_score:
                    best, best_score = _Table(sheet, line, lines[index + 1 :]), score
    return best


def _split(text: str, delimiter: str) -> list[_Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        lines = [_Line(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error:
        return []
    return [line for line in lines if any(line.cells)]


def _is_remark(line: _Line) -> bool:
    """Says whether a line starts with a # that is not part of a name such as `#1 Section`."""
    return bool(re.match(r"#(?!\s*\d)", line.cells[0]))


def _header_problems(sheet: Sheet, header: _Line, columns: list[str | None]) -> Iterator[str]:
    known = (*sheet.needs, *sheet.may_have)
    unknown: dict[str, str] = {}
    for cell, column in zip(header.cells, columns, strict=True):
        if cell and not column and fold(cell) not in _IGNORED and cell not in unknown:
            unknown[cell] = suggestion(cell, known, unknown)
            yield f"Line {header.number}: there is no column called {quoted(cell)}. {unknown[cell]}"
    for name in sheet.needs:
        if name not in columns:
            yield f"Line {header.number}: the column {name} is missing."
    for name in known:
        if columns.count(name) > 1:
            yield f"Line {header.number}: the column {name} is there twice."


def _stray_cells(header: _Line, body: list[_Line]) -> Iterator[str]:
    for line in body:
        if any(
            cell and not heading for cell, heading in zip(line.cells, chain(header.cells, repeat("")), strict=False)
        ):
            yield f"Line {line.number}: it has a value under no heading. A cell with a comma in it needs quotes."


def _row(sheet: Sheet, columns: list[str | None], line: _Line) -> Row:
    cells = {}
    for column, cell in zip(columns, line.cells, strict=False):
        if column and cell not in _EMPTY:
            suffix = sheet.suffixes.get(column)
            cells[column] = re.sub(rf"(?i)(?<=\d){suffix}$", "", cell) if suffix else cell
    return Row(line.number, cells)


def _lines_of(part: object, path: Path, rows: list[Row]) -> Iterator[tuple[Path, int]]:
    """Gives the line of each list item in `part`: its own if it is a row, and else that of the row in its place."""
    if isinstance(part, dict):
        for key, inner in part.items():
            yield from _lines_of(inner, (*path, fold(key)), rows)
    elif isinstance(part, list):
        for index, (item, row) in enumerate(zip(part, rows, strict=False)):
            source = item if isinstance(item, Row) else row
            yield (*path, index), source.line
