"""A whole game as an animation, with the fog lifted."""

import io
import math
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from referee.game.record import Game
from referee.journal import replay
from referee.journal.entry import Entry
from reports.pictures import frame, renderer
from reports.pictures.cropping import whole_map
from reports.pictures.scene import Focus, Scene
from reports.presentation import Scenery
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import headlines
from rules.events import Event
from rules.protocol import ALL_SEEING, Position

_MOST_FRAMES = 60
_LARGEST = 8 * 2**20
_CAPTION_LINES = 3
_LOOKING_MS = 1200
_MS_A_LETTER = 35
"""About 300 words a minute."""
_LONGEST_MS = 6000


class Moment(NamedTuple):
    view: Position
    events: list[Event]
    """All that happened since the moment before."""


def animation(game: Game, entries: Sequence[Entry]) -> bytes | None:
    """Makes a GIF of a game that has pictures, leaving out frames until it fits. Raises `Diverged` as a replay does."""
    scenery = PRESENTATIONS[game.game].scenery
    if scenery is None:
        return None
    every = moments(game, scenery, entries)
    most = _MOST_FRAMES
    while every:
        shown = _thinned(every, most)
        scenes = [scenery.scene(moment.view, Focus(whole=True)) for moment in shown]
        data = _gif(scenes, [caption(game, moment.events) for moment in shown])
        if len(data) <= _LARGEST or most == 1:
            return data
        most //= 2
    return None


def moments(game: Game, scenery: Scenery, entries: Sequence[Entry]) -> list[Moment]:
    """Gives a moment for each time that the board changed."""
    undone = _undone(entries)
    found: list[Moment] = []
    events: list[Event] = []
    shown = None
    for n, state, happened in replay.frames(game.rules, ((entry.body, entry.secret) for entry in entries)):
        if n in undone:
            continue
        events += happened
        view = game.rules.view(state, ALL_SEEING)
        pieces = scenery.pieces(view), view.result
        if pieces != shown:
            found.append(Moment(view, events))
            shown, events = pieces, []
    return found


def _undone(entries: Sequence[Entry]) -> set[int]:
    """Gives every entry from one that was taken back up to its undo, since those between show what it did too."""
    undone: set[int] = set()
    for entry in entries:
        if voids := entry.body["action"].get("voids"):
            undone.update(range(voids[0], entry.n))
    return undone


def _thinned(every: Sequence[Moment], most: int) -> list[Moment]:
    """Joins runs of moments, until there are no more than `most`."""
    length = math.ceil(len(every) / most)
    runs = [every[first : first + length] for first in range(0, len(every), length)]
    return [Moment(run[-1].view, [event for moment in run for event in moment.events]) for run in runs]


def caption(game: Game, events: Sequence[Event]) -> str:
    """Tells the most telling of some events: the hits, or else the attacks, or else the moves, or else all."""
    strikes = PRESENTATIONS[game.game].strikes
    attacks = [event for event in events if any(strike.by for strike in strikes(event))]
    hits = [event for event in attacks if any(strike.hit for strike in strikes(event))]
    moves = [event for event in events if "move" in game.rules.verbs_behind(event)]
    lines = [line for event in hits or attacks or moves or events for line in headlines([event])[:1]]
    text = " ".join(f"{line.strip().rstrip('.:')}." for line in lines)
    return "".join(character for character in text if unicodedata.category(character) != "So")  # no emoji


def _gif(scenes: Sequence[Scene], captions: Sequence[str]) -> bytes:
    grid = renderer.grid_for(scenes[0], whole_map(scenes[0]))
    width = renderer.width_for(grid)
    strips = [frame.strip(scene.turn, scene.goal, scene.sides, width) for scene in scenes]
    tallest = max(strip.height for strip in strips)
    frames: list[Image.Image] = []
    palette = None
    for scene, strip, text in reversed(list(zip(scenes, strips, captions, strict=True))):
        parts = (
            frame.padded(strip, tallest),
            renderer.board(scene, grid, width),
            frame.caption(text, width, _CAPTION_LINES),
        )
        picture = renderer.stack(*parts)
        # One palette, so that a frame stores only what changed. The last frame has the most on it.
        palette = palette or renderer.palette_for(picture)
        frames.insert(0, picture.quantize(palette=palette, dither=Image.Dither.NONE))
    pauses = [min(_LONGEST_MS, _LOOKING_MS + _MS_A_LETTER * len(text)) for text in captions[:-1]] + [_LONGEST_MS]
    output = io.BytesIO()
    frames[0].save(output, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0, optimize=False)
    return output.getvalue()
