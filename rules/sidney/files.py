"""Sidney Street's files and spreadsheets."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from rules.files.coercion import conform, key_like
from rules.files.format import FileFormat
from rules.files.problems import Problem
from rules.files.sheets import ARMS, HEAD_COUNT, INCHES, Row, Sheet
from rules.sidney.board import street
from rules.sidney.firing import Weapon
from rules.sidney.forces import Class
from rules.text.names import fold

_TEMPLATES = Path(__file__).with_name("templates")


def _take_out_sides(written: dict[str, Any]) -> list[Problem]:
    """Checks and drops each unit's `side`. It follows from the class, but a sheet may well have the column."""
    units = written.get(key_like("units", written) or "units")
    if not isinstance(units, list):
        return []
    problems = []
    for index, unit in enumerate(units):
        if not isinstance(unit, dict):
            continue
        side = unit.pop(key_like("side", unit), None)
        kind = conform(unit.get(key_like("class", unit), ""), Class, (), [])
        if side and isinstance(kind, Class) and fold(str(side)) != kind.side:
            problems.append(Problem(("units", index, "side"), f"the {kind} fight for the {kind.side}."))
    return problems


def _units(rows: list[Row]) -> dict[str, Any]:
    return {"units": rows}


def _bands_by_weapon(rows: list[Row]) -> dict[str, Any]:
    weapons: dict[str, list[Row]] = {}
    for row in rows:
        band = Row(row.place, {key: value for key, value in row.items() if key != "weapon"})
        weapons.setdefault(fold(row.get("weapon", "")), []).append(band)
    return {"weapons": weapons}


_UNITS = Sheet(
    ("name", "class", "figures", "weapon"),
    ("side", "snipers", "bombs", "arrives"),
    _units,
    _TEMPLATES / "units.csv",
    synonyms={
        "name": ("unit", "unit name", "squad", "group"),
        "class": ("type", "kind", "unit type", "troop type"),
        "figures": HEAD_COUNT,
        "weapon": ARMS,
        "bombs": ("grenades", "petrol bombs"),
        "arrives": ("arrival", "enters", "arrives on"),
    },
    telltales=tuple(Class),
)

FILES = FileFormat(
    scenario_keys=("units", "zones"),
    forces_key="units",
    tables_key="tables",
    tables_file=Path(__file__).with_name("tables.toml"),
    table_keys={"weapons": dict},
    measured_bands=("weapons",),
    sheets=(
        _UNITS,
        # A column headed `names` holds the units' own, unless there is a `name` column too.
        replace(_UNITS, needs=(*_UNITS.needs, "names"), other_headings={"name": "name"}),
        Sheet(
            ("weapon", "to", "needs"),
            ("from",),
            _bands_by_weapon,
            _TEMPLATES / "firing.csv",
            synonyms={
                "weapon": ("gun",),
                "from": ("min", "min range", "minimum range"),
                "to": ("max", "max range", "maximum range", "up to", "range"),
                "needs": ("to hit", "hits on", "score"),
            },
            key_kind=Weapon,
            suffixes={"from": INCHES, "to": INCHES, "needs": r"\+"},
        ),
    ),
    prepare=_take_out_sides,
    map_marks={
        "wall": street.WALL,
        "ground": street.GROUND,
        "floor": street.GROUND,
        "door": street.DOOR,
        "window": street.WINDOW,
        "stairs": street.STAIRS,
        "low wall": street.LOW_WALL,
        "cover": street.CLUTTER,
        "exit": street.EXIT,
    },
)
