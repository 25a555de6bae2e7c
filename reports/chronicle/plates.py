"""The chronicle's pictures, and fitting as many as will go into the bytes and the time allowed."""

import base64
import io
import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from markupsafe import escape
from PIL import Image

from referee.photos.album import Photo
from reports.card import Board, CampaignMap
from reports.pictures import boards

_SIZES = ((1400, 80), (1100, 65), (900, 50), (720, 40))
"""The longest side and the quality to try, the best first."""
_LEAST_SHARE = 40_000
"""Bytes. It is better to leave a picture out than to make them all too coarse to read."""
_MARKUP = 200
"""Bytes for a picture's tags."""


class Rank(IntEnum):
    """What is kept when not everything can be, the most important first."""

    LATEST_MAP = 0
    STORY = 1
    MAP = 2
    TABLE = 3
    BOARD = 4


@dataclass
class Plate:
    """A place for a picture. It stays empty unless `develop` finds room for it."""

    subject: Board | CampaignMap | Photo
    rank: Rank
    caption: str = ""
    alt: str = ""
    """A board or a map gets its own as it is drawn."""
    uri: str = ""
    size: tuple[int, int] = (0, 0)


def develop(plates: Sequence[Plate], room: int, until: float) -> int:
    """Fills in plates until `room` bytes are spent or the monotonic clock reaches `until`. Gives how many it left out.

    Within a rank the later ones come first.
    """
    waiting = [plate for rank in Rank for plate in reversed(plates) if plate.rank is rank]
    left_out = 0
    for done, plate in enumerate(waiting):
        if time.monotonic() >= until or room < _LEAST_SHARE:
            return left_out + len(waiting) - done
        drawn = _drawn(plate)
        if drawn is None:
            continue
        image, alt = drawn
        uri, size = _encoded(image, max(_LEAST_SHARE, room // (len(waiting) - done)))
        cost = len(uri) + len(escape(alt + plate.caption).encode()) + _MARKUP
        if cost > room:
            left_out += 1
        else:
            plate.uri, plate.size, plate.alt = uri, size, alt
            room -= cost
    return left_out


def _drawn(plate: Plate) -> tuple[Image.Image, str] | None:
    """Gives a plate's picture and its alt text, unless its game has no pictures or its photo has been deleted."""
    if isinstance(plate.subject, Photo):
        data, alt = plate.subject.data, plate.alt
    elif file := boards.as_picture(plate.subject):
        data, alt = file.data, file.alt or plate.caption
    else:
        return None
    return (Image.open(io.BytesIO(data)).convert("RGB"), alt) if data else None


def _encoded(image: Image.Image, share: int) -> tuple[str, tuple[int, int]]:
    """Gives the best data URI that is within `share` bytes, or else the smallest, and its size in pixels."""
    for longest, quality in _SIZES:
        image.thumbnail((longest, longest))
        output = io.BytesIO()
        image.save(output, "WEBP", quality=quality, method=2)
        uri = f"data:image/webp;base64,{base64.b64encode(output.getvalue()).decode()}"
        if len(uri) <= share:
            break
    return uri, image.size
