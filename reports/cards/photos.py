"""Photos on cards: an entry's own, the latest of a table, and those of a battle report."""

import textwrap
from collections.abc import Sequence

from referee.game.record import Game
from referee.photos.album import Photo
from reports.card import Card, File, Line, Small, Strong
from reports.registry import PRESENTATIONS

MOST_IN_A_REPORT = 8
"""A message takes ten files. The animation is one, and the text of a very long report another."""

_LONGEST_CAPTION = 200


def attach(card: Card, photo: Photo) -> None:
    if photo.data is None:
        card.lines.append(f"The photo of entry {photo.n} is not shown: my copy was deleted, or has been altered.")
    else:
        alt = _caption(photo) or f"A photo from {photo.by.name}"
        card.files.append(File(f"photo-{photo.n}.jpg", photo.data, alt))


def _caption(photo: Photo) -> str:
    lines = textwrap.wrap(photo.caption, _LONGEST_CAPTION)
    return f"{lines[0]}…" if len(lines) > 1 else photo.caption


def _credit(game: Game, photo: Photo, caption: str) -> Line:
    when = f"{PRESENTATIONS[game.game].turn_word} {photo.round}" if photo.round else "before the start"
    return "From ", photo.by, f", {when} (entry {photo.n})", f": {caption}" if caption else "."


def table_card(game: Game, photo: Photo) -> Card:
    """Shows the latest photo of a real table."""
    lines = [Strong(f"{game.scenario_name}: the latest photo"), _credit(game, photo, photo.caption)]
    card = Card(lines, PRESENTATIONS[game.game].colour)
    attach(card, photo)
    return card


def add_to_report(card: Card, game: Game, photos: Sequence[Photo], in_all: int) -> None:
    if not photos:
        return
    card.lines += ["", Strong("Photos" if len(photos) == in_all else f"Photos: {len(photos)} of the {in_all}")]
    for photo in photos:
        card.lines.append(_credit(game, photo, _caption(photo)))
        attach(card, photo)
    card.lines.append(Small("Each photo is also on its entry's card. I can show them only where I have Attach Files."))
