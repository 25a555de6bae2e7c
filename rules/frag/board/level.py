"""A Frag map: what each square is, where it leads, and what it sees."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from rules.frag.cards import Deck
from rules.grids import squares
from rules.grids.cells import Cell, Drawing, name
from rules.grids.paths import Routes

WALL, FLOOR, DOOR, WINDOW, ACID = "#", ".", "+", "=", "~"
ONE_WAY = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}
DECKS: dict[str, Deck] = {"W": "weapon", "G": "gadget"}
RESPAWNS = "123456"
TELEPORTERS = "abcdef"
DIRECTIONS = dict(zip(("north", "east", "south", "west"), ONE_WAY.values(), strict=True))


class Level(Drawing):
    def __init__(self, text: str) -> None:
        super().__init__(text, [WALL, FLOOR, DOOR, WINDOW, ACID, *ONE_WAY, *DECKS, *RESPAWNS, *TELEPORTERS])
        self.respawns = sorted(self.marked(RESPAWNS), key=self.at.__getitem__)
        self.open = frozenset(self.at) - frozenset(self.marked((WALL, WINDOW)))
        self._opaque = frozenset(self.marked((WALL, DOOR, *ONE_WAY)))
        self.far_end: dict[Cell, Cell] = {}
        for letter in TELEPORTERS:
            if len(ends := list(self.marked(letter))) not in (0, 2):
                raise ValueError(f"teleporter {letter} needs two ends, and has {len(ends)}")
            self.far_end.update(zip(ends, reversed(ends), strict=True))
        self.exits = {square: tuple(self._exits(square)) for square in self.open}
        self._views: dict[Cell, frozenset[Cell]] = {}
        self._check_respawns()

    def _check_respawns(self) -> None:
        if len(self.respawns) < 2:
            raise ValueError("a map needs at least two respawn squares, marked 1 to 6")
        for start in self.respawns:
            reached = Routes([start], lambda square: ((onward, 1) for onward in self.exits[square])).cost
            if cut_off := [square for square in self.respawns if square not in reached]:
                raise ValueError(f"there is no way from the respawn square at {name(start)} to {name(cut_off[0])}")

    def _exits(self, square: Cell) -> Iterator[Cell]:
        for way in DIRECTIONS.values():
            onward = (square[0] + way[0], square[1] + way[1])
            if onward in self.open and all(ONE_WAY.get(self.at[end], way) == way for end in (square, onward)):
                yield onward
        if square in self.far_end:
            yield self.far_end[square]

    def in_view_of(self, square: Cell) -> frozenset[Cell]:
        """With no fighter in the way. It is worked out once for each square."""
        if square not in self._views:
            blocks = self._opaque.__contains__
            self._views[square] = frozenset(other for other in self.open if squares.clear(square, other, blocks))
        return self._views[square]

    def sees(self, a: Cell, b: Cell, fighters: Collection[Cell]) -> bool:
        return b in self.in_view_of(a) and squares.clear(a, b, lambda cell: cell in fighters or cell in self._opaque)

    def jumps(self, start: Cell, farthest: int) -> Iterator[Cell]:
        """Straight, over acid and fighters but through no door."""
        for dx, dy in DIRECTIONS.values():
            for length in range(1, farthest + 1):
                square = (start[0] + dx * length, start[1] + dy * length)
                if square not in self.open or square in self._opaque or self.at[start] in ONE_WAY:
                    break
                yield square


@lru_cache(maxsize=32)
def level_of(text: str) -> Level:
    return Level(text)
