"""Forces and tables from a spreadsheet's CSV. Its header says which it is."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.files.conforming import suggestion
from rules.files.text import Problems
from rules.names import fold
from rules.prose import quoted
from rules.refusal import Refusal
from rules.sniper.tables import Weapon

Row = dict[str, str]
_IGNORED = ("notes", "note", "comment", "comments", "remark", "remarks", "description", "id", "no", "#")


@dataclass(frozen=True)
class Sheet:
    game: str
    needs: tuple[str, ...]
    may_have: tuple[str, ...]
    build: Callable[[list[Row]], dict[str, Any]]


def _sidney_bands(rows: list[Row]) -> dict[str, Any]:
    weapons: dict[str, list[Row]] = {}
    for row in rows:
        band = {key: value.removesuffix("+") for key, value in row.items() if key != "weapon"}
        weapons.setdefault(fold(row.get("weapon", "")), []).append(band)
    return {"weapons": weapons}


def _sniper_strengths(rows: list[Row]) -> dict[str, Any]:
    strength: dict[str, list[Row]] = {}
    for row in rows:
        text = row.get("range", "")
        if not (span := re.fullmatch(r"([0-9]+)\s*(?:(\+)|(?:[-–—]|to)\s*([0-9]+))?", text)):
            raise Refusal(
                f"The range {quoted(text)} is not a band such as 1-10 or 31+. If the spreadsheet made it a date, "
                "write it as 1 to 10."
            )
        band = {"from": span[1]} if span[2] else {"from": span[1], "to": span[3] or span[1]}
        for weapon in [weapon for weapon in Weapon if any(weapon in other for other in rows)]:
            strength.setdefault(weapon, []).append({**band, "strength": row.get(weapon, "")})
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
    names = {fold(cell) for cell in cells}
    return all(fold(name) in names for name in sheet.needs), sum(
        fold(n) in names for n in (*sheet.needs, *sheet.may_have)
    )


def read_sheet(text: str) -> tuple[str, dict[str, Any], list[int]] | None:
    """The game, the data as TOML would give it, and each row's line. None if there is no header to be found."""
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
    known = {fold(name): name for name in (*sheet.needs, *sheet.may_have)}
    columns = [known.get(fold(cell)) for cell in header]
    problems = [
        f"Line {line}: there is no column called {quoted(cell)}. {suggestion(cell, known.values())}"
        for cell, column in zip(header, columns, strict=True)
        if cell and not column and fold(cell) not in _IGNORED
    ]
    problems += [f"Line {line}: the column {name} is missing." for name in sheet.needs if name not in columns]
    problems += [
        f"Line {line}: the column {name} is there twice." for name in known.values() if columns.count(name) > 1
    ]
    body = [(number, cells) for number, cells in body if cells != header and not cells[0].startswith("#")]
    for number, cells in body:
        if any(cell and not name for cell, name in zip(cells, [*header, *[""] * len(cells)], strict=False)):
            problems.append(f"Line {number}: it has a value under no heading. A cell with a comma in it needs quotes.")
    if problems or not body:
        raise Problems(problems or [f"Line {line}: there are no rows under this header."])
    records = [
        {column: cell for column, cell in zip(columns, cells, strict=False) if column and cell} for _, cells in body
    ]
    return sheet.game, sheet.build(records), [number for number, _ in body]
