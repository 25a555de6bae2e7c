"""A board as a value. Its picture, its text form and its description are all made from this, and from nothing else.

A game makes a scene from a view, so a scene holds no more than its viewer may know.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal, NamedTuple

from rules.events import Result
from rules.grids.cells import Cell
from rules.grids.traces import Traces
from rules.orders import Order
from rules.text.english import listed


class Tile(StrEnum):
    """What a map's characters are drawn as. A digit is a respawn square, and a small letter a teleporter."""

    OPEN = "."
    WALL = "#"
    DOOR = "+"
    WINDOW = "="
    STAIRS = "S"
    LOW_WALL = "-"
    CLUTTER = "%"
    EXIT = "E"
    ACID = "~"
    WEAPON = "W"
    GADGET = "G"


ONE_WAY = {"^": 0, ">": 90, "v": 180, "<": 270}
"""Doors that can be passed in one direction, in degrees clockwise from north."""


@dataclass(frozen=True)
class Terrain:
    theme: Literal["stepney", "town", "arena"]
    rows: tuple[str, ...]
    hexes: bool = False
    buildings: frozenset[Cell] | None = None
    """Their cells, walls included. With None, whatever walls enclose is indoors."""
    objective: frozenset[Cell] = frozenset()

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def at(self, cell: Cell) -> str | None:
        x, y = cell
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else None


class Look(NamedTuple):
    """How a side's tokens are told from the others': by shape as well as by colour."""

    shape: str
    colour: str


LOOKS = (
    Look("circle", "#D1450C"),
    Look("square", "#0A68B4"),
    Look("diamond", "#00855F"),
    Look("hexagon", "#A8338F"),
    Look("shield", "#8F6A00"),
    Look("house", "#4B3FC4"),
)
"""After Okabe and Ito's colours for colour-blind readers, darkened to carry a white label."""


class Badge(NamedTuple):
    art: Literal["bomb", "sniper", "watching", "prone", "wounded", "shaken", "armour", "bayonet", "marker"]
    meaning: str


@dataclass(frozen=True)
class Token:
    label: str
    """Its id, as orders name it."""
    cell: Cell
    look: Look
    name: str = ""
    """Written beside it."""
    facing: int | None = None
    """In degrees clockwise from north."""
    floor: int = 1
    badges: tuple[Badge, ...] = ()
    last_seen: bool = False
    """It is only where its viewer last saw it."""


@dataclass(frozen=True)
class Fallen:
    label: str
    cell: Cell
    look: Look
    just_now: bool = False


@dataclass(frozen=True)
class Prop:
    art: Literal["fire", "smoke", "blood", "dropped"]
    cell: Cell


@dataclass(frozen=True)
class Trail:
    """The way that a figure went. A step between cells that do not touch is a jump or a teleport."""

    label: str
    cells: tuple[Cell, ...]
    look: Look


@dataclass(frozen=True)
class Shot:
    by: str
    at: str
    start: Cell
    end: Cell
    hit: bool


@dataclass(frozen=True)
class Place:
    name: str
    cell: Cell


@dataclass(frozen=True)
class Plan:
    """A move that is plotted, or only being thought about."""

    token: Token
    """Where it would stop this turn."""
    cells: tuple[Cell, ...]
    """The way there, from where it stands."""
    later: tuple[Cell, ...] = ()
    """The rest of the way, in turns to come."""
    target: Cell | None = None


@dataclass(frozen=True)
class Overlays:
    """What one player can do."""

    selected: tuple[str, ...] = ()
    """Labels of tokens."""
    reach: frozenset[Cell] = frozenset()
    arc: frozenset[Cell] = frozenset()
    """What the selected figure can fire at."""
    danger: frozenset[Cell] = frozenset()
    """Where an enemy is lying in wait."""
    chances: tuple[tuple[str, str], ...] = ()
    """The label of each target, with the chance to hit it."""
    pins: tuple[Cell, ...] = ()
    """Numbered from 1."""
    plans: tuple[Plan, ...] = ()


