"""The tables that a game's players brought, as lines of text."""

from collections.abc import Iterator
from typing import Any

from reports.card import Line, Strong
from rules.model import Frozen


def own_tables(tables: Frozen) -> Iterator[Line]:
    """Lists each table, or column of one, that came from the players' own file."""
    data = tables.model_dump(mode="json", by_alias=True, exclude_none=True, exclude_defaults=True)
    if yours := data.get("yours"):
        yield Strong("This game uses your own tables, in place of any figures above")
        for name in yours:
            table, _, column = name.partition(" ")
            part = data[table].get(column) if column else data[table]
            yield f"• {name.replace('_', ' ')}: {_spelt(part)}"


def _spelt(part: Any) -> str:
    if isinstance(part, dict):
        return ", ".join(f"{key.replace('_', ' ')} {_spelt(value)}" for key, value in part.items())
    if isinstance(part, list):
        return "; ".join(_spelt(item) for item in part)
    return str(part)
