"""Orders on the tabletop."""

from typing import ClassVar, Literal

from rules.frag.cards import GadgetCard, WeaponCard
from rules.frag.deeds import DeedKind
from rules.frag.fighter import Aim
from rules.protocol import Action, Rolling


class InHand(Action):
    """An order that knows which other fighters its sender plays."""

    holds: tuple[str, ...] = ()
    """The fighters in the same hands, whom there is no need to wait for."""


class Move(InHand):
    points: int


class Attack(InHand, Rolling):
    kind: Literal["attack"] = "attack"
    target: str
    aim: Aim
    range: int


class Done(InHand):
    kind: Literal["end_turn"] = "end_turn"


class Interrupt(InHand, Rolling):
    aim: Aim
    range: int
    after: int | None = None
    """How many points into his last move the mover was seen."""


class Deed(InHand):
    kind: DeedKind
    card: str | None = None
    on: str | None = None


class Give(Action):
    who: str
    card: WeaponCard | GadgetCard


class Hold(Action):
    edit: ClassVar[bool] = True
    hold: bool | None
    """None only asks what the order is."""
