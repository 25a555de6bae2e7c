"""What all pictures share: one palette, Pillow's own font, tokens, and the frame with its coordinates.

A board is drawn in palette mode on a cached background, from cached sprites. That keeps smooth
edges, and still encodes in a fraction of the time and bytes of a full-colour picture.
"""

import io
import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

INK = "#1B1B1F"
PAPER = "#F4F1EA"
WHITE = "#FFFFFF"
GRID = "#D5D0C4"
WALL = "#4A4E5A"
DOOR = "#B07A3C"
GLASS = "#8FD3F4"
ACID = "#A6E22E"
BLOOD = "#C1121F"
GOLD = "#FFD23F"
LILAC = "#CDB4F0"
REACH = "#CFE8FF"
WATCHED = "#FFC9C2"
ROOM = "#E8D9B8"
SMOKE = "#A9A9A9"
FOG = "#BDBAB2"
SEATS = ("#D55E00", "#0072B2", "#007F5F", "#A23B8F", "#7A5C00", "#222222")
"""After Okabe and Ito's set for colour-blind readers, darkened to carry a white label."""

_COLOURS = (
    INK,
    PAPER,
    WHITE,
    GRID,
    WALL,
    DOOR,
    GLASS,
    ACID,
    BLOOD,
    GOLD,
    LILAC,
    REACH,
    WATCHED,
    ROOM,
    SMOKE,
    FOG,
    *SEATS,
)
_SHAPES = {
    "circle": (24, 0.0),
    "square": (4, 0.5),
    "diamond": (4, 0.0),
    "hexagon": (6, 0.5),
    "pentagon": (5, 0.0),
    "shield": (5, 0.5),
}
SHAPES = tuple(_SHAPES)
MARGIN = 34

Point = tuple[int, int]


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image | None = None


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own, so that a picture is the same on every host."""
    return ImageFont.load_default(size)


@cache
def _palette() -> Image.Image:
    """Each colour, and its blends with ink and with white for the edges of letters."""
    colours = [ImageColor.getrgb(colour) for colour in _COLOURS]
    blends = [
        tuple((a * share + b * (3 - share)) // 3 for a, b in zip(letter, colour, strict=True))
        for letter in (ImageColor.getrgb(INK), ImageColor.getrgb(WHITE))
        for colour in colours
        for share in (1, 2)
    ]
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in (*colours, *blends) for channel in colour])
    return image


def paletted(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def index(colour: str) -> int:
    return paletted(Image.new("RGB", (1, 1), colour)).tobytes()[0]


def blank(size: Point) -> Image.Image:
    image = Image.new("P", size, index(PAPER))
    image.putpalette(_palette().getpalette() or [])
    return image


def sprite(image: Image.Image) -> Sprite:
    return Sprite(paletted(image), image.getchannel("A").point(lambda alpha: 255 * (alpha > 127)).convert("1"))


def stamp(image: Image.Image, what: Sprite, centre: Point) -> None:
    image.paste(what.image, (centre[0] - what.image.width // 2, centre[1] - what.image.height // 2), what.mask)


@lru_cache(maxsize=2048)
def label(text: str, size: int, colour: str = INK, ground: str = PAPER) -> Sprite:
    left, top, right, bottom = map(int, font(size).getbbox(text, stroke_width=0.4))
    image = Image.new("RGB", (right - left + 4, bottom - top + 4), ground)
    ImageDraw.Draw(image).text((2 - left, 2 - top), text, colour, font(size), stroke_width=0.4)
    return Sprite(paletted(image))


@lru_cache(maxsize=2048)
def token(text: str, shape: str, colour: str, size: int, facing: float | None = None, *, ghost: bool = False) -> Sprite:
    """`facing` is in turns clockwise from north. A ghost is hollow."""
    scale, (corners, twist) = 3, _SHAPES[shape]
    middle = (size + 16) * scale // 2
    image = Image.new("RGBA", (2 * middle, 2 * middle), (27, 27, 31, 0))
    draw = ImageDraw.Draw(image)

    def at(turns: float, radius: float) -> tuple[float, float]:
        return middle + radius * math.sin(turns * math.tau), middle - radius * math.cos(turns * math.tau)

    radius = size * scale / 2 * {"square": 1.26, "diamond": 1.18}.get(shape, 1.0 if shape == "circle" else 1.08)
    if facing is not None:
        nose = [at(facing - 0.085, size * scale * 0.42), at(facing, middle), at(facing + 0.085, size * scale * 0.42)]
        draw.polygon(nose, INK)
    outline = [at((corner + twist) / corners, radius) for corner in range(corners)]
    draw.polygon(outline, WHITE if ghost else colour, colour if ghost else INK, 2 * scale)
    letters = font(int(size * scale * (0.78, 0.62, 0.46)[min(len(text), 3) - 1]))
    draw.text((middle, middle), text, colour if ghost else WHITE, letters, "mm", stroke_width=scale * 0.4)
    return sprite(image.reduce(scale))


def line(image: Image.Image, points: Sequence[Point], colour: str, width: int, *, arrow: bool = False) -> None:
    draw = ImageDraw.Draw(image)
    draw.line(points, index(colour), width, "curve")
    if arrow and len(points) > 1:
        (x0, y0), (x, y) = points[-2:]
        back = math.atan2(y0 - y, x0 - x)
        barbs = [(x + 4 * width * math.cos(back + turn), y + 4 * width * math.sin(back + turn)) for turn in (-0.5, 0.5)]
        draw.polygon([(x, y), *barbs], index(colour))


Key = tuple[str, str, str]
"""An entry of a legend: its swatch's colour, the letter on that, and its meaning."""


@lru_cache(maxsize=64)
def legend(keys: tuple[Key, ...], width: int) -> Image.Image:
    size = max(17, min(30, width // 32))
    image = Image.new("RGB", (width, 20 * size), PAPER)
    draw = ImageDraw.Draw(image)
    x, y = 10, 6
    for colour, letter, meaning in keys:
        needs = int(size * 2.2 + draw.textlength(meaning, font(size)))
        if x + needs > width:
            x, y = 10, y + size + 10
        draw.rectangle((x, y, x + size, y + size), colour, INK)
        draw.text(
            (x + size / 2 + 1, y + size / 2), letter, WHITE if colour in (WALL, *SEATS) else INK, font(size - 4), "mm"
        )
        draw.text((x + size * 1.3, y + size / 2), meaning, INK, font(size), "lm")
        x += needs
    return paletted(image.crop((0, 0, width, y + size + 10)))


def framed(
    board: Image.Image, columns: Iterable[tuple[int, str]], rows: Iterable[tuple[int, str]], keys: tuple[Key, ...]
) -> Image.Image:
    """With coordinates on all four edges, and a legend below."""
    width, height = board.width + 2 * MARGIN, board.height + 2 * MARGIN
    key = legend(keys, width)
    image = blank((width, height + key.height))
    image.paste(board, (MARGIN, MARGIN))
    image.paste(key, (0, height))
    for x, text in columns:
        for y in (MARGIN // 2, height - MARGIN // 2):
            stamp(image, label(text, 24 if len(text) == 1 else 19), (x + MARGIN, y))
    for y, text in rows:
        for x in (MARGIN // 2, width - MARGIN // 2):
            stamp(image, label(text, 24), (x, y + MARGIN))
    return image


def png(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG", compress_level=6)
    return output.getvalue()
