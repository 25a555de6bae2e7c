"""A campaign's record, and its standings."""

from typing import Self

from referee.game.people import Person
from rules.carry_over import Kept
from rules.model import Mutable, Versioned
from storage.trails import TrailRow

WIN, DRAW = 3, 1


class Entrant(Mutable):
    person: Person
    lot: int = 0
    """Rolled at the start: it makes the first pairings, and breaks the last tie."""
    points: int = 0
    wins: int = 0
    """In battle. A bye scores as a win but is not one."""
    byes: int = 0
    met: list[tuple[str, bool]] = []
    """Each opponent's id, and whether this player had the first seat."""
    kept: Kept = {}


class Battle(Mutable):
    players: tuple[str, str]
    """In seat order."""
    thread_id: int | None = None
    game_id: int | None = None
    scored: bool = False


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
    over: bool = False
    untold: dict[str, int] = {}
    """Who is still to be pinged with the result, and when their quiet hours end."""

    @classmethod
    def load(cls, row: TrailRow) -> Self:
        return cls.model_validate_json(row.record or "")

    @property
    def stalled(self) -> bool:
        """Discord refused a battle's thread, so the turn has no deadline until it is made."""
        return self.turn > 0 and self.deadline is None and not self.over

    @property
    def next_due(self) -> int | None:
        return self.deadline or min(self.untold.values(), default=None)

    def entrant(self, person_id: str) -> Entrant:
        return next(entrant for entrant in self.entrants if entrant.person.id == person_id)

    def opponents_points(self, entrant: Entrant) -> int:
        return sum(self.entrant(opponent).points for opponent, _ in entrant.met)

    @property
    def standings(self) -> list[Entrant]:
        return sorted(self.entrants, key=lambda e: (-e.points, -e.wins, -self.opponents_points(e), -e.lot))
