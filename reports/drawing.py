"""What all pictures share."""

from functools import cache

from PIL import ImageFont

INK = "#1B1B1F"
PAPER = "#F4F1EA"


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own, so that a picture is the same on every host."""
    return ImageFont.load_default(size)
