"""The board: what everyone sees, what only Umpire knows, and what one seat may."""

from typing import Literal

from pydantic import Field

from rules.frag.board.actions import Attack, Done, StandingOrder
from rules.frag.board.level import Level, level_of
from rules.frag.state import Arena, Fighter
from rules.grids.cells import Cell
from rules.grids.squares import steps_between
from rules.model import Frozen, Mutable

Moment = Literal["roll", "square", "leaving", "attack", "end his turn"]


class Walk(Mutable):
    kind: Literal["walk on"] = "walk on"
    squares: list[Cell]
    cost: int = 1
    """Of each. Only a jump's is more."""


class Opening(Mutable):
    """A chance to interrupt, as it goes round the campers."""

    moment: Moment
    campers: list[str]
    shots: int = 0
    """By the first of them."""
    shot_at: bool = False


class Note(Frozen):
    """Why a camper's order fired or did not, in one fighter's turn. A higher rank says more."""

    rank: int
    text: str


class Board(Arena):
    map: str
    squares: dict[str, Cell] = {}
    """Where each living fighter is."""
    tried: list[Cell] = []
    """The power-ups tried this turn."""
    asked: str | None = None
    questions_asked: int = 0
    chances_let_go: int = 0
    """How often a camper could have shot and did not, which tells the mover something of his order."""
    trace: list[Cell] = []
    tracer: str = ""
    shots: list[tuple[Cell, Cell]] = []

    @property
    def level(self) -> Level:
        return level_of(self.map)

    def sees(self, a: Fighter, b: Fighter) -> bool:
        return a.alive and b.alive and self.level.sees(self.squares[a.id], self.squares[b.id], self.squares.values())

    def range(self, a: Fighter, b: Fighter) -> int:
        return steps_between(self.squares[a.id], self.squares[b.id])

    def seen_by(self, watcher: Fighter, ignoring: Fighter) -> set[Cell]:
        """The squares in which `watcher` would see `ignoring`."""
        eye, level = self.squares[watcher.id], self.level
        others = {square for who, square in self.squares.items() if who not in (watcher.id, ignoring.id)}
        # Even a fighter whom he cannot see may stand in the way of a line that misses that fighter's centre.
        return {square for square in level.in_view_of(eye) if level.sees(eye, square, others)}

    def camping_against(self, fighter: Fighter) -> list[Fighter]:
        """The enemies who hold a reserve that they could still use on him."""
        return [
            enemy
            for enemy in self.enemies(fighter)
            if enemy.points and enemy.attacks and enemy is not self.mover and not enemy.has_interrupted
        ]

    def danger(self, fighter: Fighter) -> set[Cell]:
        return {square for camper in self.camping_against(fighter) for square in self.seen_by(camper, fighter)}


class State(Board):
    hands: dict[str, list[str]] = {}
    """Oldest card first."""
    decks: dict[str, list[str]] = {}
    """In no order: each draw is a sealed roll, so there is no shuffle to keep secret."""
    standing: dict[str, StandingOrder] = {}
    moods: dict[str, str] = {}
    notes: dict[str, dict[str, Note]] = {}
    intent: Walk | Attack | Done | None = Field(default=None, discriminator="kind")
    opening: Opening | None = None


class View(Board):
    viewer: str | None
    hand_sizes: dict[str, int]
    hand: list[str]
    standing: StandingOrder
    notes: list[str]
