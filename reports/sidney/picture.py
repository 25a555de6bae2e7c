"""Sidney Street's board as a picture, and as text. Occupied upper floors are drawn below the street."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from reports.card import Grid, Illustration
from reports.pictures import drawing as d
from reports.pictures.squares import CELL, Window, box, centre, finished, text_board
from rules.grids.cells import Cell
from rules.refusal import Misread
from rules.sidney.board.actions import read_move
from rules.sidney.board.state import View
from rules.sidney.board.street import (
    CLUTTER,
    DOOR,
    EXIT,
    FACINGS,
    LOW_WALL,
    STAIRS,
    WALL,
    WINDOW,
    Spot,
    Street,
    spot_name,
)
from rules.sidney.forces import Class
from rules.sidney.state import FULL_SMOKE, Figure
from rules.text.names import letters, runs

_FILLS = {WALL: d.WALL, DOOR: d.DOOR, WINDOW: d.GLASS, EXIT: d.ACID}
_LOOKS = {
    Class.ANARCHISTS: ("circle", d.SEATS[0]),
    Class.POLICE: ("square", d.SEATS[1]),
    Class.SOLDIERS: ("hexagon", d.SEATS[2]),
}
_KEYS: tuple[d.Key, ...] = (
    *((colour, "", kind.value) for kind, (_, colour) in _LOOKS.items()),
    (d.DOOR, "", "door"),
    (d.GLASS, "", "window"),
    (d.ROOM, "S", "stairs"),
    (d.SMOKE, "", "low wall"),
    (d.PAPER, "%", "light cover"),
    (d.ACID, "E", "exit"),
    (d.GOLD, "1", "markers"),
    (d.WHITE, "B", "bomb"),
    (d.WHITE, "+", "sniper"),
    (d.WHITE, "", "hollow: upstairs"),
    (d.WATCHED, "", "on fire"),
    (d.INK, "", "arrow: hit"),
)
_CAPTION = 34
_GAP = 16


@lru_cache(maxsize=32)
def _background(street: Street, burning: frozenset[str], *, upstairs: bool = False) -> Image.Image:
    image = Image.new("RGB", (street.width * CELL, street.height * CELL), d.PAPER)
    draw = ImageDraw.Draw(image)
    for cell, drawn in street.at.items():
        mark = WINDOW if upstairs and drawn == DOOR else drawn
        building = street.building_at.get(cell)
        floor = d.ROOM if building else d.PAPER
        if building in burning:
            floor = d.WATCHED
        fill = d.BLOOD if mark == WALL and building in burning else _FILLS.get(mark, floor)
        draw.rectangle(box(cell), fill, None if mark == WALL else d.GRID)
        if mark == LOW_WALL:
            draw.rectangle(box(cell, 5), d.SMOKE)
        elif mark in (STAIRS, CLUTTER, EXIT):
            draw.text(centre(cell), mark, d.DOOR if mark == CLUTTER else d.INK, d.font(28), "mm", stroke_width=0.5)
    return d.paletted(image)


def _ascii(name: str) -> str:
    return name.encode("ascii", "replace").decode()[:18]


def _nose(image: Image.Image, at: d.Point, facing: str) -> None:
    """Draws a figure's facing. It is bigger than a token's own, and edged in white to show against a wall."""
    dx, dy = FACINGS[facing]
    angle = math.atan2(dy, dx)
    corners = ((-0.62, 18), (0, 32 if dx and dy else 29), (0.62, 18))
    points = [(at[0] + far * math.cos(angle + turn), at[1] + far * math.sin(angle + turn)) for turn, far in corners]
    ImageDraw.Draw(image).polygon(points, d.index(d.INK), d.index(d.WHITE))


def _figure(image: Image.Image, view: View, figure: Figure, at: d.Point) -> None:
    unit = view.unit(figure.id)
    d.stamp(image, d.token(figure.id, *_LOOKS[unit.kind], CELL - 6), at)
    if unit.markers:
        d.stamp(image, d.label(str(int(unit.markers)), 15, d.INK, d.GOLD), (at[0] + 14, at[1] + 14))
    if figure.specialist:
        d.stamp(
            image,
            d.label("B" if figure.bomb else "+", 14 if figure.bomb else 20, d.INK, d.WHITE),
            (at[0] - 14, at[1] + 14),
        )


def _figures(image: Image.Image, view: View, figures: list[Figure], origin: d.Point = (0, 0)) -> None:
    """Draws figures, with the street's corner at `origin`. Noses go on last, so that no neighbour hides one."""
    points = [(origin[0] + x, origin[1] + y) for x, y in (centre(view.spots[f.id][:2]) for f in figures)]
    for figure, at in zip(figures, points, strict=True):
        _figure(image, view, figure, at)
    for figure, at in zip(figures, points, strict=True):
        _nose(image, at, view.facings[figure.id])


