"""Drawing a map's land: its ground, the river, who holds what, and the roads."""

import cmath
import math
from collections.abc import Iterable

from cachetools import cached
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

from reports.pictures import art, strokes
from reports.pictures.campaign.curves import Curve, unit, wandering, xy
from reports.pictures.campaign.geography import Geography
from reports.pictures.campaign.layout import PLOT
from reports.pictures.campaign.style import MapStyle
from reports.pictures.geometry import box_around, overlap

_WATER, _BANK = "#86B9D2", "#47799A"
_TILE = 360
_TINT, _EDGE_TINT = 50, 112
_COMPASS = 104
_GRID = 150


def stroke(image: Image.Image, curves: Iterable[Curve], colour: str, width: float) -> None:
    strokes.curves(image, [[xy(point) for point in curve] for curve in curves], colour, width)


@cached(art.byte_bounded(12))
def land(geography: Geography, style: MapStyle, holders: tuple[int | None, ...]) -> Image.Image:
    """Draws all that lies under the areas' drawings. It is shared, so draw only on a copy."""
    image = _ground(geography, style).copy()
    for side, look in enumerate(style.looks):
        held = [district for district, holder in zip(geography.districts, holders, strict=True) if holder == side]
        _tint(image, held, look.colour)
    stroke(image, [geography.river], _BANK, 64)
    stroke(image, [geography.river], _WATER, 58)
    _borders(image, geography, style, holders)
    stroke(image, geography.roads.values(), style.ink, 19)
    stroke(image, geography.roads.values(), style.road, 13)
    _furnish(image, geography, style)
    return image


@cached(art.byte_bounded(12))
def _ground(geography: Geography, style: MapStyle) -> Image.Image:
    """Lays each district's streets or fields at an angle of its own, as if they had grown up round it."""
    image = Image.new("RGB", geography.size, style.paper)
    tile = Image.new("RGB", (_TILE, _TILE), style.paper)
    art.stamp(tile, art.sprite(f"campaign/{style.ground}", _TILE), (_TILE / 2, _TILE / 2))
    for area, district in enumerate(geography.districts):
        left, top = int(min(p.real for p in district)), int(min(p.imag for p in district))
        size = (int(max(p.real for p in district)) - left + 1, int(max(p.imag for p in district)) - top + 1)
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).polygon([xy(point - complex(left, top)) for point in district], 255)
        image.paste(_tiled(tile, size, area * 37 % 90 + 8), (left, top), mask)
    stroke(image, geography.borders.values(), style.paper, 10)
    if style.contours:
        _survey(image, geography, style.contours)
    return image


def _tiled(tile: Image.Image, size: tuple[int, int], degrees: int) -> Image.Image:
    side = math.ceil(math.hypot(*size))
    sheet = Image.new("RGB", (side, side))
    for x in range(0, side, tile.width):
        for y in range(0, side, tile.height):
            sheet.paste(tile, (x, y))
    turn = cmath.rect(1, math.radians(degrees))
    shift = complex(side, side) / 2 - turn * complex(*size) / 2
    matrix = (turn.real, -turn.imag, shift.real, turn.imag, turn.real, shift.imag)
    return sheet.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)


def _survey(image: Image.Image, geography: Geography, colour: str) -> None:
    """Draws contours round the hills and the woods, and a grid."""
    rings = []
    for area, centre in zip(geography.areas, geography.centres, strict=True):
        for radius in {"hill": range(80, 230, 24), "woods": range(110, 190, 36)}.get(area.scenery, ()):
            rings.append(wandering((centre + cmath.rect(radius, n * math.tau / 90) for n in range(91)), radius / 14))
    stroke(image, rings, colour, 2)
    draw = ImageDraw.Draw(image, "RGBA")
    for line in range(_GRID // 2, max(image.size), _GRID):
        draw.line((line, 0, line, image.height), "#33506A48", 2)
        draw.line((0, line, image.width, line), "#33506A48", 2)


def _tint(image: Image.Image, districts: Iterable[Curve], colour: str) -> None:
    """Washes a side's territory, more deeply along its edge, as an atlas does."""
    mask = _mask(image.size, districts, 255)
    inland = mask.reduce(4).filter(ImageFilter.GaussianBlur(3)).resize(image.size, Image.Resampling.BILINEAR)
    depth = inland.point(lambda level: _TINT if level > 240 else _EDGE_TINT)
    channels = ImageColor.getrgb(colour)
    brightened = tuple(255 * channel // max(channels) for channel in channels)  # or blue on buff paper comes out grey
    image.paste(brightened, mask=ImageChops.darker(mask, depth))


def shade(image: Image.Image, districts: Iterable[Curve]) -> None:
    """Darkens some districts, so that the others stand out."""
    image.paste(art.INK, mask=_mask(image.size, districts, 84))


def _mask(size: tuple[int, int], districts: Iterable[Curve], opacity: int) -> Image.Image:
    mask = Image.new("L", size)
    for district in districts:
        ImageDraw.Draw(mask).polygon([xy(point) for point in district], opacity)
    return mask


def _borders(image: Image.Image, geography: Geography, style: MapStyle, holders: tuple[int | None, ...]) -> None:
    """Dots the districts' borders. Where a side's ground ends it has a line, and a black one marks the front."""
    lines: list[list[Curve]] = [[] for _ in style.looks]
    front = []
    for (a, b), border in geography.borders.items():
        if holders[a] == holders[b]:
            strokes.curves(image, [[xy(point)] for point in border[::2]], style.ink, 4)
            continue
        contested = None not in (holders[a], holders[b])
        if contested:
            front.append(border)
        for own, other in ((a, b), (b, a)):
            if (side := holders[own]) is not None:
                back = 7 * unit(geography.centres[own] - geography.centres[other]) if contested else 0
                lines[side].append(tuple(point + back for point in border))
    stroke(image, front, art.WHITE, 26)
    for look, own_lines in zip(style.looks, lines, strict=True):
        stroke(image, own_lines, look.colour, 7)
    stroke(image, front, art.INK, 6)


def _furnish(image: Image.Image, geography: Geography, style: MapStyle) -> None:
    """Adds a ruled margin, and a compass if the edge has room for one."""
    width, height = image.size
    roads = [point for road in (*geography.roads.values(), geography.river) for point in road[::4]]
    plots = [box_around(xy(centre), *xy(PLOT)) for centre in geography.centres]
    for spot in (complex(x, y) for y in (84, height - 84) for x in (width - 84, 84, width / 2)):
        clear = not any(overlap(box_around(xy(spot), _COMPASS, _COMPASS), plot) for plot in plots)
        if clear and all(abs(point - spot) > _COMPASS * 0.7 for point in roads):
            art.stamp(image, art.sprite("campaign/compass", _COMPASS, style.ink), xy(spot))
            break
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, width - 1, height - 1), outline=style.paper, width=14)
    draw.rectangle((7, 7, width - 8, height - 8), outline=style.ink, width=8)
    for along in range(15, max(width, height), 120):
        for x in (9, width - 13):
            draw.rectangle((x, min(along, height - 15), x + 3, min(along + 60, height - 15)), style.paper)
        for y in (9, height - 13):
            draw.rectangle((min(along, width - 15), y, min(along + 60, width - 15), y + 3), style.paper)
