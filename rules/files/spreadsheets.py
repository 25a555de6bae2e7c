"""Forces and tables from a CSV or a workbook. Each sheet's header says which it holds."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rules.definition import GameDefinition
from rules.files.coercion import conform
from rules.files.grids import Grid, splittings
from rules.files.headers import Header, best_header, spelt
from rules.files.problems import Path, Problems, download
from rules.files.rows import read_rows, some_of
from rules.files.sheets import Cell, Row, Sheet
from rules.files.two_way import best_two_way
from rules.files.workbooks import read_workbook
from rules.refusal import Refusal
from rules.registry import GAMES
from rules.text.english import listed, quoted
from rules.text.names import fold


class Spreadsheet(NamedTuple):
    game: str
    holds_forces: bool
    data: dict[str, Any]
    places: dict[Path, str]
    """The line that each part of the data came from."""
    notes: tuple[str, ...]


def csv_header(text: str) -> Header | None:
    """Finds the header of a CSV, or None if the text has no columns."""
    header = _header_of(splittings(text))
    return header if header and sum(map(bool, header.headings)) >= 2 else None


def from_workbook(data: bytes) -> Spreadsheet:
    """Reads every sheet of a known kind. If there is one, the others are only listed."""
    workbook = read_workbook(data)
    headers = [header for grid in workbook.grids if (header := _header_of([grid]))]
    if not headers:
        raise Refusal("That workbook has nothing in the sheets that it shows.")
    known = [header for header in headers if header.is_nearly_complete] or [max(headers, key=Header.fit)]
    read = {header.grid.name for header in known}
    ignored = [quoted(grid.name or "") for grid in workbook.grids if grid.name not in read]
    notes = []
    if ignored:
        notes.append(f"Sheets ignored, with no header that I know: {some_of(ignored)}.")
    if workbook.hidden:
        notes.append(f"Hidden sheets ignored: {some_of([quoted(name) for name in workbook.hidden])}.")
    return from_headers(known, notes)


def from_headers(headers: Sequence[Header], notes: Sequence[str] = ()) -> Spreadsheet:
    """Reads the rows under some headers. Sheets of one kind are read as one, in order."""
    _check_complete(headers)
    game = _one_game(headers)
    problems: list[str] = []
    all_notes: list[str] = []
    kinds: dict[object, tuple[Sheet, list[Row]]] = {}
    for header in headers:
        read = read_rows(header)
        problems += [*header.problems(), *read.problems]
        all_notes += read.notes
        if header.sheet.corner and header.sheet.build in kinds:
            problems.append(f"{header.place}: an earlier sheet has this table too. Hide or delete one of them.")
        kinds.setdefault(header.sheet.build, (header.sheet, []))[1].extend(read.rows)
    if problems:
        raise Problems(problems)
    parts = _built(kinds.values())
    forces_keys = set(game.files.scenario_keys)
    holds_forces = any(built.keys() & forces_keys for _, _, built in parts)
    data: dict[str, Any] = {}
    places: dict[Path, str] = {}
    for sheet, rows, built in parts:
        # Beside forces, tables go where a scenario has them.
        key = game.files.tables_key if holds_forces and not built.keys() & forces_keys else None
        _merge(data, {key: built} if key else built)
        within = (key,) if key else ()
        top = next(header for header in headers if header.sheet is sheet)
        for path, place in (*_places(sheet, built, within, rows), *_table_places(built, within, top)):
            places.setdefault(path, place)
    plain_data = json.loads(json.dumps(data))  # with dicts in place of rows
    return Spreadsheet(game.key, holds_forces, plain_data, places, (*all_notes, *notes))


def _built(kinds: Iterable[tuple[Sheet, list[Row]]]) -> list[tuple[Sheet, list[Row], dict[str, Any]]]:
    """Turns each kind's rows into data, or refuses with the problems of them all."""
    parts, problems = [], []
    for sheet, rows in kinds:
        try:
            parts.append((sheet, rows, sheet.build(rows)))
        except Problems as refused:
            problems += refused.problems
    if problems:
        raise Problems(problems)
    return parts