def _floor_plan(view: View, ground: Image.Image, building: str, floor: int, figures: list[Figure]) -> Image.Image:
    cells = view.street.area(view.street.buildings[building].area)
    (left, top), (right, bottom) = cells[0], cells[-1]
    plan = ground.crop((*box((left, top))[:2], (right + 1) * CELL, (bottom + 1) * CELL))
    image = d.blank((max(plan.width + 44, 270), plan.height + 2 * _CAPTION + 10))
    image.paste(plan, (34, 2 * _CAPTION - 4))
    image.paste(d.label(f"{_ascii(building)}, floor {floor}", 24).image, (34, 6))
    for x in range(left, right + 1):
        d.stamp(image, d.label(letters(x).upper(), 19), (34 + centre((x - left, 0))[0], _CAPTION + 14))
    for y in range(top, bottom + 1):
        d.stamp(image, d.label(str(y + 1), 19), (14, 2 * _CAPTION - 4 + centre((0, y - top))[1]))
    _figures(image, view, figures, (34 - left * CELL, 2 * _CAPTION - 4 - top * CELL))
    return image


def _below(street: Image.Image, plans: list[Image.Image]) -> Image.Image:
    """Lays out the floor plans in rows under the street."""
    places, x, y, bottom = [], 0, street.height, street.height
    for plan in plans:
        if x and x + plan.width > street.width:
            x, y = 0, bottom
        places.append((x, y))
        x, bottom = x + plan.width + _GAP, max(bottom, y + plan.height)
    image = d.blank((max([street.width, *(plan.width for plan in plans)]), bottom))
    for part, place in zip([street, *plans], [(0, 0), *places], strict=True):
        image.paste(part, place)
    return image


def _floors(view: View) -> dict[tuple[str, int], list[Figure]]:
    """Gives the figures on each upper floor that has any."""
    floors: dict[tuple[str, int], list[Figure]] = {}
    for figure in view.all_standing():
        if figure.building and figure.floor > 1:
            floors.setdefault((figure.building, figure.floor), []).append(figure)
    return dict(sorted(floors.items()))


def _label_shift(street: Street, cells: list[Cell]) -> int:
    """Gives how far down to move a building's name. With no middle row, it goes on the far side from the stairs."""
    twice_the_middle = cells[0][1] + cells[-1][1]
    if twice_the_middle % 2 == 0:
        return 0
    stairs_low = any(street.at[cell] == STAIRS and 2 * cell[1] > twice_the_middle for cell in cells)
    return -CELL // 2 if stairs_low else CELL // 2


