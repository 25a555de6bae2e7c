"""A campaign's record, and its standings."""

from enum import StrEnum
from typing import NamedTuple, Self

from pydantic import Field

from referee.campaigns import upgrades
from referee.campaigns.events import Verdict
from referee.game.people import COMPUTERS, UMPIRE, Person
from rules.campaigns.armies import Armies
from rules.campaigns.forces import Force
from rules.campaigns.plan import Mode, Plan
from rules.campaigns.theatre import Clash, Intent, Theatre
from rules.campaigns.upkeep import Upkeep
from rules.carry_over import CarryOver, Kept
from rules.model import Frozen, Mutable, Versioned
from rules.registry import CARRY_OVER, TITLES, ruleset_preferring
from storage.trails import TrailRow

WIN, DRAW = 3, 1
COMPUTER = COMPUTERS["veteran"]
_AT_ONCE = 1


class Meeting(NamedTuple):
    opponent: str
    had_first_seat: bool


class Entrant(Mutable):
    person: Person
    has_left: bool = False
    was_removed: bool = False
    forces: list[int] = []
    side: int | None = None
    """On a map. It is kept after they leave, since they know its secrets."""
    away_until: int = 0
    holiday_taken: int = 0
    """In seconds."""

    # In a league.
    lot: int = 0
    """Rolled at the start: it makes the first pairings, and breaks the last tie."""
    points: int = 0
    wins: int = 0
    """In battle. A bye scores as a win but is not one."""
    byes: int = 0
    met: list[Meeting] = []
    kept: Kept = {}


class Contingent(Mutable):
    """A force in a battle."""

    force: int
    side: int
    names: list[str] = []
    """Of the men who fight, as they took the field. They are the first of the force's."""


class Claim(Frozen):
    """A result that a player has reported, until the other side agrees."""

    by: Person
    side: int
    winner: int | None


class Battle(Mutable):
    number: int
    turn: int
    players: tuple[list[Person], list[Person]]
    """In seat order."""
    scenario: str = ""
    mode: Mode = "board"
    clash: Clash | None = None
    contingents: list[Contingent] = []
    thread_id: int | None = None
    game_id: int | None = None
    claim: Claim | None = None
    verdict: Verdict | None = None
    is_ruled: bool = False
    """The verdict is the campaign's, and the thread must be told of it."""
    scored: bool = False

    def side_of(self, person: Person) -> int | None:
        return next((side for side, own in enumerate(self.players) if any(p.id == person.id for p in own)), None)

    def members(self, side: int) -> list[Person]:
        return [player for player in self.players[side] if player.is_member]


class NoThread(StrEnum):
    """Why Discord would not open a battle's thread."""

    PERMISSIONS = "permissions"
    TOO_MANY = "too_many"
    REFUSED = "refused"
    OUTAGE = "outage"


