"""Naming squares and hexes, and reading a map drawn in characters."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.names import letter_index, letters

Cell = tuple[int, int]
"""Column and row, from 0 at the top left."""

LARGEST_MAP = 100
CELL = re.compile(r"([a-z]{1,2})\s?([0-9]{1,3})", re.IGNORECASE | re.ASCII)


def name(cell: Cell) -> str:
    return f"{letters(cell[0]).upper()}{cell[1] + 1}"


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
        found = CELL.fullmatch(typed.strip())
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
