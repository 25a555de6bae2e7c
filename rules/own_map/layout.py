"""An uploaded map's grid, and where the figures stand on it. Everyone may know all of it."""

import re
from collections.abc import Iterator
from decimal import Decimal

from rules.grids.cells import CELL, Cell, name, respelt
from rules.grids.traces import Traces
from rules.model import Frozen
from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.names import letter_index
from rules.text.numbers import distance

FEWEST_SQUARES, MOST_SQUARES = 4, 50
_FINEST, _COARSEST = Decimal("0.1"), Decimal(100)


class Spot(Frozen):
    side: str
    cell: Cell


class Turn(Frozen):
    """The turn in which something was last done, as its picture shows it."""

    round: int = 0
    sides: tuple[str, ...] = ()
    traces: Traces = Traces()
    fell: tuple[str, ...] = ()


class OwnMap(Frozen):
    entry: int
    """The entry that keeps its picture."""
    columns: int
    rows: int
    scale: Decimal
    """A square's side, in the game's unit of range."""
    standing: dict[str, Spot] = {}
    """By id, each figure who is in play and has been set down."""
    fallen: dict[str, Spot] = {}
    turn: Turn = Turn()

    @property
    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.rows) for x in range(self.columns))

    def cell_of(self, figure: str) -> Cell:
        return self.standing[figure].cell

    def square(self, typed: str) -> Cell:
        """Reads a square such as `K7`, and refuses one that is off the map."""
        if found := CELL.fullmatch(respelt(typed) or typed.strip()):
            x, y = letter_index(found[1]), int(found[2]) - 1
            if x < self.columns and 0 <= y < self.rows:
                return x, y
        last = name((self.columns - 1, self.rows - 1))
        raise Misread(f"{quoted(typed)} is not on the map, which runs from A1 to {last}.")


def read_squares(typed: str) -> tuple[int, int | None]:
    """Reads `24x18` as columns and rows, or `24` as only columns."""
    found = re.fullmatch(r"\s*([0-9]{1,4})(?:\s*(?:[x×*,]|by)\s*([0-9]{1,4}))?\s*", typed, re.IGNORECASE)
    if not found or not all(FEWEST_SQUARES <= int(count) <= MOST_SQUARES for count in found.groups() if count):
        raise Misread(
            f"squares: is how many across and down, each from {FEWEST_SQUARES} to {MOST_SQUARES}, such as 24x18. "
            f"It cannot be {quoted(typed)}."
        )
    return int(found[1]), int(found[2]) if found[2] else None


def read_scale(typed: str) -> Decimal:
    """Reads the side of a square, such as `2in`."""
    try:
        scale = distance(typed)
    except Misread:
        scale = Decimal(0)
    if not _FINEST <= scale <= _COARSEST:
        raise Misread(
            f"scale: is the side of one square in inches, from {_FINEST} to {_COARSEST}, such as 2in. "
            f"It cannot be {quoted(typed)}."
        )
    return scale