class Campaign(Versioned):
    upgrades = (upgrades.to_format_2,)
    model_config = {"hide_input_in_errors": True}

    # Settled as it opens.
    id: int = Field(default=0, exclude=True)
    plan: Plan
    organiser: Person
    turn_seconds: int
    """For a turn's battles."""
    orders_seconds: int = 0
    pace: int | None
    old_scoring: bool = False
    """The first release opened it, so an unfinished battle goes to whoever missed fewer turns."""

    entrants: list[Entrant] = []
    forces: list[Force] = []
    """The computer commands any that no entrant does."""
    computer_sides: list[int] = []
    successors: dict[str, Person] = {}
    """By the id of someone who has left, who takes their seats in the battles under way."""
    turn: int = 0
    battles: list[Battle] = []
    over: bool = False
    is_abandoned: bool = False
    """It was ended with no winner."""

    # On a map.
    maybe_theatre: Theatre | None = None
    unsettled: Theatre | None = None
    """The map as last turn's battles were fought on it, while their results can still be corrected."""
    ordering: bool = False
    intents: dict[int, Intent] = Field(default={}, repr=False)
    """By force. They are secret."""

    deadline: int | None = None
    held_until: int = 0
    """The end of the holidays that the deadline has been moved for."""
    paused_at: int | None = None
    credited_to: int = 0
    """The bot's absences up to this time have been given back."""
    stalled_by: NoThread = NoThread.PERMISSIONS
    """It counts only while the campaign is stalled."""
    untold: dict[str, int] = {}
    """Who is still to be pinged, for their orders or with the result, and when."""

    changes: int = 0
    changes_told: int = 0
    """While it is behind `changes`, the battles' threads have yet to learn of something."""

    @classmethod
    def load(cls, row: TrailRow) -> Self:
        campaign = cls.model_validate_json(row.record or "")
        campaign.id = row.id
        return campaign

    @property
    def game(self) -> str:
        return self.plan.game

    @property
    def title(self) -> str:
        return self.plan.name or f"{TITLES[self.game]} campaign"

    @property
    def carry_over(self) -> CarryOver:
        return CARRY_OVER[self.game]

    @property
    def armies(self) -> Armies:
        assert isinstance(self.carry_over, Armies)
        return self.carry_over

    @property
    def upkeep(self) -> Upkeep:
        return Upkeep(self.armies, self.forces)

    @property
    def theatre(self) -> Theatre:
        assert self.maybe_theatre is not None, "it is a league"
        return self.maybe_theatre

    @property
    def stalled(self) -> bool:
        """Says whether the turn has no deadline, because Discord refused a battle's thread."""
        return self.turn > 0 and self.deadline is None and not self.over

    @property
    def next_due(self) -> int | None:
        if self.changes != self.changes_told:
            return _AT_ONCE
        if self.paused_at:
            return None
        return min(filter(None, [self.deadline, *self.untold.values()]), default=None)

    @property
    def playing(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.has_left and not entrant.person.is_forgotten]

    def team(self, side: int | None) -> list[Entrant]:
        return [entrant for entrant in self.playing if entrant.side == side]

    def entrant(self, person_id: str) -> Entrant:
        return next(entrant for entrant in self.entrants if entrant.person.id == person_id)

    def entry_of(self, person: Person) -> Entrant | None:
        """Gives a person's place, even if they have left."""
        return next((entrant for entrant in self.entrants if entrant.person.id == person.id), None)

    def commander(self, force: int) -> Person:
        return next((entrant.person for entrant in self.entrants if force in entrant.forces), COMPUTER)

    def forces_of(self, side: int | None) -> list[int]:
        return [number for number, force in enumerate(self.forces) if force.side == side]

    def battles_of(self, turn: int) -> list[Battle]:
        return [battle for battle in self.battles if battle.turn == turn]

    @property
    def has_a_board(self) -> bool:
        """Says whether its game has one. Without it the computer can fight no battle."""
        return ruleset_preferring(self.game, board=True).has_board

    @property
    def unscored(self) -> list[Battle]:
        return [battle for battle in self.battles if not battle.scored]

    def battle(self, number: int) -> Battle:
        return self.battles[number - 1]

    def side_name(self, battle: Battle, side: int) -> str:
        return self.plan.sides[side].name if self.plan.has_map else battle.players[side][0].name

    def battle_title(self, battle: Battle) -> str:
        if battle.clash:
            return self.plan.areas[battle.clash.area].name
        return f"{self.side_name(battle, 0)} v {self.side_name(battle, 1)}"

    def side_in(self, battle: Battle, person: Person) -> int | None:
        """Gives the side that someone would have win a battle: on a map their own, whether or not they fight in it."""
        entrant = self.entry_of(person)
        return entrant.side if entrant and self.plan.has_map else battle.side_of(person)

    def has_a_stake(self, person: Person, battle: Battle) -> bool:
        return self.side_in(battle, person) is not None

    def referee_for(self, battle: Battle) -> Person:
        return UMPIRE if self.has_a_stake(self.organiser, battle) else self.organiser

    @property
    def awaited(self) -> list[Entrant]:
        """Gives those whose orders or battles the turn is waiting for."""
        if self.ordering:
            return [entrant for entrant in self.playing if not self.intents.keys() >= set(entrant.forces)]
        return [e for e in self.playing if any(battle.side_of(e.person) is not None for battle in self.unscored)]

    def holiday_left(self, entrant: Entrant) -> int:
        return self.plan.holiday_days * 86400 - entrant.holiday_taken

    def opponents_points(self, entrant: Entrant) -> int:
        return sum(self.entrant(meeting.opponent).points for meeting in entrant.met)

    @property
    def standings(self) -> list[Entrant]:
        """Gives a league's table. Those who have left come last."""
        return sorted(self.entrants, key=lambda e: (e.has_left, -e.points, -e.wins, -self.opponents_points(e), -e.lot))
