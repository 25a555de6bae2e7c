"""One command's work in progress. Nothing in a draft is real until `play.py` commits it."""

from dataclasses import dataclass, field
from typing import Any

from referee.campaigns.record import Campaign
from referee.game.people import Person
from referee.game.record import Game, Stage, Step
from referee.journal.dice import EntryDice
from referee.journal.trail import Head
from rules.events import Event
from rules.orders import Order
from rules.refusal import Refusal
from storage.database import Database

NO_GAME = "No game is running in this channel. Start one with /game new."
IN_THREADS = "This channel has a campaign, whose battles are fought in threads. /game list shows yours."
NO_CAMPAIGN = "No campaign is running in this channel. Start one with /campaign new."


@dataclass(frozen=True)
class Call:
    """Who is asking, and where."""

    guild_id: int
    channel_id: int
    by: Person
    interaction_id: str | None = None
    manages_server: bool = False
    game_id: int | None = None
    """The game that a button was posted for."""
    once: str | None = None
    """Names a deed that may be done only once, whoever presses its button and however often."""

    def nonce(self, head: Head) -> str:
        return self.interaction_id or head.last_hash


@dataclass(frozen=True)
class HandedBack:
    reason: str
    orders: tuple[Order, ...]


@dataclass
class Draft:
    db: Database
    """Only to read from."""
    call: Call
    now: int
    head: Head
    dice: EntryDice
    maybe_game: Game | None = None
    campaign: Campaign | None = None
    kind: str | None = None
    """The kind of entry to make. With None there is none: only plots or standing orders changed."""
    action: dict[str, Any] = field(default_factory=dict)
    steps: list[tuple[Step, bool]] = field(default_factory=list)
    """Each with whether it is an edit."""
    events: list[Event] = field(default_factory=list)
    confirmations: list[Event] = field(default_factory=list)
    """What edits did. Only their sender is told, and no entry keeps them."""
    pings: list[str] = field(default_factory=list)
    handed_back: HandedBack | None = None
    withhold_dice: bool = False

    @property
    def game(self) -> Game:
        if self.maybe_game is None:
            raise Refusal(NO_GAME)
        return self.maybe_game

    @property
    def running_game(self) -> Game:
        if self.game.stage is Stage.LOBBY:
            raise Refusal("The game has not started. Press Start, or use /game start.")
        return self.game

    def record(self, kind: str, *events: Event) -> None:
        self.kind = kind
        self.events += events

    def use_typed_dice(self) -> None:
        """Only the game's own rolls take a referee's faces: a loose `/roll` never does."""
        self.dice.typed = list(self.game.typed)
