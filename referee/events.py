"""What can happen around a game, whichever game it is."""

from referee.dice import TypedFace
from referee.game import Person
from rules.events import Event


class GameOpened(Event, kind="game_opened"):
    game: str
    mode: str
    scenario: str
    referee: Person


class TrailOpened(Event, kind="trail_opened"):
    commitment: str
    sealed_commitment: str


class SeatTaken(Event, kind="seat_taken"):
    seat: str
    name: str
    player: Person


class SeatLeft(Event, kind="seat_left"):
    seat: str
    name: str
    player: Person


class GameStarted(Event, kind="game_started"):
    title: str


class GameEnded(Event, kind="game_ended"):
    by: Person


class SealBroken(Event, kind="seal_broken"):
    sealed_key: str
    sealed_rolls: int


class Conceded(Event, kind="conceded"):
    name: str


class DiceTyped(Event, kind="dice_typed"):
    by: Person
    faces: tuple[TypedFace, ...]


class TypedDiceDropped(Event, kind="typed_dice_dropped"):
    faces: tuple[int, ...]


class RefereeActed(Event, kind="referee_acted"):
    by: Person
    names: tuple[str, ...] = ()
    """The seats that he acted for."""
