"""A scene in characters, for a terminal or a channel that allows no files, and in words for a screen reader."""

from collections import defaultdict
from collections.abc import Iterator

from reports.card import Grid
from reports.pictures.cropping import Window, round_everyone, whole_map, window_for
from reports.pictures.scene import ONE_WAY, Scene, Tile, Token
from rules.grids.cells import Cell, name
from rules.text.english import listed
from rules.text.names import letters, runs

Piece = tuple[str, str | None]
"""A cell's two characters, with the colour that a terminal gives them."""

_LARGEST_WHOLE = 24
_A_LINE = 4
_BLOOD, _GOLD, _LILAC, _WOOD = "#B3261E", "#E6B422", "#B48EE0", "#A8703A"
_TILES: dict[str, tuple[str, str | None, str | None]] = {
    Tile.OPEN: (". ", None, None),
    Tile.WALL: ("##", "#6B7078", None),
    Tile.DOOR: ("+ ", _WOOD, "door"),
    Tile.WINDOW: ("= ", "#7EC3E8", "window"),
    Tile.STAIRS: ("S ", None, "stairs"),
    Tile.LOW_WALL: ("--", None, "low wall"),
    Tile.CLUTTER: ("% ", None, "light cover"),
    Tile.EXIT: ("E ", "#7FBF3F", "exit"),
    Tile.ACID: ("~~", "#7FBF3F", "acid"),
    Tile.WEAPON: ("W ", _GOLD, "weapon"),
    Tile.GADGET: ("G ", _GOLD, "gadget"),
    **{mark: (f"{mark} ", _WOOD, "one way") for mark in ONE_WAY},
}
_PROPS = {"blood": ("* ", _BLOOD, "blood"), "dropped": ("w ", _BLOOD, "dropped"), "fire": ("^^", "#F2762E", "on fire")}
_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def text_board(scene: Scene) -> Grid:
    terrain = scene.terrain
    columns, rows = _window(scene)
    keys: dict[str, str] = {}
    marks = _marks(scene, keys)
    lines: list[tuple[Piece, ...]] = [(("   " + "".join(f"{letters(x).upper():<2}" for x in columns), None),)]
    for y in rows:
        indent = " " if terrain.hexes and y % 2 else ""
        cells = [marks.get((x, y)) or _tile(scene, (x, y), keys) for x in columns]
        lines.append(((f"{y + 1:>2} {indent}", None), *cells))
    return Grid((*Grid(tuple(lines)).keyed(keys).rows, *(((line, None),) for line in _below(scene))))


def _window(scene: Scene) -> Window:
    """Crops less than a picture does, since text has no locator to show who is left out."""
    if scene.small or len(scene.interest) == 1:
        return window_for(scene)
    is_small = max(scene.terrain.width, scene.terrain.height) <= _LARGEST_WHOLE
    return whole_map(scene) if is_small or scene.whole else round_everyone(scene)


def _tile(scene: Scene, cell: Cell, keys: dict[str, str]) -> Piece:
    mark = scene.terrain.at(cell) or Tile.OPEN
    if cell in scene.terrain.objective and mark in (Tile.OPEN, Tile.CLUTTER):
        text, colour, meaning = "* ", _GOLD, "objective"
        keys[text.strip()] = meaning
        return text, colour
    shown = _TILES.get(mark) or (("o ", None, "respawn") if mark.isdigit() else (f"{mark} ", _LILAC, "teleporter"))
    if shown[2]:
        keys[shown[0].strip()] = "rubble" if mark == Tile.CLUTTER and scene.terrain.theme == "town" else shown[2]
    return shown[:2]


def _marks(scene: Scene, keys: dict[str, str]) -> dict[Cell, Piece]:
    """Gives what stands on the ground floor, and adds what it means to `keys`."""
    marks: dict[Cell, Piece] = {}
    for token in scene.pieces.tokens:
        if len(token.label) == 1:
            keys[_token_text(token)] = token.name
        elif token.last_seen and "last seen" not in keys.values():
            keys[_token_text(token)] = "last seen"
    for fallen in scene.pieces.fallen:
        marks[fallen.cell] = "x ", fallen.look.colour
        keys["x"] = "down"
    for prop in scene.pieces.props:
        if prop.art in _PROPS:
            text, colour, keys[text.strip()] = _PROPS[prop.art]
            marks[prop.cell] = text, colour
    for token in sorted(scene.pieces.tokens, key=lambda token: not token.last_seen):
        if token.floor == 1:
            marks[token.cell] = _token_text(token), token.look.colour
    return marks


def _token_text(token: Token) -> str:
    return f"{token.label[-1]}?" if token.last_seen else f"@{token.label}"[-2:]


def _where(token: Token) -> str:
    return name(token.cell) if token.floor == 1 else f"{name(token.cell)}/{token.floor}"


def _below(scene: Scene) -> Iterator[str]:
    """Lists what the grid cannot show."""
    upstairs = [f"{token.label} {_where(token)}" for token in scene.pieces.tokens if token.floor > 1]
    by_facing = defaultdict(list)
    for token in scene.pieces.tokens:
        if token.facing is not None and not token.last_seen:
            by_facing[round(token.facing / 45)].append(token.label)
    facing = [f"{_COMPASS[point]} {runs(by_facing[point])}" for point in sorted(by_facing)]
    for title, items in (("Upstairs", upstairs), ("Facing", facing)):
        for first in range(0, len(items), _A_LINE):
            yield f"{title}: {'; '.join(items[first : first + _A_LINE])}"


def alt_text(scene: Scene) -> str:
    """Describes a picture, with what matters most first, since Discord cuts it short."""
    pieces = scene.pieces
    sentences = [scene.turn, "; ".join(f"{side.name}: {side.score}" for side in scene.sides)]
    if scene.hits:
        sentences.append(listed(scene.hits))
    if any(prop.art == "fire" for prop in pieces.props):
        sentences.append("A building is on fire")
    figures = []
    for token in pieces.tokens:
        called = f"{token.name} ({token.label})" if token.name else token.label
        figures.append(f"{called} {'last seen at' if token.last_seen else 'at'} {_where(token)}")
    sentences.append(", ".join(figures) or "Nobody is in sight")
    return " ".join(f"{sentence}." for sentence in sentences)
