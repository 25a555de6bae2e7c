"""A Frag map: what each square is, where it leads, and what it sees."""

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

from rules.frag.cards import Deck
from rules.grids import squares
from rules.grids.cells import Cell, Drawing, name
from rules.grids.masks import Mask, Masks
from rules.grids.paths import Routes
from rules.grids.sight import Sight

Direction = tuple[int, int]

WALL = "#"
FLOOR = "."
DOOR = "+"
WINDOW = "="
ACID = "~"
ONE_WAY = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}
DECKS: dict[str, Deck] = {"W": "weapon", "G": "gadget"}
RESPAWNS = "123456"
TELEPORTERS = "abcdef"
DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


class Level(Drawing):
    """A map. Its tables are made when they are first needed."""

    def __init__(self, text: str) -> None:
        super().__init__(text, [WALL, FLOOR, DOOR, WINDOW, ACID, *ONE_WAY, *DECKS, *RESPAWNS, *TELEPORTERS])
        self.respawns = sorted(self.marked(RESPAWNS), key=lambda square: self.at[square])
        self.open = frozenset(self.at) - frozenset(self.marked((WALL, WINDOW)))
        """The squares that a fighter can stand in."""
        self._opaque = frozenset(self.marked((WALL, DOOR, *ONE_WAY)))
        self.far_end = self._pair_teleporters()
        """Where each teleporter leads."""
        self.in_view_of = lru_cache(maxsize=2048)(self._in_view_of)

    @cached_property
    def exits(self) -> dict[Cell, tuple[Cell, ...]]:
        """Gives the squares that are one step from each."""
        return {square: tuple(self._exits(square)) for square in self.open}

    @cached_property
    def masks(self) -> Masks:
        return Masks(self.at, squares.TILING.bit_of)

    @cached_property
    def _open_mask(self) -> Mask:
        return self.masks.of(self.open)

    @cached_property
    def _sight(self) -> Sight:
        return Sight(squares.TILING, self.masks, self._opaque)

    def _pair_teleporters(self) -> dict[Cell, Cell]:
        far_end = {}
        for letter in TELEPORTERS:
            ends = list(self.marked(letter))
            if len(ends) == 2:
                one, other = ends
                far_end[one] = other
                far_end[other] = one
            elif ends:
                raise ValueError(f"teleporter {letter} needs two ends, and has {len(ends)}")
        return far_end

    def check_respawns(self) -> None:
        """Raises `ValueError` unless there is a way from every respawn square to every other."""
        if len(self.respawns) < 2:
            raise ValueError("a map needs at least two respawn squares, marked 1 to 6")
        first, *others = self.respawns
        entrances: dict[Cell, list[Cell]] = {square: [] for square in self.open}
        for square, exits in self.exits.items():
            for onward in exits:
                entrances[onward].append(square)
        there = Routes([first], lambda square: ((onward, 1) for onward in self.exits[square])).cost
        back = Routes([first], lambda square: ((before, 1) for before in entrances[square])).cost
        no_way = [(first, other) for other in others if other not in there]
        no_way += [(other, first) for other in others if other not in back]
        if no_way:
            start, end = no_way[0]
            raise ValueError(f"there is no way from the respawn square at {name(start)} to {name(end)}")

    def _exits(self, square: Cell) -> Iterator[Cell]:
        for way in DIRECTIONS.values():
            onward = beyond(square, way)
            if onward in self.open and self._lets_through(square, way) and self._lets_through(onward, way):
                yield onward
        if square in self.far_end:
            yield self.far_end[square]

    def _lets_through(self, square: Cell, way: Direction) -> bool:
        """Tells whether a square may be entered or left going `way`, which a one-way door may not."""
        mark = self.at[square]
        return mark not in ONE_WAY or ONE_WAY[mark] == way

    def _in_view_of(self, square: Cell, fighters: frozenset[Cell] = frozenset()) -> Mask:
        """Gives the squares seen from `square`, past fighters who stand in the squares given."""
        return self._sight.from_cell(square, fighters) & self._open_mask

    def sees(self, a: Cell, b: Cell, fighters: Collection[Cell]) -> bool:
        """Tells whether `b` is seen from `a`, past fighters who stand in the squares given."""
        return squares.clear(a, b, lambda cell: cell in fighters or cell in self._opaque)

    def jumps(self, start: Cell, farthest: int) -> Iterator[Cell]:
        """Yields the squares that a jump can land in: it goes straight, over acid and fighters but through no door."""
        if self.at[start] in ONE_WAY:
            return
        for way in DIRECTIONS.values():
            square = start
            for _ in range(farthest):
                square = beyond(square, way)
                if square not in self.open or square in self._opaque:
                    break
                yield square


def beyond(square: Cell, way: Direction) -> Cell:
    """Gives the next square in a direction, even off the map."""
    x, y = square
    dx, dy = way
    return x + dx, y + dy


@lru_cache(maxsize=4)
def level_of(text: str) -> Level:
    """Reads a map, once for all the games that are played on it."""
    return Level(text)
