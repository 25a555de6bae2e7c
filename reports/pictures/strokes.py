"""Smooth lines, dotted paths and washes of colour. Pillow draws only hard edges, so these work on masks."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from reports.pictures import art
from reports.pictures.geometry import Grid, Point
from rules.grids.cells import Cell

_PIECE = 72
"""A line is drawn in short pieces, as a mask for the whole of a long diagonal would be nearly all empty."""
_FINER = 3


def towards(a: Point, b: Point, distance: float) -> Point:
    """Gives the point some way from `a` in the direction of `b`."""
    share = distance / (math.dist(a, b) or 1)
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def line(image: Image.Image, a: Point, b: Point, colour: str, width: float, dash: float | None = None) -> None:
    length = math.dist(a, b)
    piece = dash or _PIECE
    step = 1.8 * dash if dash else _PIECE - 1
    for index in range(math.ceil(length / step)):
        _piece(image, towards(a, b, index * step), towards(a, b, min(length, index * step + piece)), colour, width)


def _piece(image: Image.Image, a: Point, b: Point, colour: str, width: float) -> None:
    left, top = int(min(a[0], b[0]) - width), int(min(a[1], b[1]) - width)
    size = (int(abs(a[0] - b[0]) + 2 * width) + 2, int(abs(a[1] - b[1]) + 2 * width) + 2)
    mask = Image.new("L", (size[0] * _FINER, size[1] * _FINER))
    ends = [((x - left) * _FINER, (y - top) * _FINER) for x, y in (a, b)]
    ImageDraw.Draw(mask).line(ends, 255, max(1, round(width * _FINER)))
    image.paste(colour, (left, top, left + size[0], top + size[1]), mask.reduce(_FINER))


def curves(image: Image.Image, paths: Sequence[Sequence[Point]], colour: str, width: float) -> None:
    """Draws lines with round ends through points that are close together."""
    for path in filter(None, paths):
        across, down = zip(*path, strict=True)
        left, top = int(min(across) - width), int(min(down) - width)
        size = (int(max(across) + width) - left, int(max(down) + width) - top)
        mask = Image.new("L", (2 * size[0], 2 * size[1]))
        draw, points = ImageDraw.Draw(mask), [(2 * (x - left), 2 * (y - top)) for x, y in path]
        draw.line(points, 255, round(2 * width))
        for point in points:  # Pillow's own joints leave cracks
            draw.circle(point, width - 1, 255)
        image.paste(colour, (left, top), mask.reduce(2))


def arrowhead(image: Image.Image, start: Point, tip: Point, colour: str, size: int) -> None:
    bearing = math.degrees(math.atan2(tip[0] - start[0], start[1] - tip[1]))
    turned = round(bearing / 5) * 5 % 360  # few enough angles for the cache to hold
    art.stamp(image, art.sprite("markers/arrow", size, colour, turned), towards(tip, start, size * 0.4))


def dots(image: Image.Image, points: Sequence[Point], colour: str, size: int, gap: float) -> None:
    """Marks a path with evenly spaced dots."""
    dot = art.sprite("markers/step", size, colour)
    along = 0.0
    for a, b in pairwise(points):
        length = math.dist(a, b)
        while along <= length:
            art.stamp(image, dot, towards(a, b, along))
            along += gap
        along -= length


def wash(image: Image.Image, grid: Grid, cells: Collection[Cell], colour: str, opacity: int, edge: int = 0) -> None:
    """Tints some cells, and with `edge` outlines them all as one area."""
    outlines = {cell: grid.outline(cell) for cell in cells if grid.window.holds(cell)}
    if not outlines:
        return
    mask = Image.new("L", image.size)
    draw = ImageDraw.Draw(mask)
    for corners in outlines.values():
        draw.polygon(corners, opacity)
    for cell, corners in outlines.items() if edge else ():
        for side, other in enumerate(grid.neighbours(cell)):
            if other not in cells:
                draw.line((corners[side], corners[(side + 1) % len(corners)]), 230, edge)
    if box := mask.getbbox():
        image.paste(colour, box, mask.crop(box))
