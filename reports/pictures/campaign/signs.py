"""The things that stand on a map: counters, values and name plates."""

from collections.abc import Sequence
from functools import lru_cache

from cachetools import cached
from PIL import Image, ImageDraw

from reports.pictures import art
from reports.pictures.campaign.layout import PLOT
from reports.pictures.labels import paragraph, pill
from reports.pictures.lettering import readable, width_of, words, wrapped
from reports.pictures.scene import Look
from reports.pictures.tokens import plain_token
from rules.text.english import shortened

PLATE_HEIGHT = 78
_PLATE = "#FFFBEF"
_VALUE = 62
_NAME_WIDTH = round(PLOT.real) - _VALUE - 10
_MOST_LETTERS = 48
_SETTINGS = ((33, 2), (31, 2), (29, 2), (27, 2), (25, 2), (22, 3))
"""Sizes to try for a name, each with the lines that a plate has room for."""


@cached(art.byte_bounded(4))
def counter(number: int, men: int, look: Look, size: int) -> Image.Image:
    """Draws a force's token with its strength at its foot, all within a square. One with no men is hollow."""
    token = plain_token(str(number), look, round(size * 0.86), hollow=not men)
    left, top = (token.width - size) // 2 + round(size * 0.06), (token.height - size) // 2 + round(size * 0.07)
    image = token.crop((left, top, left + size, top + size))
    strength = pill(str(men), round(size * (0.38 if men < 10 else 0.3)), art.WHITE, art.INK)
    image.alpha_composite(strength, (size - strength.width, size - strength.height))
    return image


def value_mark(value: str, size: int = _VALUE, *, home: bool = False, wanted_by: Sequence[Look] = ()) -> Image.Image:
    """Draws a value on a coin, on a fort for a home, or on a star in the colour of each side whose goal it is."""
    if home or not wanted_by:
        image = art.sprite("campaign/home" if home else "campaign/value", size).copy()
    else:
        image = art.sprite("campaign/goal", size, wanted_by[0].colour).copy()
        right_half = art.sprite("campaign/goal", size, wanted_by[-1].colour).crop((size // 2, 0, size, size))
        image.paste(right_half, (size // 2, 0))
    number = words(value, size // 2, art.INK, weight="Black")
    image.alpha_composite(number, ((size - number.width) // 2, (size - number.height) // 2 + (size // 12) * home))
    return image


@lru_cache(maxsize=256)
def lettered(name: str) -> tuple[str, int]:
    """Gives as much of a name as a plate has room for, and the size to write it at."""
    text = shortened(readable(name), _MOST_LETTERS)
    for size, most in _SETTINGS:
        lines = wrapped(text, size, _NAME_WIDTH)
        if len(lines) <= most and all(width_of(word, size) <= _NAME_WIDTH for word in text.split()):
            return text, size
    shown = text
    while len(wrapped(shown, size, _NAME_WIDTH)) > most:
        text = text[:-1].rstrip()
        shown = f"{text}…"
    return shown, size


@cached(art.byte_bounded(4))
def plate(name: str, edge: str, *, lit: bool = False) -> Image.Image:
    """Writes an area's name on a plate, with room at its left for the value."""
    text, size = lettered(name)
    ground = art.GOLD if lit else _PLATE
    written = paragraph(text, size, _NAME_WIDTH, art.INK, ground)
    width, height = min(round(PLOT.real), written.width + _VALUE + 6), min(PLATE_HEIGHT, max(48, written.height))
    finer = Image.new("RGBA", (3 * width, 3 * height))
    box = (3 * _VALUE // 2, 0, finer.width - 1, finer.height - 1)
    ImageDraw.Draw(finer).rounded_rectangle(box, 27, ground, edge, 10)
    image = finer.reduce(3)
    image.alpha_composite(written, (width - written.width - 4, (height - written.height) // 2))
    return image
