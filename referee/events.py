"""What can happen around a game, whichever game it is."""

from referee.dice import TypedFace
from referee.game import Person
from rules.events import Event


class Procedure(Event, kind="procedure"):
    """The referee's own business, which a replay of the rules does not give."""


class GameOpened(Procedure, kind="game_opened"):
    game: str
    mode: str
    scenario: str
    referee: Person


class TrailOpened(Procedure, kind="trail_opened"):
    commitment: str
    sealed_commitment: str


class SeatTaken(Procedure, kind="seat_taken"):
    seat: str
    name: str
    player: Person


class SeatLeft(Procedure, kind="seat_left"):
    seat: str
    name: str
    player: Person


class GameStarted(Procedure, kind="game_started"):
    title: str


class GameEnded(Procedure, kind="game_ended"):
    by: Person


class SealBroken(Procedure, kind="seal_broken"):
    sealed_key: str
    sealed_rolls: int


class Conceded(Procedure, kind="conceded"):
    name: str


class DiceTyped(Procedure, kind="dice_typed"):
    by: Person
    faces: tuple[TypedFace, ...]


class TypedDiceDropped(Procedure, kind="typed_dice_dropped"):
    faces: tuple[int, ...]


class RefereeActed(Procedure, kind="referee_acted"):
    by: Person
    names: tuple[str, ...] = ()
    """The seats that he acted for."""


class RolledBy(Procedure, kind="rolled_by"):
    by: Person
    secret: bool = False


class SecretRollShown(Procedure, kind="secret_roll_shown"):
    by: Person
    entry: int
    key: str


class TimeRanOut(Procedure, kind="time_ran_out"):
    name: str


class RefereeLooked(Procedure, kind="referee_looked"):
    by: Person
