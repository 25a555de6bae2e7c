"""Finding room for words on a board, so that none is cropped, or hidden under a token or another label."""

from cachetools import cached
from PIL import Image, ImageDraw

from reports.pictures import art
from reports.pictures.geometry import Box, Point, box_around, overlap
from reports.pictures.lettering import words, wrapped

_STEPS = sorted(
    ((across, down) for across in range(-8, 9) for down in range(-8, 9)),
    key=lambda step: (step[0] ** 2 * 1.5 + step[1] ** 2, -step[1], step[0]),
)
"""Places to try, nearest first, and of equals below before above."""


class Labels:
    def __init__(self, image: Image.Image, step: float) -> None:
        self._image = image
        self._step = step
        self.taken: list[Box] = []
        """Where no label may go."""
        self.written: list[tuple[str, Box]] = []

    def put(
        self, text: str, sprite: Image.Image, near: Point, *, reach: int, avoiding: list[Box] | None = None
    ) -> bool:
        """Stamps a label as near a point as there is room, within `reach` steps. Says whether there was any."""
        around = box_around(near, sprite.width + 2 * reach * self._step, sprite.height + 2 * reach * self._step)
        obstacles = [box for box in (*self.taken, *(avoiding or ())) if overlap(box, around)]
        for across, down in _STEPS:
            if max(abs(across), abs(down)) > reach:
                continue
            centre = (near[0] + across * self._step, near[1] + down * self._step)
            box = box_around(centre, sprite.width, sprite.height * 0.8)
            if self._is_inside(box) and not any(overlap(box, obstacle) for obstacle in obstacles):
                art.stamp(self._image, sprite, centre)
                self.taken.append(box)
                self.written.append((text, box))
                return True
        return False

    def _is_inside(self, box: Box) -> bool:
        return box[0] >= 0 and box[1] >= 0 and box[2] <= self._image.width and box[3] <= self._image.height


@cached(art.byte_bounded(4))
def pill(text: str, size: int, colour: str, ground: str) -> Image.Image:
    """Writes a line on a dark lozenge."""
    written = words(text, size, colour)
    width, height = written.width + size // 2, round(size * 1.2)
    shape = Image.new("L", (3 * width, 3 * height))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, 3 * width - 1, 3 * height - 1), 3 * height // 2, 235)
    image = Image.new("RGB", (width, height), ground)
    art.stamp(image, written, (width / 2, height / 2))
    image.putalpha(shape.reduce(3))
    return image


@cached(art.byte_bounded(4))
def paragraph(text: str, size: int, width: int, colour: str, halo: str) -> Image.Image:
    """Writes centred lines no wider than `width`."""
    lines = [words(line, size, colour, halo) for line in wrapped(text, size, width)]
    spacing = round(size * 1.05)
    image = Image.new("RGBA", (max(line.width for line in lines), lines[0].height + spacing * (len(lines) - 1)))
    for index, line in enumerate(lines):
        image.alpha_composite(line, ((image.width - line.width) // 2, index * spacing))
    return image
