"""Words in pictures. The font is Roboto, from a dependency, so that a picture is the same on every host."""

import unicodedata
from functools import lru_cache
from importlib.resources import files

from anyascii import anyascii
from cachetools import cached
from PIL import Image, ImageDraw, ImageFont

from reports.pictures.art import byte_bounded

_NO_SUCH_CHARACTER = "\U0010ffff"


@lru_cache(maxsize=64)
def font(size: int, weight: str = "Bold") -> ImageFont.FreeTypeFont:
    # The basic layout engine, since the other depends on which libraries a host has.
    path = files("font_roboto") / "files" / f"Roboto-{weight}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


def _shape(character: str) -> bytes:
    image = Image.new("L", (40, 40))
    ImageDraw.Draw(image).text((4, 4), character, 255, font(24))
    return image.tobytes()


@lru_cache(maxsize=4096)
def _is_in_the_font(character: str) -> bool:
    return character == " " or _shape(character) != _shape(_NO_SUCH_CHARACTER)


def readable(text: str) -> str:
    """Gives `text` with whatever the font lacks spelt in Latin letters: it has Latin, Greek and Cyrillic."""
    characters = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(character if _is_in_the_font(character) else anyascii(character) for character in characters)


def width_of(text: str, size: int, weight: str = "Bold") -> float:
    return font(size, weight).getlength(readable(text))


@cached(byte_bounded(8))
def words(text: str, size: int, colour: str, halo: str | None = None, weight: str = "Bold") -> Image.Image:
    """Writes a line as a sprite. Its height depends only on the size, so that lines sit level."""
    stroke = max(2, size // 9) if halo else 0
    image = Image.new("RGBA", (round(width_of(text, size, weight)) + 2 * stroke + 4, round(size * 1.3) + 2 * stroke))
    image.paste(halo or colour, (0, 0, *image.size))
    image.putalpha(0)  # so that the edges of letters fade to their own colour, and not to black
    middle = (image.width / 2, image.height / 2)
    ImageDraw.Draw(image).text(
        middle, readable(text), colour, font(size, weight), "mm", stroke_width=stroke, stroke_fill=halo
    )
    return image


def wrapped(text: str, size: int, width: float, weight: str = "Bold") -> list[str]:
    """Breaks text between words into lines no wider than `width`. A longer word is broken too."""
    lines = [""]
    for word in readable(text).split():
        longer = f"{lines[-1]} {word}".strip()
        if width_of(longer, size, weight) <= width:
            lines[-1] = longer
            continue
        if lines[-1]:
            lines.append("")
        for letter in word:
            if width_of(lines[-1] + letter, size, weight) > width:
                lines.append("")
            lines[-1] += letter
    return lines
