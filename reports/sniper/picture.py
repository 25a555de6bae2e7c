"""Sniper!'s board as one viewer knows it, as a picture and as text."""

from functools import lru_cache

from PIL import Image, ImageDraw

from reports.card import Grid, Illustration
from reports.pictures import drawing as d
from reports.pictures.squares import Window
from rules.grids import hexes
from rules.grids.cells import Cell, name
from rules.sniper.board.actions import places
from rules.sniper.board.state import View
from rules.sniper.board.town import DOOR, RUBBLE, WALL, WINDOW, Town
from rules.sniper.forces import Side
from rules.sniper.men import Man
from rules.text.names import letters, match

_HALF = 19
_THIRD = 11
"""Pixels to the units of `hexes.centre`."""
_LEAST_COLUMNS = 15
_WIDE = 25
_FILLS = {WALL: d.WALL, DOOR: d.DOOR, WINDOW: d.GLASS}
_LOOKS = {Side.RED: ("circle", d.SEATS[0]), Side.BLUE: ("square", d.SEATS[1])}
_KEYS: tuple[d.Key, ...] = (
    (d.DOOR, "", "door"),
    (d.GLASS, "", "window"),
    (d.PAPER, "%", "rubble"),
    (d.GOLD, "", "objective"),
    (d.FOG, "", "unseen"),
    (d.WHITE, "?", "last seen"),
    (d.WHITE, "P", "prone"),
    (d.WHITE, "W", "watching"),
    (d.WATCHED, "+", "wounded"),
    (d.PAPER, "x", "down"),
)


def _centre(cell: Cell) -> d.Point:
    x, y = hexes.centre(cell)
    return (x + 1) * _HALF, (y + 2) * _THIRD


def _outline(middle: d.Point) -> list[d.Point]:
    return [(middle[0] + dx * _HALF, middle[1] + dy * _THIRD) for dx, dy in hexes.CORNERS]


@lru_cache(maxsize=16)
def _background(town: Town, objective: frozenset[Cell], ground: str) -> Image.Image:
    image = Image.new("RGB", ((2 * town.width + 1) * _HALF + 1, (3 * town.height + 1) * _THIRD + 1), d.PAPER)
    draw = ImageDraw.Draw(image)
    for cell, mark in town.at.items():
        x, y = _centre(cell)
        fill = d.ROOM if cell in objective and ground == d.PAPER else ground
        draw.polygon(_outline((x, y)), _FILLS.get(mark, fill), None if mark == WALL else d.GRID)
        if mark == RUBBLE:
            draw.text((x, y), mark, d.INK, d.font(24), "mm")
    for cell in objective:
        corners = _outline(_centre(cell))
        for side, other in enumerate(hexes.neighbours(cell)):
            if other not in objective:
                draw.line((corners[side], corners[(side + 1) % 6]), d.GOLD, 5)
    return d.paletted(image)


def _ground(view: View) -> Image.Image:
    lit, dark = (_background(view.town, view.scenario.objective_hexes, ground) for ground in (d.PAPER, d.FOG))
    if view.side is None or view.all_seeing or not view.scenario.fog:
        return lit.copy()
    mask = Image.new("1", lit.size)
    draw = ImageDraw.Draw(mask)
    for cell in {cell for man in view.able(view.side) for cell in view.town.in_view_of(view.hexes[man.id], man.prone)}:
        draw.polygon(_outline(_centre(cell)), 1)
    return Image.composite(lit, dark, mask)


