"""A card's board as a picture or as text. Either is a job for a worker."""

from reports.card import Board, File, Grid
from reports.pictures.drawing import png
from reports.registry import PRESENTATIONS

_LONGEST_ALT = 1024


def as_picture(board: Board) -> File | None:
    """Draws a board, if its game has pictures."""
    drawn = PRESENTATIONS[board.game].illustrate(board.view, board.around)
    return File("board.png", png(drawn.picture()), drawn.alt[:_LONGEST_ALT]) if drawn else None


def as_text(board: Board) -> Grid | None:
    drawn = PRESENTATIONS[board.game].illustrate(board.view, board.around)
    return drawn.text() if drawn else None
