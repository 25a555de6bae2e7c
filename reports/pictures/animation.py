"""A whole game as an animation, with the fog lifted."""

import io
import math
from collections.abc import Sequence
from typing import Any

from referee.game.record import Game
from referee.journal import replay
from referee.journal.entry import Entry
from reports.card import Illustration
from reports.pictures import drawing
from reports.registry import PRESENTATIONS
from rules.protocol import ALL_SEEING

_MOST_FRAMES = 60
_LARGEST = 8 * 2**20
_LARGEST_FRAME = (1200, 1200)
_FRAME_MS = 900
_LAST_FRAME_MS = 4000


def animation(game: Game, entries: Sequence[Entry]) -> bytes | None:
    """Makes a GIF of a game that has pictures, leaving out frames until it fits. Raises `Diverged` as a replay does."""
    presentation = PRESENTATIONS[game.game]
    views = _views(game, entries)
    most = _MOST_FRAMES
    while views:
        every = math.ceil(len(views) / most)
        boards = [presentation.illustrate(view, presentation.whole_board) for view in [*views[:-1:every], views[-1]]]
        if not all(boards):
            break
        data = _gif([board for board in boards if board])
        if len(data) <= _LARGEST or most == 1:
            return data
        most //= 2
    return None


def _views(game: Game, entries: Sequence[Entry]) -> list[Any]:
    """Gives a view for each time that the board changed."""
    rules = game.rules
    undone = _undone(entries)
    views = []
    shown = None
    for frame in replay.frames(rules, ((entry.body, entry.secret) for entry in entries)):
        view = rules.view(frame.state, ALL_SEEING)
        layout = rules.layout(view)
        if frame.n not in undone and layout != shown:
            views.append(view)
            shown = layout
    return views


def _undone(entries: Sequence[Entry]) -> set[int]:
    """Gives every entry from one that was taken back up to its undo, since those between show what it did too."""
    undone: set[int] = set()
    for entry in entries:
        if voids := entry.body["action"].get("voids"):
            undone.update(range(voids[0], entry.n))
    return undone


def _gif(boards: Sequence[Illustration]) -> bytes:
    pictures = []
    for board in boards:
        pictures.append(board.picture())
        pictures[-1].thumbnail(_LARGEST_FRAME)
    size = max(picture.width for picture in pictures), max(picture.height for picture in pictures)
    frames = []
    while pictures:
        frames.append(drawing.blank(size))
        frames[-1].paste(pictures.pop(0))
    pauses = [_FRAME_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
    output = io.BytesIO()
    frames[0].save(output, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0, optimize=False)
    return output.getvalue()
