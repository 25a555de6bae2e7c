"""A campaign's record, and its standings."""

from enum import StrEnum
from typing import NamedTuple, Self

from referee.game.people import Person
from rules.carry_over import Kept
from rules.model import Mutable, Versioned
from storage.trails import TrailRow

WIN, DRAW = 3, 1


class Meeting(NamedTuple):
    opponent: str
    had_first_seat: bool


class Entrant(Mutable):
    person: Person
    lot: int = 0
    """Rolled at the start: it makes the first pairings, and breaks the last tie."""
    points: int = 0
    wins: int = 0
    """In battle. A bye scores as a win but is not one."""
    byes: int = 0
    met: list[Meeting] = []
    kept: Kept = {}


class Battle(Mutable):
    players: tuple[str, str]
    """In seat order."""
    thread_id: int | None = None
    game_id: int | None = None
    scored: bool = False


class NoThread(StrEnum):
    """Why Discord would not open a battle's thread."""

    PERMISSIONS = "permissions"
    TOO_MANY = "too_many"
    REFUSED = "refused"
    OUTAGE = "outage"


class Campaign(Versioned):
    game: str
    organiser: Person
    turns: int
    turn_seconds: int
    pace: int | None
    entrants: list[Entrant] = []
    turn: int = 0
    battles: list[Battle] = []
    """This turn's."""
    deadline: int | None = None
    credited_to: int = 0
    """The bot's absences up to this time have been given back."""
    stalled_by: NoThread = NoThread.PERMISSIONS
    """It counts only while the campaign is stalled."""
    over: bool = False
    untold: dict[str, int] = {}
    """Who is still to be pinged with the result, and when their quiet hours end."""

    @classmethod
    def load(cls, row: TrailRow) -> Self:
        return cls.model_validate_json(row.record or "")

    @property
    def stalled(self) -> bool:
        """Says whether the turn has no deadline, because Discord refused a battle's thread."""
        return self.turn > 0 and self.deadline is None and not self.over

    @property
    def next_due(self) -> int | None:
        return self.deadline or min(self.untold.values(), default=None)

    def entrant(self, person_id: str) -> Entrant:
        return next(entrant for entrant in self.entrants if entrant.person.id == person_id)

    def has_entered(self, person: Person) -> bool:
        return any(entrant.person.id == person.id for entrant in self.entrants)

    def opponents_points(self, entrant: Entrant) -> int:
        return sum(self.entrant(meeting.opponent).points for meeting in entrant.met)

    @property
    def standings(self) -> list[Entrant]:
        return sorted(self.entrants, key=lambda e: (-e.points, -e.wins, -self.opponents_points(e), -e.lot))
