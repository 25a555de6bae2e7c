"""Forces and tables from a spreadsheet's CSV. Its header says which it is."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.files.coercion import Path, spellings, suggestion
from rules.files.decoding import Problems
from rules.refusal import Refusal
from rules.sniper.tables import Weapon
from rules.text.english import quoted
from rules.text.names import fold

_IGNORED = ("notes", "note", "comment", "comments", "remark", "remarks", "description", "id", "no", "#")
_NOTHING = ("-", "–", "—")
"""How a printed table leaves a cell empty."""
_UNITS = {
    **dict.fromkeys(("from", "to"), r'\s*(?:["”″]|in|inch|inches)$'),
    **dict.fromkeys(("damage", "head_shot", "hit_dice"), r"\s*d6?$"),
    "needs": r"\+$",
}
"""What people write after the number in each column."""


class Row(dict[str, str]):
    """Cells by their column."""

    def __init__(self, line: int, cells: Mapping[str, str]) -> None:
        super().__init__(cells)
        self.line = line


@dataclass(frozen=True)
class Sheet:
    game: str
    needs: tuple[str, ...]
    may_have: tuple[str, ...]
    build: Callable[[list[Row]], dict[str, Any]]

    @cached_property
    def columns(self) -> dict[str, str]:
        """Each way to head a column, folded."""
        names = (*self.needs, *self.may_have)
        known = {fold(s): name for name in names for s in (f"{name}s", name.removesuffix("s"), *spellings(name))}
        return known | {fold(weapon.noun): weapon for weapon in Weapon if weapon in names}


def _sidney_bands(rows: list[Row]) -> dict[str, Any]:
    weapons: dict[str, list[Row]] = {}
    for row in rows:
        band = Row(row.line, {key: value for key, value in row.items() if key != "weapon"})
        weapons.setdefault(fold(row.get("weapon", "")), []).append(band)
    return {"weapons": weapons}


def _sniper_strengths(rows: list[Row]) -> dict[str, Any]:
    strength: dict[str, list[Row]] = {}
    for row in rows:
        text = row.get("range", "")
        if not (span := re.fullmatch(r"([0-9]+)\s*(?:(\+)|(?:[-–—]|to)\s*([0-9]+))?", text)):
            raise Refusal(
                f"Line {row.line}: the range {quoted(text)} is not a band such as 1-10 or 31+. If the spreadsheet "
                "made it a date, write it as 1 to 10."
            )
        band = {"from": span[1]} if span[2] else {"from": span[1], "to": span[3] or span[1]}
        # A weapon's column may stop short. A hole in the middle of one then shows as a gap.
        for weapon in [weapon for weapon in Weapon if weapon in row]:
            strength.setdefault(weapon, []).append(Row(row.line, {**band, "strength": row[weapon]}))
    return {"strength": strength}


def _sniper_melee(rows: list[Row]) -> dict[str, Any]:
    if [row.get("roll") for row in rows] != list("0123456"):
        raise Refusal("The hand-to-hand table needs one row for each roll from 0 to 6, in order.")
    return {
        "melee": {column: [row.get(column, "none") for row in rows] for column in ("rifle", "machine_pistol", "other")}
    }


SHEETS = (
    Sheet(
        "sidney",
        ("name", "class", "figures", "weapon"),
        ("side", "snipers", "bombs", "arrives"),
        lambda r: {"units": r},
    ),
    Sheet("frag", ("name", "health", "speed", "accuracy"), ("armour",), lambda rows: {"fighters": rows}),
    Sheet("sniper", ("name", "side", "men"), ("kind", "weapons"), lambda rows: {"squads": rows}),
    Sheet("sidney", ("weapon", "to", "needs"), ("from",), _sidney_bands),
    Sheet(
        "frag",
        ("name", "damage"),
        ("copies", "rounds", "hit_dice", "range_counts", "adjacent_only", "head_shot"),
        lambda rows: {"weapons": rows},
    ),
    Sheet("frag", ("name", "effect"), ("copies", "amount"), lambda rows: {"gadgets": rows}),
    Sheet("sniper", ("from", "hits_on"), (), lambda rows: {"fire": {"hits": rows}}),
    Sheet("sniper", ("roll", "rifle", "machine_pistol", "other"), (), _sniper_melee),
    Sheet("sniper", ("range",), tuple(Weapon), _sniper_strengths),
)


def _rows(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error:
        return []
    return [(line, cells) for line, cells in rows if any(cells)]


def _fit(sheet: Sheet, cells: list[str]) -> tuple[bool, int]:
    names = {sheet.columns[fold(cell)] for cell in cells if fold(cell) in sheet.columns}
    return names.issuperset(sheet.needs), len(names)


def _is_remark(cells: list[str]) -> bool:
    """But #1 Section is a name."""
    return bool(re.match(r"#(?!\s*\d)", cells[0]))


def _record(line: int, columns: list[str | None], cells: list[str]) -> Row:
    filled = {
        column: cell for column, cell in zip(columns, cells, strict=False) if column and cell not in ("", *_NOTHING)
    }
    return Row(line, {name: re.sub(rf"(?i)(?<=\d){_UNITS.get(name, '')}", "", cell) for name, cell in filled.items()})


def _lines(part: object, path: Path, rows: list[Row]) -> Iterator[tuple[Path, int]]:
    if isinstance(part, dict):
        for key, inner in part.items():
            yield from _lines(inner, (*path, fold(key)), rows)
    elif isinstance(part, list):
        for index, (inner, row) in enumerate(zip(part, rows, strict=False)):
            yield (*path, index), (inner if isinstance(inner, Row) else row).line


def read_sheet(text: str) -> tuple[str, dict[str, Any], dict[Path, int]] | None:
    """The game, the data as TOML would give it, and each part's line. None if there is no header to be found."""
    tables = [_rows(text, delimiter) for delimiter in ",;\t|"]
    headers = [
        (_fit(sheet, row[1]), -at, sheet, rows)
        for rows in tables
        for at, row in enumerate(rows[:20])
        for sheet in SHEETS
    ]
    best = max((header for header in headers if header[0][1] >= 2), key=lambda header: header[:2], default=None)
    if best is None:
        return None
    _, at, sheet, rows = best
    (line, header), *body = rows[-at:]
    known = (*sheet.needs, *sheet.may_have)
    columns = [sheet.columns.get(fold(cell)) for cell in header]
    problems = [
        f"Line {line}: there is no column called {quoted(cell)}. {suggestion(cell, known)}"
        for cell, column in zip(header, columns, strict=True)
        if cell and not column and fold(cell) not in _IGNORED
    ]
    problems += [f"Line {line}: the column {name} is missing." for name in sheet.needs if name not in columns]
    problems += [f"Line {line}: the column {name} is there twice." for name in known if columns.count(name) > 1]
    body = [(number, cells) for number, cells in body if cells != header and not _is_remark(cells)]
    if body and fold(body[-1][1][0]).rstrip(":") in ("total", "totals"):
        body.pop()
    for number, cells in body:
        if any(cell and not name for cell, name in zip(cells, [*header, *[""] * len(cells)], strict=False)):
            problems.append(f"Line {number}: it has a value under no heading. A cell with a comma in it needs quotes.")
    if problems or not body:
        raise Problems(problems or [f"Line {line}: there are no rows under this header."])
    records = [_record(number, columns, cells) for number, cells in body]
    data = sheet.build(records)
    # Through JSON, which leaves plain dicts and strings.
    return sheet.game, json.loads(json.dumps(data)), dict(_lines(data, (), records))
