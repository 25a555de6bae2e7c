"""Pictures and text boards of a square grid."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from reports.card import Grid
from reports.pictures.drawing import Key, Point, framed
from rules.grids.cells import Cell, Drawing
from rules.text.names import letters

CELL = 40
_ZOOM = 4


class Window(NamedTuple):
    columns: range
    rows: range

    @classmethod
    def of(cls, drawing: Drawing, around: Cell | None, reach: int = _ZOOM) -> "Window":
        def span(size: int, middle: int) -> range:
            first = max(0, min(middle - reach, size - 2 * reach - 1))
            return range(first, min(size, first + 2 * reach + 1))

        if around is None:
            return cls(range(drawing.width), range(drawing.height))
        return cls(span(drawing.width, around[0]), span(drawing.height, around[1]))


def centre(cell: Cell) -> Point:
    return cell[0] * CELL + CELL // 2, cell[1] * CELL + CELL // 2


def box(cell: Cell, inset: int = 0) -> tuple[int, int, int, int]:
    x, y = cell[0] * CELL, cell[1] * CELL
    return x + inset, y + inset, x + CELL - 1 - inset, y + CELL - 1 - inset


def finished(board: Image.Image, window: Window, keys: tuple[Key, ...]) -> Image.Image:
    columns, rows = window
    part = board.crop((columns.start * CELL, rows.start * CELL, columns.stop * CELL, rows.stop * CELL))
    across = [(centre((x - columns.start, 0))[0], letters(x).upper()) for x in columns]
    return framed(part, across, [(centre((0, y - rows.start))[1], str(y + 1)) for y in rows], keys)


def text_board(window: Window, show: Callable[[Cell], tuple[str, str | None]]) -> Grid:
    """`show` gives a cell's two characters, and their colour."""
    heading = "   " + "".join(f"{letters(x).upper():<2}" for x in window.columns)
    rows = [((f"{y + 1:>2} ", None), *(show((x, y)) for x in window.columns)) for y in window.rows]
    return Grid((((heading, None),), *rows))