@dataclass(frozen=True)
class Side:
    name: str
    look: Look
    score: str
    label: str = ""
    """Of its token, if it has only one."""
    is_viewer: bool = False
    to_act: bool = False
    other_looks: tuple[Look, ...] = ()
    """Of those of its tokens that differ, such as soldiers beside police."""


@dataclass(frozen=True)
class Pieces:
    """All that play puts on the terrain."""

    tokens: tuple[Token, ...] = ()
    fallen: tuple[Fallen, ...] = ()
    props: tuple[Prop, ...] = ()
    trails: tuple[Trail, ...] = ()
    shots: tuple[Shot, ...] = ()

    @property
    def news(self) -> object:
        """Gives what is worth a new picture when it changes. A miss is not, nor is a figure's going on watch."""
        tokens = [replace(token, badges=tuple(b for b in token.badges if b.art != "watching")) for token in self.tokens]
        return tokens, self.props, [shot for shot in self.shots if shot.hit]


@dataclass(frozen=True)
class Backdrop:
    """An uploaded picture that is drawn in place of the terrain."""

    game_id: int
    entry: int
    picture: bytes | None = field(default=None, repr=False)
    """With None the grid is bare."""
    is_fetched: bool = False


@dataclass(frozen=True)
class Scene:
    terrain: Terrain
    turn: str
    goal: str
    sides: tuple[Side, ...]
    pieces: Pieces
    places: tuple[Place, ...] = ()
    overlays: Overlays = field(default_factory=Overlays)
    seen: frozenset[Cell] | None = None
    """The cells that are clear of fog. With None there is no fog."""
    interest: tuple[Cell, ...] = ()
    """What the picture must show. With none, that is this turn's action, or else every token."""
    whole: bool = False
    """The picture shows the whole map, however small that makes it."""
    small: bool = False
    """The picture is cropped closely, and has no strip or key."""
    backdrop: Backdrop | None = None

    @property
    def hits(self) -> list[str]:
        """Says who hit whom, by name where a side has only one figure."""
        names = {side.label: side.name for side in self.sides if side.label}
        pairs = dict.fromkeys((shot.by, shot.at) for shot in self.pieces.shots if shot.hit and shot.by and shot.at)
        return [f"{names.get(by, by)} hit {names.get(at, at)}" for by, at in pairs]


WHOLE_MAP = "all"
"""What a player types as `around` to see all of it."""


@dataclass(frozen=True)
class Focus:
    """What a picture is wanted for."""

    around: str | None = None
    """A cell, place or figure to zoom in on, as it was typed. A figure is also selected."""
    seat: str | None = None
    """Whose picture it is, if it is private."""
    overlays: Overlays | None = None
    """A panel's own, in place of those that the game would draw."""
    interest: tuple[Cell, ...] = ()
    """What a panel's picture must show."""
    preview: tuple[Order, ...] = ()
    """Orders whose moves are to be drawn, though not made."""
    whole: bool = False
    small: bool = False
    """It is for a panel, whose words say what the strip and the key would."""


def traced(traces: Traces, look_of: Callable[[str], Look]) -> tuple[tuple[Trail, ...], tuple[Shot, ...]]:
    """Gives the trails and the shots of a game's latest turns."""
    trails = tuple(Trail(leg.who, leg.cells, look_of(leg.who)) for leg in traces.legs)
    return trails, tuple(Shot(shot.by, shot.at, shot.start, shot.end, shot.hit) for shot in traces.shots)


def outcome(result: Result | None, name_of: Callable[[str], str]) -> str | None:
    """Says who won, if the game is over."""
    if result is None:
        return None
    return f"{listed(map(name_of, result.winners))} won" if result.winners else "Drawn"


def middle_of(cells: Collection[Cell]) -> Cell:
    return sum(x for x, _ in cells) // len(cells), sum(y for _, y in cells) // len(cells)
