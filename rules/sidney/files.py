"""Sidney Street's files and spreadsheets."""

from pathlib import Path
from typing import Any

from rules.files.coercion import conform, key_like
from rules.files.format import FileFormat
from rules.files.problems import Problem
from rules.files.sheets import INCHES, Row, Sheet
from rules.sidney.forces import Class
from rules.text.names import fold

_UNIT_COLUMNS = ("name", "class", "figures", "weapon")
_MORE_UNIT_COLUMNS = ("side", "snipers", "bombs", "arrives")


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
        band = Row(row.line, {key: value for key, value in row.items() if key != "weapon"})
        weapons.setdefault(fold(row.get("weapon", "")), []).append(band)
    return {"weapons": weapons}


FILES = FileFormat(
    scenario_keys=("units", "zones"),
    forces_key="units",
    tables_key="tables",
    tables_file=Path(__file__).with_name("tables.toml"),
    table_keys={"weapons": dict},
    measured_bands=("weapons",),
    sheets=(
        Sheet(_UNIT_COLUMNS, _MORE_UNIT_COLUMNS, _units),
        # A column headed `names` holds the units' own, unless there is a `name` column too.
        Sheet(
            (*_UNIT_COLUMNS, "names"),
            _MORE_UNIT_COLUMNS,
            _units,
            other_headings={"name": "name"},
        ),
        Sheet(
            ("weapon", "to", "needs"),
            ("from",),
            _bands_by_weapon,
            suffixes={"from": INCHES, "to": INCHES, "needs": r"\+"},
        ),
    ),
    prepare=_take_out_sides,
)
