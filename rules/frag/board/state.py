"""The board: what everyone sees, what only Umpire knows, and what one seat may."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Literal

from pydantic import Field

from rules.events import Event
from rules.facts import Wording
from rules.frag import released
from rules.frag.board.actions import Attack, Done, Mood, StandingOrder
from rules.frag.board.level import Level, level_of
from rules.frag.events import Attacked
from rules.frag.fighter import Fighter
from rules.frag.state import Arena, Remains
from rules.grids.cells import Cell
from rules.grids.squares import steps_between
from rules.grids.traces import LineOfFire, Traces
from rules.model import Frozen, Mutable

Moment = Literal["roll", "square", "leaving", "attack", "end_turn"]
"""The mover has rolled or entered a square, or is about to leave a camper's sight, attack or end his turn."""

NoteCode = Literal[
    "unseen",
    "not_allowed",
    "out_of_range",
    "held",
    "let_go",
    "waiting",
    "passed",
    "other_target",
    "enough_shots",
    "unusable_weapon",
    "poor_chance",
    "fired",
]


class Walk(Mutable):
    """What is left of a move that is under way."""

    kind: Literal["walk_on"] = "walk_on"
    squares: list[Cell]
    cost: int = 1
    """Of each square. Only a jump's is more."""


class Opening(Mutable):
    """A chance to interrupt, as it goes round the campers."""

    moment: Moment
    campers: list[str]
    shots: int = 0
    """By the first of them."""
    shot_at: bool = False
    """By any of them."""


class Rank(IntEnum):
    """How near a camper came to shooting. He keeps only the highest note from each fighter's turn."""

    UNSEEN = 0
    COULD_NOT = 1
    CHOSE_NOT_TO = 2
    FIRED = 3


class Note(Frozen):
    """Why a camper's order fired or did not, in one fighter's turn."""

    rank: Rank
    text: Wording
    code: NoteCode | None = None
    """None in a note that release 0.1 stored."""


class Board(Arena):
    """What everyone may know. A view gets these fields and no others, so a secret belongs in `State`."""

    map: str
    squares: dict[str, Cell] = {}
    """Where each living fighter is."""
    tried: list[Cell] = []
    """The power-ups tried this turn."""
    asked: str | None = None
    """The camper who must say whether he shoots."""
    questions_asked: int = 0
    chances_let_go: int = 0
    """How often a camper could have shot and did not, which tells the mover something of his order."""
    traces: Traces = Traces()

    @property
    def level(self) -> Level:
        return level_of(self.map)

    def sees(self, a: Fighter, b: Fighter) -> bool:
        return a.alive and b.alive and self.level.sees(self.squares[a.id], self.squares[b.id], self.squares.values())

    def range(self, a: Fighter, b: Fighter) -> int:
        return steps_between(self.squares[a.id], self.squares[b.id])

    def seen_by(self, watcher: Fighter, target: Fighter) -> set[Cell]:
        """Gives the squares in which `watcher` would see `target`."""
        return self.seen_by_any([watcher], target)

    def seen_by_any(self, watchers: list[Fighter], target: Fighter) -> set[Cell]:
        """Gives the squares in which at least one of `watchers` would see `target`."""
        level = self.level
        seen = 0
        for watcher in watchers:
            others = frozenset(square for who, square in self.squares.items() if who not in (watcher.id, target.id))
            seen |= level.in_view_of(self.squares[watcher.id], others)
        return set(level.masks.cells(seen))

    def camping_against(self, fighter: Fighter) -> list[Fighter]:
        """Lists the enemies who hold a reserve that they could still use on him."""
        return [
            enemy
            for enemy in self.enemies(fighter)
            if enemy.has_reserve and enemy is not self.mover and not enemy.has_interrupted
        ]

    def danger(self, fighter: Fighter) -> set[Cell]:
        """Gives the squares in which a camper would see him."""
        return self.seen_by_any(self.camping_against(fighter), fighter)

    def remains_under(self, fighter: Fighter) -> list[Remains]:
        """Lists what the fragged have left in the square where he stands."""
        return [remains for remains in self.remains if remains.square == self.squares[fighter.id]]


class State(Board):
    upgrades = (released.upgrade_board, released.upgrade_traces)

    hands: dict[str, list[str]] = {}
    """Oldest card first."""
    decks: dict[str, list[str]] = {}
    """In no order: each draw is a sealed roll, so there is no shuffle to keep secret."""
    standing: dict[str, StandingOrder] = {}
    moods: dict[str, Mood] = {}
    """How each camper who has been asked this turn wants to go on."""
    notes: dict[str, dict[str, Note]] = {}
    """By camper, then by the fighter whose turn it was."""
    intent: Walk | Attack | Done | None = Field(default=None, discriminator="kind")
    """What the mover will do once the campers have had their chance."""
    opening: Opening | None = None

    def tracing(self, by: str, at: str, events: Iterable[Event]) -> Iterator[Event]:
        """Passes on the events of an attack, and keeps its line of fire."""
        start, end = self.squares[by], self.squares[at]
        for event in events:
            if isinstance(event, Attacked):
                line = LineOfFire(seat=self.mover_id, by=by, at=at, start=start, end=end, hit=event.damage is not None)
                self.traces = self.traces.with_shots([line])
            yield event

    def standing_order(self, seat: str) -> StandingOrder:
        """Gives the seat's standing order, which is the default until he sets one."""
        return self.standing.get(seat, StandingOrder())


class View(Board):
    viewer: str | None
    """None for anyone who has no fighter."""
    hand_sizes: dict[str, int]
    hand: list[str]
    standing: StandingOrder
    notes: list[Note]