def picture(view: View, window: Window) -> Image.Image:
    """Draws the street, and below it each occupied upper floor."""
    street = view.street
    image = _background(street, view.burning).copy()
    for place, square in view.scenario.places.items():
        x, y = centre(view.scenario.spots(square, place)[0][:2])
        d.stamp(image, d.label(_ascii(place), 17, d.WALL), (x, y - 20 if y > CELL else y))
    for building in street.buildings.values():
        cells = street.area(building.area)
        (x0, y0), (x1, y1) = centre(cells[0]), centre(cells[-1])
        fire = view.fire_in(building.name)
        caption = [_ascii(building.name)]
        if fire:
            caption.append(f"smoke {fire.smoke} of {FULL_SMOKE}")
        for line, text in enumerate(caption):
            middle = (x0 + x1) // 2, (y0 + y1) // 2 + 24 * line + _label_shift(street, cells)
            d.stamp(image, d.label(text, 20, d.INK, d.WATCHED if fire else d.ROOM), middle)
    for a, b, hit in sorted(view.shots, key=lambda shot: shot[2]):
        d.line(image, [centre(a[:2]), centre(b[:2])], d.INK if hit else d.DOOR, 5 if hit else 2, arrow=hit)
    below = [figure for figure in view.all_standing() if figure.floor == 1]
    covered = {view.spots[figure.id][:2] for figure in below}
    for figure in (figure for figures in _floors(view).values() for figure in figures):
        if (cell := view.spots[figure.id][:2]) not in covered:
            covered.add(cell)
            d.stamp(image, d.token(figure.id, *_LOOKS[view.unit(figure.id).kind], CELL - 10, ghost=True), centre(cell))
    _figures(image, view, below)
    ground = _background(street, view.burning, upstairs=True)
    shown = {street.building_at.get((x, y)) for x in window.columns for y in window.rows}
    plans = [_floor_plan(view, ground, *key, figures) for key, figures in _floors(view).items() if key[0] in shown]
    return _below(finished(image, window, _KEYS), plans)


_TEXT_KEYS = {
    "+": "door",
    "=": "window",
    "S": "stairs",
    "--": "low wall",
    "%": "light cover",
    "E": "exit",
    "^^": "on fire",
}


def _text(view: View, window: Window) -> Grid:
    standing = {view.spots[f.id]: (f.id, _LOOKS[unit.kind][1]) for unit in view.units for f in unit.standing}

    def show(cell: Cell) -> tuple[str, str | None]:
        spot: Spot = (*cell, 1)
        if spot in standing:
            return standing[spot][0][-2:], standing[spot][1]
        mark = view.street.at[cell]
        if view.fire_in(view.street.building(spot)) and mark not in _FILLS:
            return "^^", d.WATCHED
        text = mark * 2 if mark in (WALL, LOW_WALL) else f"{mark} "
        return text, _FILLS.get(mark)

    upstairs = [f"{f.id} {spot_name(view.spots[f.id])}" for figures in _floors(view).values() for f in figures]
    everyone = [figure.id for figure in view.all_standing()]
    facing = [f"{way} {who}" for way in FACINGS if (who := runs(f for f in everyone if view.facings[f] == way))]
    rows = [
        ((f"{title}: {'; '.join(items[i : i + 4])}", None),)
        for title, items in (("Upstairs", upstairs), ("Facing", facing))
        for i in range(0, len(items), 4)
    ]
    return Grid((*text_board(window, show).keyed(_TEXT_KEYS).rows, *rows))


def _middle(view: View, around: str) -> Cell:
    try:
        spots = view.spots_of(view.on_table(view.pick(around)))
    except Misread:
        place = read_move(view, (), around, None)
        if place.way:
            raise Misread("Name a unit, a square or a place to look around.") from None
        spots = set(view.street.inside(place.building, 1)) if place.building else {place.spot or (0, 0, 1)}
    return sum(spot[0] for spot in spots) // len(spots), sum(spot[1] for spot in spots) // len(spots)


def illustrate(view: View, around: str | None = None) -> Illustration:
    """Gives the board as a picture and as text, zoomed in if `around` names a unit, a square or a place."""
    window = Window.of(view.street, _middle(view, around) if around else None, 6)
    places = (
        f"{unit.name} at {' '.join(spot_name(view.spots[f.id]) for f in unit.standing)}"
        for unit in view.units
        if unit.standing
    )
    fires = "".join(f" {fire.building} is on fire." for fire in view.fires)
    return Illustration(
        lambda: picture(view, window), f"The street. {'; '.join(places)}.{fires}", lambda: _text(view, window)
    )
