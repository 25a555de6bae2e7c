"""Naming squares and hexes, and reading a map drawn in characters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from rules.refusal import Misread, UnknownName
from rules.text.english import quoted
from rules.text.likeness import unstopped
from rules.text.names import letter_index, letters, match

Cell = tuple[int, int]
"""Column and row, from 0 at the top left."""

LARGEST_MAP = 100
CELL = re.compile(r"([a-z]{1,2})\s?([0-9]{1,3})", re.IGNORECASE | re.ASCII)
_COLUMN_FIRST = re.compile(r"\b(?P<column>[a-z]{1,2})[ ,.–-]?(?P<row>[0-9]{1,3})(?P<floor>/[1-9])?\b")
_ROW_FIRST = re.compile(r"\b(?P<row>[0-9]{1,3})[ ,.–-]?(?P<column>[a-z]{1,2})(?P<floor>/[1-9])?\b")
_BETWEEN_CELLS = " ,.>→=-–—"

T = TypeVar("T")


def name(cell: Cell) -> str:
    return f"{letters(cell[0]).upper()}{cell[1] + 1}"


def respelt(typed: str) -> str | None:
    """Spells `3E`, `E-3`, `E3-E4` or `E3 -> E4` as `read_all` reads them, or gives None if they are not cells.

    Such text may also be a name or a figure's id, and those come first.
    """
    text = re.sub(r"^to\s+", "", unstopped(unicodedata.normalize("NFKC", typed)).lower())
    text = re.sub(r"\b(?:to|then|and)\b", ">", text)
    for cell in (_COLUMN_FIRST, _ROW_FIRST):
        if not cell.sub("", text).strip(_BETWEEN_CELLS):
            cells = [f"{found['column']}{found['row']}{found['floor'] or ''}" for found in cell.finditer(text)]
            return " ".join(cells).upper() or None
    return None


def match_place(typed: str, places: Iterable[tuple[str, T]], cell: str) -> T:
    """Finds a place by its name. A refusal says that a `cell`, which is a square or a hex, would do too."""
    try:
        return match(typed, places, "place")
    except UnknownName as refusal:
        raise UnknownName(*refusal.spans, f" Or name a {cell} on the map, such as E3.") from None


class Drawing:
    """A map as rows of characters."""

    def __init__(self, text: str, known: Collection[str]) -> None:
        self.rows = [row for line in text.splitlines() if (row := line.strip())]
        if not self.rows:
            raise ValueError("the map is empty")
        self.height = len(self.rows)
        if max(self.height, *map(len, self.rows)) > LARGEST_MAP:
            raise ValueError(f"a map is at most {LARGEST_MAP} by {LARGEST_MAP}")
        self.width = Counter(map(len, self.rows)).most_common(1)[0][0]
        spelt = {mark.swapcase(): mark for mark in known} | {mark: mark for mark in known}
        self.at = {(x, y): spelt.get(mark, mark) for y, row in enumerate(self.rows) for x, mark in enumerate(row)}
        problems = [
            f"row {number} of the map has {len(row)} characters, and most have {self.width}"
            for number, row in enumerate(self.rows, 1)
            if len(row) != self.width
        ]
        strange = {mark: cell for cell, mark in reversed(self.at.items()) if mark not in known}
        for mark, cell in strange.items():
            what = quoted(mark) if mark.strip() and mark.isprintable() else "a blank"
            problems.append(f"{what} at {name(cell)} is not a map character; those are {' '.join(known)}")
        if problems:
            raise ValueError("\n".join(problems))
        self.marks = tuple("".join(spelt[mark] for mark in row) for row in self.rows)
        """The rows, with each character spelt as the game spells it."""

    def marked(self, marks: Collection[str]) -> Iterator[Cell]:
        return (cell for cell, mark in self.at.items() if mark in marks)

    def read(self, typed: str) -> Cell:
        found = CELL.fullmatch(respelt(typed) or typed.strip())
        if found and (cell := (letter_index(found[1]), int(found[2]) - 1)) in self.at:
            return cell
        raise Misread(
            f"{quoted(typed)} is not on the map, which runs from A1 to {name((self.width - 1, self.height - 1))}."
        )

    def area(self, text: str) -> list[Cell]:
        """Reads a scenario's rectangle, such as `C5-I9`."""
        try:
            (left, top), (right, bottom) = sorted(map(self.read, text.split("-")))
        except Misread as error:
            raise ValueError(str(error)) from None
        except ValueError:
            raise ValueError(f"an area is two corners, such as C5-I9, not {text!r}") from None
        return [(x, y) for x in range(left, right + 1) for y in range(min(top, bottom), max(top, bottom) + 1)]

    def read_all(self, typed: str) -> tuple[Cell, ...] | None:
        """Reads waypoints, or gives None if the text is something other than a list of cells."""
        if not re.fullmatch(rf"(?:{CELL.pattern}[\s,>→]*)+", typed.strip(), CELL.flags):
            return None
        return tuple(self.read(found[0]) for found in CELL.finditer(typed))
