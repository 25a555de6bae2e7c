"""A game as the referee keeps it: who sits where, around the ruleset's state."""

import zlib
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Self

from pydantic import Field

from referee.game.acts import Act
from referee.game.people import COMPUTERS, Person
from referee.journal.dice import TypedFace
from rules.model import Frozen, Mutable, Versioned
from rules.orders import Order
from rules.protocol import ALL_SEEING, AnyRuleset, Decision, Offer, Sender
from rules.registry import RULESETS
from storage.trails import TrailRow


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    OVER = "over"


class Chair(Mutable):
    """A seat, and who is in it."""

    id: str
    name: str
    player: Person | None = None
    acted: int = 0
    """The last entry in which this seat acted. A button carries it, so that it works only once."""
    known_to: list[str] = []
    """The ids of all who have held it since the game began, and so know its secrets."""
    misses: int = 0
    """Deadlines missed in a row."""
    missed_in_all: int = 0
    offered: bool = False
    """To any substitute who wants it."""
    away_until: int = 0
    stand_in: bool = False
    """Whether the veteran plays its missed turns."""

    @property
    def computer(self) -> str | None:
        """The level of the computer that plays it."""
        return self.player.id if self.player and self.player.id in COMPUTERS else None


class Deadline(Mutable):
    seat: str
    key: str
    at: int
    length: int
    question: bool = False
    """It holds up someone else's turn, and so does not wait for a holiday to end."""


class Nudge(Mutable):
    """A ping still to be sent: a reminder, or a first one that quiet hours put off."""

    seat: str
    key: str
    at: int
    reminder: bool = False


class Pause(Frozen):
    since: int
    why: str


class Mark(Frozen):
    """An entry that could be taken back."""

    n: int
    round: int
    by: str
    seats: tuple[str, ...]
    free: bool = False
    """It threw no die, and brought nothing hidden to light."""
    time_left: dict[str, int] = {}
    """The seconds that were on its seats' clocks."""


class Proposal(Mutable):
    n: int
    """The entry that asked."""
    by: Person
    act: Act
    needs: list[Person]


class Step(Frozen):
    """One order as it was given: all that a replay needs."""

    seat: str
    order: Order
    holds: tuple[str, ...] = ()
    """All the seats in the same hands, if there are others."""

    @property
    def sender(self) -> Sender:
        return Sender(self.seat, self.holds or (self.seat,))


class Game(Versioned):
    game: str
    mode: str
    scenario_name: str
    differences: list[str] = []
    """How its switches and tables differ from the default."""
    referee: Person
    stage: Stage = Stage.LOBBY
    started: bool = False
    chairs: list[Chair] = []
    typed: list[TypedFace] = []
    pace: int | None = None
    """The seconds allowed for a turn."""
    deadlines: list[Deadline] = []
    nudges: list[Nudge] = []
    paused: Pause | None = None
    idle: int = 0
    """Deadlines missed since any player last acted."""
    marks: list[Mark] = []
    voided: list[int] = []
    proposal: Proposal | None = None
    lesson: int | None = None
    """In a guided game, which idea is being taught."""
    campaign_channel: int | None = None
    self_appointed: list[str] = []
    took_part: list[str] = []
    """The ids of all who have played since the game began. Giving up a seat makes nobody neutral."""
    looked: list[str] = []
    """The ids of referees who have seen secrets, and so can take no seat."""
    edits: list[Step] = []
    """Changes to plots and standing orders, which the next entry takes into its secret part."""

    id: int = Field(default=0, exclude=True)
    state: Any = Field(default=None, exclude=True, repr=False)
    """The scenario until the game starts, and then the ruleset's state."""
    last_asked: Any = Field(default=None, exclude=True, repr=False)

    model_config = {"hide_input_in_errors": True}

    @classmethod
    def load(cls, row: TrailRow) -> Self:
        assert row.record is not None and row.state is not None
        game = cls.model_validate_json(row.record)
        kind = game.rules.state_type if game.started else game.rules.scenario_type
        game.id, game.state = row.id, kind.model_validate_json(zlib.decompress(row.state))
        return game

    def packed_state(self) -> bytes:
        # A state is small, and setting up zlib's default tables would take longer than packing it.
        packer = zlib.compressobj(level=1, wbits=12, memLevel=4)
        return packer.compress(self.state.model_dump_json().encode()) + packer.flush()

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS[self.game, self.mode]

    @property
    def pending(self) -> list[Decision]:
        if self.stage is not Stage.RUNNING:
            return []
        # A command asks several times, and a state is replaced rather than changed.
        if self.last_asked is None or self.last_asked[0] is not self.state:
            self.last_asked = self.state, self.rules.pending(self.state)
        return list(self.last_asked[1])

    @property
    def recruits(self) -> Sequence[Offer]:
        """The ready-made seats that can still be added."""
        return self.rules.recruits(self.state) if self.stage is Stage.LOBBY else ()

    @property
    def starts_itself(self) -> bool:
        """A lesson or a campaign's battle, whose lobby nobody has to act in."""
        return self.lesson is not None or self.campaign_channel is not None

    def view(self, viewer: str | None) -> Any:
        """When the game is over, all is revealed."""
        return self.rules.view(self.state, ALL_SEEING if viewer is None and self.stage is Stage.OVER else viewer)

    @property
    def layout(self) -> object:
        return self.rules.layout(self.view(None)) if self.started and self.mode == "board" else None

    def chair(self, seat: str) -> Chair:
        return next(chair for chair in self.chairs if chair.id == seat)

    def deadline(self, seat: str, key: str) -> Deadline | None:
        return next((deadline for deadline in self.deadlines if (deadline.seat, deadline.key) == (seat, key)), None)

    def holder(self, seat: str) -> Person | None:
        """On the tabletop the referee holds the empty seats."""
        return self.chair(seat).player or (self.referee if self.mode == "tabletop" else None)

    def seats_of(self, person: Person | None) -> tuple[str, ...]:
        stands_in = self.referee if self.mode == "tabletop" else None
        holders = [(chair.id, chair.player or stands_in) for chair in self.chairs]
        return tuple([seat for seat, holder in holders if holder and person and holder.id == person.id])

    def waits_for(self, person: Person) -> bool:
        return any(decision.seat in self.seats_of(person) for decision in self.pending)

    def plays(self, person: Person) -> bool:
        """Whether they hold a seat, or have since the game began."""
        held = person.id in self.took_part or any(person.id in chair.known_to for chair in self.chairs)
        return held or bool(self.seats_of(person))

    @property
    def referees_opponents(self) -> list[Person]:
        """The people whom the referee plays against. A neutral referee has none."""
        if not self.plays(self.referee):
            return []
        players = {chair.player.id: chair.player for chair in self.chairs if chair.player}
        return [player for player in players.values() if player.id != self.referee.id and player.id.isdecimal()]
