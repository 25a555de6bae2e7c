"""Spreadsheets of Sniper!'s results table, defence multiples and movement costs."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from rules.files.problems import Problems
from rules.files.sheets import Cell, Row, Sheet
from rules.refusal import Refusal
from rules.sniper.defences import Defence
from rules.sniper.results import MOST_HEADINGS, faults_in
from rules.text.english import quoted
from rules.text.names import fold

_TEMPLATES = Path(__file__).with_name("templates")
_DICE = r"[0-9]{0,3}d[0-9]{1,4}"
_CORNER = rf"(?:(?:die|dice|roll)[ :(]*){{0,2}}(?:{_DICE}\)?)?[ a-z]{{0,5}}(?:[/\\][ a-z]{{1,20}})?"
"""Such as `2d6`, `Roll (2d6)` or `d10 / strength`. One with no dice is taken too, to be told that it needs them."""
_DATE = re.compile(r"[0-9]+[-/ ][^\W\d]{3}\b.*|[^\W\d]{3}[-/ ][0-9]+|[0-9]+([-/.])[0-9]+\1[0-9]+")


def _results(rows: list[Row]) -> dict[str, Any]:
    """Reads a grid with the dice in its corner, strengths along the top and rolls down the side."""
    header, *body = rows
    side, *across = header
    corner, *columns = header.values()
    dice = re.search(_DICE, corner, re.IGNORECASE)
    table = {}
    places: dict[str, str] = {}
    faults = []
    for row in body:
        heading = row.get(side, "")
        if heading in table:
            faults.append((row.place, _given_twice(f"the row {quoted(heading)}", places[heading])))
        else:
            # A wider table is refused for that alone, so a huge one need not be filled out.
            table[heading], places[heading] = [row.get(column, "") for column in across[:MOST_HEADINGS]], row.place
    results = {"roll": dice[0] if dice else corner, "columns": columns, "table": table}
    # It is checked here, since only here is each row's line known.
    for problem in faults_in(results):
        faults.append((places[str(problem.path[1])] if len(problem.path) > 1 else header.place, problem.text))
    if faults:
        faults += _dates([*((header.place, column) for column in columns), *((places[row], row) for row in table)])
        order = {row.place: index for index, row in enumerate(rows)}
        raise Problems(f"{place}: {text}" for place, text in sorted(faults, key=lambda fault: order[fault[0]]))
    return {"fire": {"results": results}}


def _dates(headings: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for place, heading in headings:
        if _DATE.fullmatch(heading):
            yield place, "if the spreadsheet made a date of a heading such as 2-3, write it as 2 to 3."


def _given_twice(what: str, first_place: str) -> str:
    return f"{what} is on {first_place[0].lower()}{first_place[1:]} too. Give it once."


def _by_name(rows: list[Row], names: str, numbers: str, spelt: Callable[[str], str] = str) -> dict[str, Cell]:
    """Reads a sheet of two columns, a name and its number."""
    table = {}
    places: dict[str, str] = {}
    faults = []
    for row in rows:
        if names not in row or numbers not in row:
            faults.append(f"{row.place}: a row needs both its {names} and its {numbers}. Fill it in, or delete it.")
            continue
        name = spelt(row[names])
        first = places.setdefault(fold(name), row.place)
        if first != row.place:
            faults.append(f"{row.place}: {_given_twice(quoted(name), first)}")
        table[name] = Cell(row.place, row[numbers])
    if faults:
        raise Problems(faults)
    return table


def _usual_spelling(name: str) -> str:
    with suppress(Refusal):
        return Defence.read(name)
    return name


TABLE_SHEETS = (
    Sheet(
        ("defence", "multiple"),
        (),
        lambda rows: {"defence": _by_name(rows, "defence", "multiple", _usual_spelling)},
        _TEMPLATES / "defences.csv",
        synonyms={"defence": ("cover", "target", "terrain"), "multiple": ("defence multiple", "divisor")},
    ),
    Sheet(
        ("movement", "cost"),
        (),
        lambda rows: {"movement": _by_name(rows, "movement", "cost")},
        _TEMPLATES / "movement.csv",
        synonyms={"movement": ("terrain", "action"), "cost": ("movement cost",)},
    ),
    Sheet((), (), _results, _TEMPLATES / "results.csv", corner=rf"(?=die|dice|roll|{_DICE}){_CORNER}"),
)
