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


Act = Annotated[Appointment | Rewind | TypeDice | Correction | NewPace | Handover, Field(discriminator="act")]