def _merge(data: dict[str, Any], more: dict[str, Any]) -> None:
    """Adds to `data` at every depth, since two kinds of sheet may fill parts of one table."""
    for key, part in more.items():
        if isinstance(part, dict):
            _merge(data.setdefault(key, {}), part)
        else:
            data[key] = part


def _header_of(grids: list[Grid]) -> Header | None:
    """Finds the header. Known headings count for more than a corner, since `roll` or `d6` may head any table."""
    sheets = [sheet for game in GAMES.values() for sheet in game.files.sheets]
    header = best_header(grids, [sheet for sheet in sheets if not sheet.corner])
    if header is None or header.is_nearly_complete:
        return header
    two_way = best_two_way(grids, sheets)
    return two_way if two_way and (two_way.is_nearly_complete or len(header.meant) < 2) else header


def _game_of(sheet: Sheet) -> GameDefinition:
    return next(game for game in GAMES.values() if sheet in game.files.sheets)


def _one_game(headers: Sequence[Header]) -> GameDefinition:
    by_title = {_game_of(header.sheet).title: header for header in reversed(headers)}
    if len(by_title) > 1:
        sheets = [f"{quoted(header.grid.name or '')} is for {title}" for title, header in by_title.items()]
        raise Refusal(f"A workbook is for one game, but {listed(sorted(sheets))}. Hide or delete the others.")
    return _game_of(headers[0].sheet)


def _check_complete(headers: Sequence[Header]) -> None:
    """Refuses a sheet that lacks a column, and offers the template of the nearest kind."""
    for header in headers:
        if header.is_complete or (header.is_nearly_complete and not header.lacking):
            continue
        headings = some_of([quoted(cell) for cell in header.line.cells if cell])
        unknown = f"{header.place}: I know no sheet with the headings {headings}."
        sheet, game = header.sheet, _game_of(header.sheet)
        if not header.meant:
            kinds = [f"{each.key} {path.stem}" for each in GAMES.values() for path in each.files.templates]
            offer = f"{unknown} There are templates for {listed(kinds)}. "
            raise Refusal(offer, download(kinds[0]), " gives the first.")
        lacks = listed(map(spelt, header.lacking)) or f"one of {listed(map(spelt, sheet.may_have), 'or')}"
        kind = sheet.template.stem if sheet.template else "sheet"
        nearest = f"{unknown} The nearest is {game.title} {kind}, which also needs {lacks}."
        advice = (download(f"{game.key} {kind}"), " gives a template.") if sheet.template else ()
        raise Problems([nearest, *header.problems()], advice)


def _places(sheet: Sheet, part: object, path: Path, rows: list[Row]) -> Iterator[tuple[Path, str]]:
    """Gives the line of each cell and list item in `part`. An item that is no row has that of the row in its place."""
    if isinstance(part, Cell):
        yield path, part.place
    elif isinstance(part, dict):
        for key, inner in part.items():
            yield from _places(sheet, inner, (*path, fold(key)), rows)
            if sheet.key_kind and isinstance(inner, list):
                # A problem may name the group as it was typed, or as it was understood.
                yield (*path, fold(key)), inner[0].place
                yield from _places(sheet, inner, (*path, fold(conform(key, sheet.key_kind, (), []))), rows)
    elif isinstance(part, list) and not sheet.corner:  # a two-way table's lists run across its rows
        for index, (item, row) in enumerate(zip(part, rows, strict=False)):
            source = item if isinstance(item, Row) else row
            yield (*path, index), source.place


def _table_places(built: dict[str, Any], within: Path, header: Header) -> Iterator[tuple[Path, str]]:
    """Gives the header's line for each table and its parts, for a fault that lies in no one row."""
    for name, table in built.items():
        if isinstance(table, dict):
            yield (*within, fold(name)), header.place
            yield from (((*within, fold(name), fold(part)), header.place) for part in table)
