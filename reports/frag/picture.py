"""Frag's board as a picture, and as text."""

from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

from reports.card import Grid, Illustration
from reports.pictures import drawing as d
from reports.pictures.squares import CELL, Window, box, centre, finished, text_board
from rules.frag.board import routes
from rules.frag.board.level import ACID, DECKS, DOOR, ONE_WAY, RESPAWNS, TELEPORTERS, WALL, WINDOW, Level
from rules.frag.board.state import View
from rules.grids.cells import Cell, name

_FILLS = {
    WALL: d.WALL,
    WINDOW: d.GLASS,
    ACID: d.ACID,
    "W": d.GOLD,
    "G": d.GOLD,
    **dict.fromkeys((DOOR, *ONE_WAY), d.DOOR),
    **dict.fromkeys(TELEPORTERS, d.LILAC),
}
_KEYS: tuple[d.Key, ...] = (
    (d.DOOR, "", "door"),
    (d.DOOR, ">", "one way"),
    (d.GLASS, "", "window"),
    (d.ACID, "~", "acid"),
    (d.GOLD, "W", "weapon"),
    (d.GOLD, "G", "gadget"),
    (d.LILAC, "a", "teleporter"),
    (d.PAPER, "o", "respawn"),
    (d.BLOOD, "", "Health, blood"),
    (d.WHITE, "w", "dropped"),
    (d.WALL, "9", "reserve"),
)
_TEXT_KEYS = {
    "+": "door",
    "=": "window",
    "~~": "acid",
    "W": "weapon",
    "G": "gadget",
    "o": "respawn",
    "w": "dropped",
    "*": "blood",
    **dict.fromkeys(ONE_WAY, "one way"),
    **dict.fromkeys(TELEPORTERS, "teleporter"),
}
_PRIVATE_KEYS: tuple[d.Key, ...] = ((d.REACH, "", "you can reach"), (d.WATCHED, "/", "a camper sees"))


@lru_cache(maxsize=16)
def _background(level: Level) -> Image.Image:
    image = Image.new("RGB", (level.width * CELL, level.height * CELL), d.PAPER)
    draw = ImageDraw.Draw(image)
    for cell, mark in level.at.items():
        x, y = centre(cell)
        draw.rectangle(box(cell), _FILLS.get(mark, d.PAPER), None if mark == WALL else d.GRID)
        if mark == WINDOW:
            draw.rectangle(box(cell), None, d.WALL, 7)
        elif mark in ONE_WAY:
            dx, dy = ONE_WAY[mark]
            tail = [(x - 10 * dx + side * dy, y - 10 * dy + side * dx) for side in (-13, 13)]
            draw.polygon([(x + 14 * dx, y + 14 * dy), *tail], d.WHITE)
        elif mark in RESPAWNS:
            draw.ellipse(box(cell, 11), None, d.SMOKE, 3)
        elif mark in (ACID, *DECKS, *TELEPORTERS):
            draw.text((x, y), mark, d.INK, d.font(28), "mm")
    return d.paletted(image)


def _colour(view: View, who: str) -> str:
    team = view.fighter(who).team
    if team:
        return d.SEATS["AB".index(team)]
    return d.SEATS[int(who) - 1]


def _shade(image: Image.Image, view: View) -> None:
    """Marks the squares that the viewer can reach, and those in which a camper would see him."""
    fighter = view.fighter(view.viewer or "")
    level = view.level
    reach: set[Cell] = set()
    if fighter is view.mover and fighter.alive:
        costs = routes.safe_routes(view, fighter, view.squares[fighter.id]).cost
        reach = {square for square, cost in costs.items() if cost // routes.STEP <= fighter.points}
    danger = view.danger(fighter)
    draw = ImageDraw.Draw(image)
    for square in reach | danger:
        left, top, right, bottom = edges = box(square, 1)
        colour = d.index(d.REACH if square in reach else d.WATCHED)
        draw.rectangle(edges, None if level.at[square] in _FILLS else colour, colour, 4)
        if square in danger:  # a mark as well as a colour, and one that shows on top of the reach
            draw.line((left + 6, bottom - 6, right - 6, top + 6), d.index(d.BLOOD), 3)


def picture(view: View, window: Window) -> Image.Image:
    """Draws the board, with the last move and its shots."""
    image = _background(view.level).copy()
    draw = ImageDraw.Draw(image)
    if view.viewer:
        _shade(image, view)
    for remains in view.remains:
        if remains.square and remains.blood:
            draw.ellipse(box(remains.square, 9), d.index(d.BLOOD))
        if remains.square and remains.weapons:
            d.stamp(image, d.label("w", 24, d.INK, d.WHITE), centre(remains.square))
    for a, b in pairwise(view.trace):
        if view.level.far_end.get(a) != b:
            d.line(image, [centre(a), centre(b)], _colour(view, view.tracer), 6)
    for a, b in view.shots:
        d.line(image, [centre(a), centre(b)], d.BLOOD, 3)
    for who, square in view.squares.items():
        fighter = view.fighter(who)
        x, y = centre(square)
        d.stamp(image, d.token(who, d.SHAPES[int(who) - 1], _colour(view, who), CELL - 4), (x, y))
        for pip in range(fighter.profile.health):
            left = x - 5 * fighter.profile.health + 10 * pip
            fill = d.BLOOD if pip < fighter.health else d.WHITE
            draw.rectangle(
                (left, y + 11, left + 10, y + 19), d.index(fill), d.index(d.WHITE if pip < fighter.health else d.INK)
            )
        if fighter is not view.mover and fighter.has_reserve:
            corner = min(x + 17, image.width - 10), max(y - 17, 8)
            d.stamp(image, d.label(str(fighter.points), 17, d.WHITE, d.WALL), corner)
    return finished(image, window, _KEYS + (_PRIVATE_KEYS if view.viewer else ()))


def _text(view: View, window: Window) -> Grid:
    standing = {square: who for who, square in view.squares.items()}
    fallen = {r.square: "w " if r.weapons else "* " for r in view.remains if r.weapons or r.blood}

    def show(cell: Cell) -> tuple[str, str | None]:
        if cell in standing:
            return f"@{standing[cell]}", _colour(view, standing[cell])
        if cell in fallen:
            return fallen[cell], d.BLOOD
        mark = view.level.at[cell]
        if mark in RESPAWNS:
            return "o ", None
        text = mark * 2 if mark in (WALL, ACID) else f"{mark} "
        return text, _FILLS.get(mark)

    return text_board(window, show).keyed({f"@{who}": view.fighter(who).name for who in view.squares} | _TEXT_KEYS)


def illustrate(view: View, around: str | None = None) -> Illustration:
    """Prepares the picture, its text form and its description, centred on a square or a fighter if one is named."""
    middle = None
    if around:
        cells = view.level.read_all(around)
        middle = cells[0] if cells else view.squares.get(view.called(around).id)
    window = Window.of(view.level, middle)
    places = [
        f"{view.fighter(who).name} ({who}) at {name(square)}, Health {view.fighter(who).health}"
        for who, square in view.squares.items()
    ]
    return Illustration(
        lambda: picture(view, window), f"The Frag board. {'; '.join(places)}.", lambda: _text(view, window)
    )
