"""What consent can be asked for."""

from typing import Annotated, Literal

from pydantic import Field

from referee.game.people import Person
from referee.journal.dice import TypedFace
from rules.model import Frozen
from rules.orders import Order


class Rewind(Frozen):
    act: Literal["rewind"] = "rewind"
    to: int
    """The first entry to void."""


class TypeDice(Frozen):
    act: Literal["dice"] = "dice"
    faces: tuple[TypedFace, ...]


class Correction(Frozen):
    """Any order from the referee's own seat: `set`, or one such as a called morale test."""

    act: Literal["set"] = "set"
    order: Order


class NewPace(Frozen):
    act: Literal["pace"] = "pace"
    seconds: int | None = None


class Handover(Frozen):
    act: Literal["replace"] = "replace"
    seat: str
    name: str
    to: Person


class Appointment(Frozen):
    act: Literal["appoint"] = "appoint"
    referee: Person


class RuledOrder(Frozen):
    """A playing referee's order for a seat on the board, with a modifier."""

    act: Literal["modify"] = "modify"
    order: Order


class Restatement(Frozen):
    act: Literal["restate"] = "restate"
    n: int
    stated: dict[str, str]


class Joining(Frozen):
    act: Literal["join"] = "join"
    side: str
    name: str
    figures: tuple[str, ...]
    names: tuple[str, ...]


class Concession(Frozen):
    act: Literal["concede"] = "concede"
    seat: str
    name: str


class Reopening(Frozen):
    act: Literal["reopen"] = "reopen"


Act = Annotated[
    Appointment
    | Rewind
    | TypeDice
    | Correction
    | NewPace
    | Handover
    | RuledOrder
    | Restatement
    | Joining
    | Concession
    | Reopening,
    Field(discriminator="act"),
]
