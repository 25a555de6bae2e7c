"""Sniper!'s files and spreadsheets."""

import re
from pathlib import Path
from typing import Any

from rules.files.format import FileFormat
from rules.files.sheets import INCHES, Row, Sheet
from rules.refusal import Refusal
from rules.sniper.tables import Weapon
from rules.text.english import quoted

_SQUAD_COLUMNS = ("name", "side", "men")
_MORE_SQUAD_COLUMNS = ("kind", "weapons")
_MELEE_COLUMNS = ("rifle", "machine_pistol", "other")
_BAND = re.compile(r"(?P<start>[0-9]+)\s*(?:(?P<endless>\+)|(?:[-–—]|to)\s*(?P<end>[0-9]+))?")


def _band(row: Row) -> dict[str, str]:
    text = row.get("range", "")
    found = _BAND.fullmatch(text)
    if found is None:
        raise Refusal(
            f"Line {row.line}: the range {quoted(text)} is not a band such as 1-10 or 31+. If the spreadsheet "
            "made it a date, write it as 1 to 10."
        )
    if found["endless"]:
        return {"from": found["start"]}
    return {"from": found["start"], "to": found["end"] or found["start"]}


def _strengths(rows: list[Row]) -> dict[str, Any]:
    strength: dict[str, list[Row]] = {}
    for row in rows:
        band = _band(row)
        for weapon in Weapon:
            if weapon in row:  # a weapon's column may stop short, and a hole in one then shows as a gap
                strength.setdefault(weapon, []).append(Row(row.line, {**band, "strength": row[weapon]}))
    return {"strength": strength}


def _squads(rows: list[Row]) -> dict[str, Any]:
    return {"squads": rows}


def _melee(rows: list[Row]) -> dict[str, Any]:
    if [row.get("roll") for row in rows] != list("0123456"):
        raise Refusal("The hand-to-hand table needs one row for each roll from 0 to 6, in order.")
    return {"melee": {column: [row.get(column, "none") for row in rows] for column in _MELEE_COLUMNS}}


FILES = FileFormat(
    scenario_keys=("squads", "objective", "zones"),
    forces_key="squads",
    tables_key="tables",
    tables_file=Path(__file__).with_name("tables.toml"),
    table_keys=dict.fromkeys(("strength", "defence", "fire", "melee", "panic"), object),
    counted_bands=("strength",),
    sheets=(
        Sheet(_SQUAD_COLUMNS, _MORE_SQUAD_COLUMNS, _squads),
        # A column headed `names` holds the squads' own, unless there is a `name` column too.
        Sheet((*_SQUAD_COLUMNS, "names"), _MORE_SQUAD_COLUMNS, _squads, other_headings={"name": "name"}),
        Sheet(("from", "hits_on"), (), lambda rows: {"fire": {"hits": rows}}, suffixes={"from": INCHES}),
        Sheet(("roll", *_MELEE_COLUMNS), (), _melee),
        Sheet(("range",), tuple(Weapon), _strengths, other_headings={weapon.noun: weapon for weapon in Weapon}),
    ),
)
