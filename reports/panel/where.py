"""Choosing where to go: a numbered pin, or any cell by its column and row."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from reports.panel.screen import Choice, Screen
from rules.grids.cells import Cell
from rules.text.names import letters

MOST_PINS = 9


class Pin(NamedTuple):
    label: str
    to: str
    """As an order names it."""
    cell: Cell
    about: str


class Destination(NamedTuple):
    to: str | None
    column: frozenset[Cell]
    """The cells of a column that has been picked, until one of them has."""


def choose(
    screen: Screen, pins: Sequence[Pin], cells: Mapping[str, Cell], describe: Callable[[str], Choice[str]]
) -> Destination:
    """Adds the menus of pins, columns and rows. `cells` are by their names, and `describe` labels one."""
    numbered = [Choice(f"📍{number} {pin.label}", pin.to, pin.about) for number, pin in enumerate(pins, 1)]
    place = screen.menu("place", "Go to", numbered, clears=("column", "cell"))
    columns = [Choice(letters(x).upper(), x) for x in sorted({x for x, _ in cells.values()})]
    column = screen.menu("column", "Or a column", columns, clears=("place", "cell"))
    in_column = sorted((cell[1], called) for called, cell in cells.items() if cell[0] == column)
    row = screen.menu("cell", "and a row", [describe(called) for _, called in in_column])
    to = place or row
    return Destination(to, frozenset(() if to else (cells[called] for _, called in in_column)))
