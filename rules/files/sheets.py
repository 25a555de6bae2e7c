"""How a game describes each kind of spreadsheet that it reads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from rules.files.coercion import spellings
from rules.text.names import fold

INCHES = r'\s*(?:["”″]|in|inch|inches)'
HOW_MANY = ("count", "number", "quantity", "qty")
HEAD_COUNT = ("figures", "men", "models", "minis", "miniatures", "figs", "size", "unit size", "strength", *HOW_MANY)
ARMS = ("armament", "arms", "armed with", "gun", "equipment", "loadout")


class Row(dict[str, str]):
    """Cells by their column."""

    def __init__(self, place: str, cells: Mapping[str, str]) -> None:
        super().__init__(cells)
        self.place = place
        """Where it is, such as `Line 3`."""


class Cell(str):
    """A cell's text that knows its place, for data that is not a list of rows."""

    __slots__ = ("place",)
    place: str

    def __new__(cls, place: str, text: str) -> Self:
        cell = super().__new__(cls, text)
        cell.place = place
        return cell


@dataclass(frozen=True)
class Sheet:
    """One kind of spreadsheet."""

    needs: tuple[str, ...]
    may_have: tuple[str, ...]
    build: Callable[[list[Row]], dict[str, Any]]
    """Turns its rows into the data that a TOML file would give."""
    template: Path | None = None
    """A CSV to start from. Its stem is what the kind is called."""
    other_headings: Mapping[str, str] = field(default_factory=dict)
    """More names for a column, each with the column that it means."""
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a column, the headings that stand for it in a sheet that lacks its own name."""
    suffixes: Mapping[str, str] = field(default_factory=dict)
    """For a column, the pattern of what people write after its number, such as an inch mark."""
    telltales: tuple[str, ...] = ()
    """Words in its cells that tell it from another kind with the same headings."""
    key_kind: type[Enum] | None = None
    """What its rows are grouped by, if the data has a list for each."""
    corner: str | None = None
    """For a two-way table, the pattern of its first cell. Its headings are its own, and come as its first row."""

    @cached_property
    def columns(self) -> dict[str, str]:
        """Gives each spelling of a column's name, folded, with the column that it means."""
        headings = {form: name for name in (*self.needs, *self.may_have) for form in _forms(name)}
        return headings | {fold(heading): name for heading, name in self.other_headings.items()}

    @cached_property
    def columns_by_synonym(self) -> dict[str, str]:
        return {form: name for name, words in self.synonyms.items() for word in words for form in _forms(word)}


def _forms(heading: str) -> list[str]:
    return [fold(form) for form in (f"{heading}s", heading.removesuffix("s"), *spellings(heading))]
