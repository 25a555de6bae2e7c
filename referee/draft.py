"""One command's work in progress. Nothing in a draft is real until `play.py` commits it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from referee.campaigns.record import Campaign
from referee.game.execution import Given, HandedBack
from referee.game.people import Person
from referee.game.record import Game, Stage
from referee.game.steps import Step
from referee.journal.dice import EntryDice
from referee.journal.entry import EntryKind, Json
from referee.journal.trail import Head, Keys
from referee.refusals import NO_CAMPAIGN, NO_GAME, NOT_STARTED
from referee.workers import Share
from rules.events import Event
from rules.protocol import Decision, Position
from rules.refusal import Refusal
from storage.database import Database, Statement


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
    tapped: bool = False
    """It came from a panel or a hand-over, so its entry goes on the turn's card."""
    mentioned: tuple[Person, ...] = ()
    """Those whose mentions in its text were turned into names."""

    def nonce(self, head: Head) -> str:
        """Gives what is mixed into the dice: something that Umpire did not choose."""
        return self.interaction_id or head.last_hash


class Before(NamedTuple):
    """What must be remembered of a game before a command changes it."""

    waiting: list[Decision]
    state: Position | None

    @classmethod
    def of(cls, game: Game | None) -> "Before":
        if game and game.started:
            return cls(game.pending, game.state)
        return cls([], None)


@dataclass
class Draft:
    db: Database
    """Only to read from."""
    work: Share
    call: Call
    now: int
    head: Head
    dice: EntryDice
    before: Before
    keys: Keys
    maybe_game: Game | None = None
    maybe_campaign: Campaign | None = None
    kind: EntryKind | None = None
    """The kind of entry to make. With None there is none: only plots or standing orders changed."""
    action: Json = field(default_factory=dict)
    """More for the entry's `action`, besides who acted and their orders."""
    given: list[Given] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    confirmations: list[Event] = field(default_factory=list)
    """What edits did. Only their sender is told, and no entry keeps them."""
    pings: list[str] = field(default_factory=list)
    handed_back: HandedBack | None = None
    finished: list[str] = field(default_factory=list)
    """The seats that have finished ahead of their teams."""
    may_modify: bool = False
    """Its orders come from the referee, with any consent that was needed, and so may have modifiers on a board."""
    state_to_keep: bytes | None = None
    """What an undo of this entry goes back to, if not the stored state."""
    withhold_dice: bool = False
    restores_plot: bool = False
    credited: bool = False
    """A deadline has been moved on for the bot's absence."""
    stores: list[Statement] = field(default_factory=list)
    """More to save in the entry's transaction, such as its photo."""

    @property
    def game(self) -> Game:
        if self.maybe_game is None:
            raise Refusal(*NO_GAME)
        return self.maybe_game

    @property
    def running_game(self) -> Game:
        if self.game.stage is Stage.LOBBY:
            raise Refusal(*NOT_STARTED)
        return self.game

    @property
    def campaign(self) -> Campaign:
        if self.maybe_campaign is None:
            raise Refusal(*NO_CAMPAIGN)
        return self.maybe_campaign

    @property
    def n(self) -> int:
        """Gives the number that this draft's entry will have."""
        return self.head.entries + 1

    @property
    def played_steps(self) -> list[Step]:
        """Gives the steps that were play, and not edits."""
        return [given.step for given in self.given if not given.is_edit]

    @property
    def acting_seats(self) -> list[str]:
        """Gives the seats that played, edits aside."""
        return list(dict.fromkeys([*(given.seat for given in self.given if not given.is_edit), *self.finished]))

    def record(self, kind: EntryKind, *events: Event) -> None:
        """Adds events to the entry, and makes it one of this kind."""
        self.kind = kind
        self.events += events

    def use_typed_dice(self) -> None:
        """Lets the next rolls take a referee's faces. Only the game's own rolls do, and never a free `/roll`."""
        self.dice.typed = list(self.game.typed_dice)
