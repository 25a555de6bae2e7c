"""Drawing an uploaded picture under a grid."""

import hashlib
import io

from cachetools import cached
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageStat

from reports.pictures import art
from reports.pictures.geometry import Grid
from reports.pictures.lettering import words
from reports.pictures.scene import Terrain
from rules.grids.cells import name

_PAPER = "#D9D4C5"
_COLOUR = 0.7
_LEAST_FADE, _MOST_FADE = 0.25, 0.62
_BUSIEST = 55
"""The mean strength of edges, in a thumbnail, at which a picture is faded most."""
_THUMBNAIL = (128, 96)
_NAMED_EVERY = 4
_SMALLEST_NAMED = 32


def backdrop(picture: bytes | None, terrain: Terrain, grid: Grid) -> Image.Image:
    """Gives the part of a picture that is under a grid's window, or with None bare paper, and rules it in squares."""
    if picture is None:
        image = Image.new("RGB", grid.pixels, _PAPER)
    else:
        whole = _quietened(picture)
        (columns, rows), width, height = grid.window, terrain.width, terrain.height
        left, right = (whole.width * x / width for x in (columns.start, columns.stop))
        top, bottom = (whole.height * y / height for y in (rows.start, rows.stop))
        image = whole.resize(grid.pixels, Image.Resampling.BILINEAR, (left, top, right, bottom))
    _rule(image, grid)
    _name_squares(image, grid)
    return image


@cached(art.byte_bounded(24), key=lambda picture: hashlib.sha256(picture).digest())
def _quietened(picture: bytes) -> Image.Image:
    """Dulls and fades a picture, the more the busier it is, so that the grid and the tokens stand out."""
    with Image.open(io.BytesIO(picture), formats=["JPEG"]) as opened:
        dulled = ImageEnhance.Color(opened.convert("RGB")).enhance(_COLOUR)
    edges = dulled.resize(_THUMBNAIL, Image.Resampling.BOX).convert("L").filter(ImageFilter.FIND_EDGES)
    fade = max(_LEAST_FADE, _MOST_FADE * min(1, ImageStat.Stat(edges).mean[0] / _BUSIEST))
    return Image.blend(dulled, Image.new("RGB", dulled.size, _PAPER), fade)


def _rule(image: Image.Image, grid: Grid) -> None:
    """Draws each line dark with a pale edge, so that it shows on any ground."""
    dark = max(1, round(grid.size / 16))
    for colour, width, opacity in ((art.WHITE, dark + 2, 70), (art.INK, dark, 150)):
        mask = Image.new("L", image.size)
        draw = ImageDraw.Draw(mask)
        for x in range(0, image.width + 1, grid.size):
            draw.line((x, 0, x, image.height), opacity, width)
        for y in range(0, image.height + 1, grid.size):
            draw.line((0, y, image.width, y), opacity, width)
        image.paste(colour, (0, 0, *image.size), mask)


def _name_squares(image: Image.Image, grid: Grid) -> None:
    """Names some squares, since a picture has no walls to lead the eye from the margin."""
    if grid.size < _SMALLEST_NAMED:
        return
    for x in grid.window.columns:
        for y in grid.window.rows:
            if x % _NAMED_EVERY == y % _NAMED_EVERY == _NAMED_EVERY // 2:
                label = words(name((x, y)), round(grid.size * 0.42), "#3A3F48", "#F2EFE6", "Medium")
                art.stamp(image, label, grid.centre((x, y)))
