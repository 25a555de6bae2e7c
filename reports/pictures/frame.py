"""What surrounds a board: the strip on top, the coordinates, the key and the locator."""

from collections.abc import Iterator, Sequence
from itertools import chain

from cachetools import cached
from PIL import Image, ImageDraw

from reports.pictures import art, pieces, strokes
from reports.pictures.cropping import Window
from reports.pictures.geometry import Grid
from reports.pictures.lettering import width_of, words, wrapped
from reports.pictures.scene import Look, Scene, Side, Terrain, Tile
from reports.pictures.structure import WALL_LIKE
from reports.pictures.tokens import floor_badge, plain_token
from rules.text.english import shortened
from rules.text.names import letters

MARGIN = 40
_EDGE = 18
_HEADING, _TEXT, _SMALL = 38, 30, 26
_ICON = 36
_MOST_HITS = 8
_LOCATOR = (190, 120)
_TILE_KEYS = {Tile.WEAPON: "weapon", Tile.GADGET: "gadget", Tile.EXIT: "exit", Tile.ACID: "acid"}
"""Each is also the name of its art."""


def _row(*parts: Image.Image, gap: int = 6, ground: str = art.INK) -> Image.Image:
    """Sets sprites side by side, on the frame's own colour."""
    image = Image.new(
        "RGB", (sum(part.width + gap for part in parts) - gap, max(part.height for part in parts)), ground
    )
    left = 0
    for part in parts:
        image.paste(part, (left, (image.height - part.height) // 2), part if part.mode == "RGBA" else None)
        left += part.width + gap
    return image


def _flowed(items: Sequence[Image.Image], width: int, gap: int) -> list[Image.Image]:
    """Sets items in as many rows as it takes."""
    rows: list[list[Image.Image]] = []
    room = 0
    for item in items:
        if item.width > room:
            rows.append([])
            room = width
        rows[-1].append(item)
        room -= item.width + gap
    return [_row(*row, gap=gap) for row in rows]


def _stacked(rows: Sequence[Image.Image], width: int, least_height: int = 0) -> Image.Image:
    height = max(least_height, sum(row.height + 4 for row in rows) + 12)
    image = Image.new("RGB", (width, height), art.INK)
    top = 10
    for row in rows:
        image.paste(row, (_EDGE, top))
        top += row.height + 4
    return image


def _side(side: Side, room: int) -> Image.Image:
    tokens = [plain_token(side.label, look, _ICON) for look in (side.look, *side.other_looks)]
    token = _row(*(each.crop((6, 6, each.width - 6, each.height - 6)) for each in tokens), gap=0)
    score = words(side.score, _TEXT, art.PALE, weight="Medium")
    you = " (you)" if side.is_viewer else ""
    name = side.name
    while len(name) > 3 and token.width + width_of(name + you, _TEXT) + score.width + 20 > room:
        name = shortened(name, len(name) - 1)
    return _row(token, words(name + you, _TEXT, art.GOLD if side.to_act else art.WHITE), score)


@cached(art.byte_bounded(8))
def strip(turn: str, goal: str, sides: tuple[Side, ...], width: int) -> Image.Image:
    """Draws the turn, the goal, and each side with its score. The side to act is in gold."""
    room = width - 2 * _EDGE
    heading = _flowed([_row(words(line, _HEADING, art.WHITE)) for line in wrapped(turn, _HEADING, room)], room, 0)
    aim = [_row(words(line, _SMALL, art.PALE, weight="Medium")) for line in wrapped(goal, _SMALL, room - 8, "Medium")]
    rows = [*_flowed([*heading, *aim], room, 22), *_flowed([_side(side, room) for side in sides], room, 24)]
    return _stacked(rows, width)


def padded(image: Image.Image, height: int) -> Image.Image:
    taller = Image.new("RGB", (image.width, height), art.INK)
    taller.paste(image)
    return taller


def caption(text: str, width: int, lines: int) -> Image.Image:
    """Writes a replay's caption in a band of a fixed height."""
    written = wrapped(text, _TEXT, width - 2 * _EDGE - 8, "Medium")
    if len(written) > lines:
        written = [*written[: lines - 1], f"{written[lines - 1][:-2]}…"]
    rows = [_row(words(line, _TEXT, art.WHITE, weight="Medium")) for line in written]
    return _stacked(rows, width, least_height=lines * (rows[0].height + 4) + 12)


def write_coordinates(image: Image.Image, grid: Grid, left: int, top: int) -> None:
    """Names the columns above the board and the rows on both sides, leaving some out if they would touch."""
    width, _ = grid.pixels
    size = _SMALL if grid.size >= 44 else 20
    columns, rows = grid.window
    every = 1 + int(width_of(letters(columns[-1]).upper(), size) * 1.2 // grid.size)
    for x in columns[::every]:
        place = (left + grid.squared((x, rows[0]))[0], top - MARGIN / 2 + 4)
        art.stamp(image, words(letters(x).upper(), size, art.PALE), place)
    for y in rows[:: 1 + int(size * 1.1 // grid.row)]:
        for x_pixel in (left - MARGIN / 2, left + width + MARGIN / 2):
            art.stamp(image, words(str(y + 1), size, art.PALE), (x_pixel, top + grid.squared((0, y))[1]))


def footer(scene: Scene, window: Window, width: int) -> Image.Image:
    """Writes who hit whom, a key to whatever is not obvious, and the locator if the map is cropped."""
    cropped = (len(window.columns), len(window.rows)) != (scene.terrain.width, scene.terrain.height)
    locator = _locator(scene, window) if cropped else None
    room = width - 2 * _EDGE - (locator.width + _EDGE if locator else 0)
    keys = {meaning: icon for icon, meaning in chain(_overlay_keys(scene, window), _piece_keys(scene, window))}
    items = [_row(icon, words(meaning, _SMALL, art.PALE, weight="Medium")) for meaning, icon in keys.items()]
    hits = [_row(words(hit, _TEXT, art.WHITE)) for hit in _hits(scene, room)]
    image = _stacked(
        [*_flowed(hits, room, 28), *_flowed(items, room, 20)], width, least_height=locator.height + 22 if locator else 0
    )
    if locator:
        image.paste(locator, (width - _EDGE - locator.width, 12))
    return image


def key(groups: Sequence[Sequence[tuple[Image.Image, str]]], width: int) -> Image.Image:
    """Writes what some icons mean. Each group starts a row, and a meaning too long for a row runs on."""
    room = width - 2 * _EDGE
    rows = []
    for group in groups:
        items = []
        for icon, meaning in group:
            lines = wrapped(meaning, _TEXT, room - icon.width - 16, "Medium")
            first, *others = (words(line, _TEXT, art.PALE, weight="Medium") for line in lines)
            items += [_row(icon, first), *map(_row, others)]
        rows += _flowed(items, room, 20)
    return _stacked(rows, width)


def _hits(scene: Scene, room: int) -> list[str]:
    """Spells out the hits, since an arrow between neighbours is too short to see."""
    hits = [line for hit in scene.hits[:_MOST_HITS] for line in wrapped(f"{hit}.", _TEXT, room - 8)]
    more = len(scene.hits) - _MOST_HITS
    return [*hits, f"{more} more."] if more > 0 else hits


def _swatch(colour: str, opacity: int) -> Image.Image:
    return Image.blend(Image.new("RGB", (28, 28), "#A8A498"), Image.new("RGB", (28, 28), colour), opacity / 200)


def _arrow(colour: str, dash: float | None) -> Image.Image:
    image = Image.new("RGB", (58, _ICON), art.INK)
    strokes.line(image, (2, 18), (42, 18), colour, 4 if dash else 6, dash)
    strokes.arrowhead(image, (0, 18), (56, 18), colour, 26)
    return image


def _trail(look: Look) -> Image.Image:
    image = Image.new("RGB", (58, _ICON), art.INK)
    strokes.dots(image, ((10, 18), (54, 18)), look.colour, 10, 14)
    art.stamp(image, art.sprite(f"markers/{look.shape}", 22, look.colour), (11, 18))
    return image


def _overlay_keys(scene: Scene, window: Window) -> Iterator[tuple[Image.Image, str]]:
    overlays, terrain = scene.overlays, scene.terrain
    if any(shot.hit for shot in scene.pieces.shots):
        yield _arrow(art.RED, None), "hit"
    if not all(shot.hit for shot in scene.pieces.shots):
        yield _arrow(art.WHITE, 8), "miss"
    for cells, wash, meaning in (
        (overlays.reach, pieces.REACH, "in reach"),
        (overlays.arc, pieces.ARC, "field of fire"),
        (overlays.danger, pieces.DANGER, "a camper sees"),
        (terrain.objective, (art.GOLD, 150), "objective"),
    ):
        if any(window.holds(cell) for cell in cells):
            yield _swatch(*wash), meaning
    if scene.seen is not None:
        yield _swatch(*pieces.FOG), "unseen"
    for plan in overlays.plans:
        if len(plan.cells) > 1:
            yield plain_token("", plan.token.look, 24, hollow=True), "gets this far"


def _piece_keys(scene: Scene, window: Window) -> Iterator[tuple[Image.Image, str]]:
    terrain = scene.terrain
    if trails := [trail for trail in scene.pieces.trails if any(map(window.holds, trail.cells))]:
        yield _trail(trails[-1].look), "moved"
    for fallen in scene.pieces.fallen:
        if window.holds(fallen.cell):
            yield art.sprite("markers/fallen", 30, fallen.look.colour), "fell here"
    for token in scene.pieces.tokens:
        if not window.holds(token.cell):
            continue
        if token.last_seen:
            yield plain_token("", token.look, 24, hollow=True), "last seen"
        if token.floor > 1:
            yield floor_badge(2, 30), "floor, if upstairs"
        for badge in token.badges:
            yield art.sprite(f"markers/badge-{badge.art}", 30), badge.meaning
    marks = {terrain.at((x, y)) or "" for x in window.columns for y in window.rows}
    for mark, name in _TILE_KEYS.items():
        if mark in marks:
            yield art.sprite(f"{terrain.theme}/{name}", _ICON), name
    if marks & set("abcdef"):
        yield art.sprite(f"{terrain.theme}/teleporter", _ICON), "teleporter"


@cached(art.byte_bounded(2))
def _outline_map(terrain: Terrain) -> Image.Image:
    image = Image.new("RGB", (terrain.width, terrain.height), "#4A505B")
    for y, row in enumerate(terrain.rows):
        for x, mark in enumerate(row):
            if mark in WALL_LIKE:
                image.putpixel((x, y), (140, 147, 158))
            elif mark == Tile.EXIT or (x, y) in terrain.objective:
                image.putpixel((x, y), (150, 132, 62))
    scale = min(_LOCATOR[0] / terrain.width, _LOCATOR[1] / terrain.height)
    return image.resize(
        (max(1, round(terrain.width * scale)), max(1, round(terrain.height * scale))), Image.Resampling.BOX
    )


def _locator(scene: Scene, window: Window) -> Image.Image:
    """Draws the whole map small, with every token and a frame round the part that the picture shows."""
    image = _outline_map(scene.terrain).copy()
    scale = image.width / scene.terrain.width
    for token in scene.pieces.tokens:
        if not token.last_seen:
            x, y = token.cell
            art.stamp(
                image,
                art.sprite(f"markers/{token.look.shape}", 14, token.look.colour),
                ((x + 0.5) * scale, (y + 0.5) * scale),
            )
    columns, rows = window
    box = (columns.start * scale, rows.start * scale, columns.stop * scale - 1, rows.stop * scale - 1)
    ImageDraw.Draw(image).rectangle(box, outline=art.WHITE, width=2)
    return image