def _man(image: Image.Image, view: View, man: Man, size: int) -> None:
    shape, colour = _LOOKS[view.side_of(man)]
    x, y = _centre(view.hexes[man.id])
    if not man.able:
        for lean in (-9, 9):
            d.line(image, [(x - lean, y - 9), (x + lean, y + 9)], colour, 5)
        return
    stale = man.id in view.last_seen
    facing = None if stale else (2 * list(hexes.FACINGS).index(view.facings[man.id]) + 1) / 12
    d.stamp(image, d.token(man.id, shape, colour, size, facing, ghost=stale), (x, y))
    applies = {"?": stale, "P": man.prone, "W": man.watching, "+": man.wounded}
    if marks := "".join(mark for mark in applies if applies[mark]):
        d.stamp(
            image,
            d.label(marks, size * 2 // 5, d.INK, d.WATCHED if man.wounded else d.WHITE),
            (x + size // 3, y + size // 2),
        )


def picture(view: View, window: Window) -> Image.Image:
    """Draws the ground, last turn's shots, the viewer's plots and the men."""
    image = _ground(view)
    for a, b, hit in view.shots:
        d.line(image, [_centre(a), _centre(b)], d.BLOOD if hit else d.WALL, 4 if hit else 2)
    for who, plot in view.plots.items():
        _, colour = _LOOKS[view.squad(who).side]
        trail = [view.hexes[who], *plot.route]
        d.line(image, [_centre(cell) for cell in trail], colour, 4, arrow=True)
        if plot.target:
            d.line(image, [_centre(trail[-1]), _centre(view.hexes[plot.target])], d.INK, 3, arrow=True)
    columns, rows = window
    folded = len(columns) > _WIDE and bool(view.hexes)
    size = 40 if len(columns) > _LEAST_COLUMNS + 4 and not folded else 35  # a wide picture is shown smaller
    for man in sorted(view.men(view.hexes), key=lambda man: (man.able, man.id not in view.last_seen, man.id)):
        _man(image, view, man, size)
    sides = tuple(
        (colour, "", view.side_names[side].encode("ascii", "replace").decode()) for side, (_, colour) in _LOOKS.items()
    )
    if not folded:
        return _framed(image, window, (*sides, *_KEYS))
    # On a phone a whole street is too small to read, so its west half goes above its east half.
    half = len(columns) // 2 + 1
    west = _framed(image, Window(columns[:half], rows), ())
    east = _framed(image, Window(columns[-half:], rows), (*sides, *_KEYS))
    both = d.blank((west.width, west.height + east.height))
    both.paste(west)
    both.paste(east, (0, west.height))
    return both


def _framed(image: Image.Image, window: Window, keys: tuple[d.Key, ...]) -> Image.Image:
    columns, rows = window
    left, top = 2 * columns.start * _HALF, 3 * rows.start * _THIRD
    part = image.crop((left, top, (2 * columns.stop + 1) * _HALF + 1, (3 * rows.stop + 1) * _THIRD + 1))
    across = [(_centre((x, 0))[0] - left, letters(x).upper()) for x in columns]
    return d.framed(part, across, [(_centre((0, y))[1] - top, str(y + 1)) for y in rows], keys)


def _text(view: View, window: Window) -> Grid:
    men = {view.hexes[man.id]: man for man in sorted(view.men(view.hexes), key=lambda man: man.able)}

    def show(cell: Cell) -> tuple[str, str | None]:
        if man := men.get(cell):
            _, colour = _LOOKS[view.side_of(man)]
            if not man.able:
                return "x ", colour
            if man.id in view.last_seen:
                return f"{man.id[-1]}?", colour
            return man.id[-2:], colour
        mark = view.town.at[cell]
        if mark not in _FILLS and cell in view.scenario.objective_hexes:
            return "* ", d.GOLD
        return mark * 2 if mark == WALL else f"{mark} ", _FILLS.get(mark)

    heading = ("   " + "".join(f"{letters(x).upper():<2}" for x in window.columns), None)
    rows = [((f"{y + 1:>2} " + " " * (y % 2), None), *(show((x, y)) for x in window.columns)) for y in window.rows]
    keys = {"+": "door", "=": "window", "%": "rubble", "*": "objective", "x": "down"}
    return Grid(((heading,), *rows)).keyed(keys | {f"{man[-1]}?": "last seen" for man in sorted(view.last_seen)[:1]})


def _action(view: View) -> Window:
    """Frames the whole height, and the columns that hold the viewer's men, their plots and the enemies in sight."""
    cells = [view.hexes[man.id] for man in view.men(view.hexes) if man.able and man.id not in view.last_seen]
    cells += [cell for plot in view.plots.values() for cell in plot.route] + [
        cell for shot in view.shots for cell in shot[:2]
    ]
    if not (view.in_sight and cells):
        cells += view.scenario.objective_hexes
    left, right = min(x for x, _ in cells), max(x for x, _ in cells)
    reach = max(_LEAST_COLUMNS, right - left + 4) // 2
    return Window(Window.of(view.town, ((left + right) // 2, 0), reach).columns, range(view.town.height))


def _window(view: View, around: str | None) -> Window:
    if not around:
        return _action(view) if view.side or view.in_sight else Window.of(view.town, None)
    if cells := view.town.read_all(around):
        return Window.of(view.town, cells[0], 6)
    middle = match(around, [("all", None), *places(view).items(), *view.hexes.items()], "place")
    return Window.of(view.town, middle, 6)


def _alt_text(view: View) -> str:
    men = []
    for man in view.men(view.hexes):
        if man.able:
            at = "last seen at" if man.id in view.last_seen else "at"
            men.append(f"{man.id} {at} {name(view.hexes[man.id])}")
    return f"The town. {', '.join(men) or 'Nobody is in sight'}."


def illustrate(view: View, around: str | None = None) -> Illustration:
    """Shows the board around a hex, a place or a man, or else where the action is."""
    window = _window(view, around)
    return Illustration(lambda: picture(view, window), _alt_text(view), lambda: _text(view, window))
