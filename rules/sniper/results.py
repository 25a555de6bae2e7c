"""A results table of the players' own: what a shot does, by its roll and its final strength."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from pydantic import model_validator

from rules.files.coercion import suggestion
from rules.files.problems import Path, Problem
from rules.lookup import Run, breaks_in, place_in, read_run
from rules.model import Frozen
from rules.refusal import Misread
from rules.sniper.faults import raise_any
from rules.sniper.harm import Harm
from rules.text.english import counted, quoted
from rules.text.names import fold

MOST_DICE = 4
MOST_SIDES = 100
MOST_HEADINGS = 30
"""Of rows, and again of columns."""

_DICE = re.compile(r"\s*(?P<count>[0-9]{0,3})\s*d\s*(?P<sides>[0-9]{1,4})\s*", re.IGNORECASE)
_NO_EFFECT = ("", ".", "−", "miss", "noeffect")
"""As they are folded, which takes out a dash."""
_EXAMPLES = {
    "roll": 'roll = "2d6"',
    "columns": 'columns = ["1-2", "3-4", "5+"]',
    "table": '[fire.results.table], and under it rows such as "2-3" = "- wounded killed"',
}

_run = lru_cache(maxsize=512)(read_run)


class Results(Frozen):
    roll: str
    columns: tuple[str, ...]
    """Runs of final strength."""
    table: dict[str, tuple[Harm, ...]]
    """A row for each run of the dice's total."""

    @model_validator(mode="before")
    @classmethod
    def _read(cls, written: Any) -> Any:
        """Checks the whole table, and spells out its results."""
        if not isinstance(written, dict):
            return written
        raise_any(faults_in(written))
        count, sides = _dice(written["roll"])
        table = {heading: [_harm(cell) for cell in _cells(row)] for heading, row in written["table"].items()}
        return {**written, "roll": f"{count}d{sides}", "table": table}

    @property
    def dice(self) -> tuple[int, int]:
        """Gives how many dice are rolled, and their sides."""
        return _dice(self.roll)

    @property
    def rows(self) -> list[tuple[str, tuple[Harm, ...]]]:
        """Lists the rows from the lowest roll up, whatever order they were written or stored in."""
        return sorted(self.table.items(), key=lambda row: _run(row[0]))

    def column_for(self, strength: int) -> int:
        return place_in([_run(heading) for heading in self.columns], strength)

    def harm_at(self, total: int, column: int) -> Harm:
        row = place_in([_run(heading) for heading in self.table], total)
        return list(self.table.values())[row][column]


def _dice(typed: object) -> tuple[int, int]:
    found = _DICE.fullmatch(str(typed))
    if found is None:
        raise Misread(f"{quoted(str(typed))} is not some dice to add up. Write 2d6, d10 or the like.")
    count, sides = int(found["count"] or 1), int(found["sides"])
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Misread(f"{quoted(str(typed))} will not do. Use 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.")
    return count, sides


def _cells(row: str | Sequence[object]) -> list[str]:
    return row.split() if isinstance(row, str) else [str(cell) for cell in row]


@lru_cache(maxsize=64)
def _harm(cell: str) -> Harm | None:
    """Reads a result, or its first letters as a printed table has them."""
    word = fold(cell)
    if word in _NO_EFFECT:
        return Harm.NONE
    return next((harm for harm in Harm if harm.startswith(word)), None)


def faults_in(written: dict[str, Any]) -> Iterator[Problem]:
    """Finds all that is wrong with a table as it was written."""
    for key, example in _EXAMPLES.items():
        if not written.get(key):
            yield Problem((key,), f"this is missing. Add {example}.")
    if written.get("roll"):
        try:
            _dice(written["roll"])
        except Misread as error:
            yield Problem(("roll",), str(error))

    columns = written.get("columns") or []
    if not isinstance(columns, list | tuple):
        yield Problem(("columns",), f"this must be a list, such as {_EXAMPLES['columns']}.")
        columns = []
    yield from _heading_faults([(("columns",), str(heading)) for heading in columns], "columns")

    table = written.get("table") or {}
    if not isinstance(table, dict):
        yield Problem(("table",), f"this must be a table. Write {_EXAMPLES['table']}.")
        return
    yield from _heading_faults([(("table", heading), heading) for heading in table], "table")
    if len(table) <= MOST_HEADINGS and len(columns) <= MOST_HEADINGS:
        for heading, row in table.items():
            for fault in _row_faults(row, len(columns)):
                yield Problem(("table", heading), fault)


def _heading_faults(headings: list[tuple[Path, str]], key: str) -> Iterator[Problem]:
    if len(headings) > MOST_HEADINGS:
        yield Problem((key,), f"this has {len(headings)} headings, and the most is {MOST_HEADINGS}. Join some.")
        return
    runs: list[Run] = []
    for path, heading in headings:
        try:
            runs.append(_run(heading))
        except Misread as error:
            yield Problem(path, str(error))
    if len(runs) == len(headings):  # or one that could not be read would be reported again as a gap
        for place, fault in breaks_in(runs):
            path, heading = headings[place]
            yield Problem(path, f"at {heading}, {fault}" if key == "columns" else fault)


def _row_faults(row: object, width: int) -> Iterator[str]:
    if not isinstance(row, str | list | tuple):
        yield 'a row is a list of results, or one text such as "- wounded killed".'
        return
    cells = _cells(row)
    if width and len(cells) != width:
        sizes = f"{counted(len(cells), 'result')} for {counted(width, 'column')}"
        yield f"this has {sizes}. Give one for each, with - for no effect."
    for cell in dict.fromkeys(cells[:MOST_HEADINGS]):
        if _harm(cell) is None:
            yield f"{quoted(cell)} is not a result. {suggestion(cell, Harm)}"
