"""The faces of a d6, drawn to be read at the size of a letter."""

import io
from functools import cache

from PIL import Image, ImageDraw

from reports.pictures import art

_PIPS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}
"""By their places on a telephone's keypad."""
FACES = tuple(_PIPS)
_SIZE = 128
_FINER = 3


@cache
def die_picture(face: int) -> bytes:
    """Draws one face as a PNG. Its outline lets it show on a light theme too."""
    size = _SIZE * _FINER
    image = Image.new("RGBA", (size, size))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((6, 6, size - 7, size - 7), size // 5, art.WHITE, art.INK, size // 24)
    for place in _PIPS[face]:
        row, column = divmod(int(place) - 1, 3)
        draw.circle(((0.26 + 0.24 * column) * size, (0.26 + 0.24 * row) * size), 0.1 * size, art.INK)
    output = io.BytesIO()
    image.reduce(_FINER).save(output, "PNG")
    return output.getvalue()
