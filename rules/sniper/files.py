"""Sniper!'s files and spreadsheets."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from rules.files.format import FileFormat
from rules.files.problems import Problems
from rules.files.sheets import ARMS, HEAD_COUNT, INCHES, Row, Sheet
from rules.sniper.board import town
from rules.sniper.forces import Side
from rules.sniper.table_sheets import TABLE_SHEETS
from rules.sniper.tables import Weapon
from rules.text.english import quoted

_TEMPLATES = Path(__file__).with_name("templates")
_ROLLS = "0123456"
_MELEE_COLUMNS = ("rifle", "machine_pistol", "other")
_BAND = re.compile(r"(?P<start>[0-9]+)\s*(?:(?P<endless>\+)|(?:[-–—]|to)\s*(?P<end>[0-9]+))?")


def _check_bands(rows: list[Row]) -> None:
    problems = [
        f"{row.place}: the range {quoted(row.get('range', ''))} is not a band such as 1-10 or 31+. If the spreadsheet "
        "made it a date, write it as 1 to 10."
        for row in rows
        if not _BAND.fullmatch(row.get("range", ""))
    ]
    if problems:
        raise Problems(problems)


def _band(row: Row) -> dict[str, str]:
    found = _BAND.fullmatch(row["range"])
    assert found
    if found["endless"]:
        return {"from": found["start"]}
    return {"from": found["start"], "to": found["end"] or found["start"]}


def _strengths(rows: list[Row]) -> dict[str, Any]:
    _check_bands(rows)
    strength: dict[str, list[Row]] = {}
    for row in rows:
        band = _band(row)
        for weapon in Weapon:
            if weapon in row:  # a weapon's column may stop short, and a hole in one then shows as a gap
                strength.setdefault(weapon, []).append(Row(row.place, {**band, "strength": row[weapon]}))
    return {"strength": strength}


def _squads(rows: list[Row]) -> dict[str, Any]:
    return {"squads": rows}


def _melee(rows: list[Row]) -> dict[str, Any]:
    if [row.get("roll") for row in rows] != list(_ROLLS):
        astray = next((row for index, row in enumerate(rows) if row.get("roll") != _ROLLS[index : index + 1]), rows[-1])
        raise Problems([f"{astray.place}: the hand-to-hand table needs one row for each roll from 0 to 6, in order."])
    return {"melee": {column: [row.get(column, "none") for row in rows] for column in _MELEE_COLUMNS}}


_SQUADS = Sheet(
    ("name", "side", "men"),
    ("kind", "weapons"),
    _squads,
    _TEMPLATES / "squads.csv",
    synonyms={
        "name": ("squad", "squad name", "unit", "unit name", "section"),
        "side": ("team", "faction", "army", "colour", "color"),
        "men": ("soldiers", *HEAD_COUNT),
        "kind": ("type", "class", "unit type", "troop type"),
        "weapons": ARMS,
    },
    telltales=tuple(Side),
)

FILES = FileFormat(
    scenario_keys=("squads", "objective", "zones"),
    forces_key="squads",
    tables_key="tables",
    tables_file=Path(__file__).with_name("tables.toml"),
    table_keys=dict.fromkeys(("strength", "defence", "fire", "melee", "panic", "movement"), object),
    counted_bands=("strength",),
    sheets=(
        _SQUADS,
        # A column headed `names` holds the squads' own, unless there is a `name` column too.
        replace(_SQUADS, needs=(*_SQUADS.needs, "names"), other_headings={"name": "name"}),
        Sheet(
            ("from", "hits_on"),
            (),
            lambda rows: {"fire": {"hits": rows}},
            _TEMPLATES / "hits.csv",
            synonyms={"from": ("strength", "final strength"), "hits_on": ("to hit", "needs")},
            suffixes={"from": INCHES},
        ),
        Sheet(
            ("roll", *_MELEE_COLUMNS),
            (),
            _melee,
            _TEMPLATES / "hand-to-hand.csv",
            synonyms={"roll": ("die", "die roll", "d6"), "rifle": ("R",), "machine_pistol": ("MP", "SMG")},
        ),
        Sheet(
            ("range",),
            tuple(Weapon),
            _strengths,
            _TEMPLATES / "strengths.csv",
            other_headings={weapon.noun: weapon for weapon in Weapon},
            synonyms={"range": ("distance", "hexes", "band"), Weapon.MP: ("SMG",), Weapon.HG: ("handgun",)},
        ),
        *TABLE_SHEETS,
    ),
    staggered_maps=True,
    map_marks={
        "wall": town.WALL,
        "clear": town.CLEAR,
        "floor": town.CLEAR,
        "door": town.DOOR,
        "window": town.WINDOW,
        "rubble": town.RUBBLE,
    },
)
