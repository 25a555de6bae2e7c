"""The tables that a game's players brought, as lines of text."""

from collections.abc import Iterator
from typing import Any

from reports.card import Code, Line, Small, Strong
from rules.lookup import read_run
from rules.model import Frozen

_NO_EFFECT = "none"


def own_tables(tables: Frozen) -> Iterator[Line]:
    """Lists each table, or column of one, that came from the players' own file."""
    data = tables.model_dump(mode="json", by_alias=True, exclude_none=True, exclude_defaults=True)
    in_full = tables.model_dump(mode="json", by_alias=True)
    if yours := data.get("yours"):
        yield Strong("This game uses your own tables, in place of any figures above")
        for name in dict.fromkeys(yours):
            part = _part(data, name)
            if part is None:  # the file gave it its usual value
                part = _part(in_full, name)
            label = f"• {name.replace('_', ' ')}"
            if isinstance(part, dict) and part.keys() == {"roll", "columns", "table"}:
                yield f"{label}, on {part['roll']}:"
                yield from _two_way(part["columns"], part["table"])
            else:
                yield f"{label}: {_spelt(part)}"


def _part(data: dict[str, Any], name: str) -> Any:
    table, _, column = name.partition(" ")
    return data.get(table, {}).get(column) if column else data.get(table)


def _two_way(columns: list[str], table: dict[str, list[str]]) -> Iterator[Line]:
    """Draws a two-way table narrowly enough for a phone, with a letter for each result and then their key."""
    results = sorted({result for row in table.values() for result in row} - {_NO_EFFECT})
    marks = {result: result[:1].upper() for result in results}
    if len(set(marks.values())) < len(marks):
        marks = {result: result for result in results}
    rows = [["roll", *columns]]
    rows += [[roll, *(marks.get(result, "-") for result in table[roll])] for roll in sorted(table, key=read_run)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield Code("|".join(cell.center(width) for cell, width in zip(row, widths, strict=True)))
    yield Small(", ".join([*(f"{mark} {result}" for result, mark in marks.items() if mark != result), "- no effect"]))


def _spelt(part: Any) -> str:
    if isinstance(part, dict):
        return ", ".join(f"{key.replace('_', ' ')} {_spelt(value)}" for key, value in part.items())
    if isinstance(part, list):
        return "; ".join(_spelt(item) for item in part)
    return str(part)
