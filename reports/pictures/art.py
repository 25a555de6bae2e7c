"""The SVG files in `art/`, as pixels. No user's text ever goes into one: `lettering.py` writes all words."""

import io
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import resvg_py
from cachetools import LRUCache, cached
from PIL import Image

from reports.pictures.geometry import Point

_FOLDER = Path(__file__).with_name("art")

INK = "#1D2026"
WHITE = "#FFFFFF"
PALE = "#B9C0CA"
GOLD = "#FFD84A"
RED = "#E01F26"


def byte_bounded(megabytes: int) -> LRUCache[object, Image.Image]:
    """Makes a cache of images. Pillow keeps four bytes for each pixel of a colour one."""
    return LRUCache(megabytes * 2**20, getsizeof=lambda image: 4 * image.width * image.height)


@dataclass(frozen=True)
class Theme:
    wall_thickness: float
    wall_edge: str
    grid: str
    place_names: str
    place_names_halo: str


@cache
def theme(name: str) -> Theme:
    return Theme(**tomllib.loads((_FOLDER / name / "theme.toml").read_text(encoding="utf-8")))


@cache
def variants(theme_name: str, kind: str) -> list[str]:
    """Gives the names of a theme's drawings of one kind, such as `clutter-1` and `clutter-2`."""
    return sorted(f"{theme_name}/{path.stem}" for path in (_FOLDER / theme_name).glob(f"{kind}-*.svg"))


@cached(byte_bounded(16))
def sprite(name: str, size: int, colour: str = INK, turned: int = 0) -> Image.Image:
    """Draws a file at a size, turned clockwise by some degrees. `colour` is its `currentColor`."""
    source = (_FOLDER / f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", colour)
    drawn = resvg_py.svg_to_bytes(svg_string=source, width=size, height=size, skip_system_fonts=True)
    image = Image.open(io.BytesIO(drawn)).convert("RGBA")
    return image.rotate(-turned, Image.Resampling.BICUBIC) if turned else image


def stamp(image: Image.Image, what: Image.Image, centre: Point) -> None:
    """Lays a sprite on an opaque image."""
    image.paste(what, (round(centre[0] - what.width / 2), round(centre[1] - what.height / 2)), what)
