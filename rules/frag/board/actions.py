"""Orders on the board."""

from typing import ClassVar, Literal

from rules.frag.deeds import DeedKind
from rules.frag.fighter import Aim
from rules.grids.cells import Cell
from rules.model import Frozen
from rules.protocol import Action, Rolling

Mood = Literal["wait", "let_go", "follow_order"]
"""Wait for his last chance, let the mover go, or shoot as his standing order says."""


class StandingOrder(Frozen):
    """When a camper shoots, and with what."""

    order: Literal["fire", "hold", "ask"] = "fire"
    min_chance: int = 50
    """To hit, in per cent."""
    aim: Aim = Aim()
    shots: int | None = None
    """The most in one interruption."""
    target: str | None = None


class Move(Action):
    waypoints: tuple[Cell, ...]
    as_far_as_possible: bool = False


class Jump(Action):
    to: Cell


class Attack(Rolling):
    kind: Literal["attack"] = "attack"
    target: str
    aim: Aim


class Done(Action):
    kind: Literal["end_turn"] = "end_turn"


class Interrupt(Rolling):
    aim: Aim


class Answer(Action):
    """A camper who has been asked says how to go on for the rest of this turn."""

    mood: Mood


class Deed(Action):
    kind: DeedKind
    card: str | None = None
    on: str | None = None


class Camp(Action):
    edit: ClassVar[bool] = True
    standing: StandingOrder
