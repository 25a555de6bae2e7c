"""Orders on the board."""

from typing import ClassVar, Literal

from rules.frag.state import Aim
from rules.grids.cells import Cell
from rules.model import Frozen
from rules.protocol import Action


class StandingOrder(Frozen):
    order: Literal["fire", "hold", "ask"] = "fire"
    min_chance: int = 50
    aim: Aim = Aim()
    shots: int | None = None
    target: str | None = None


class Move(Action):
    waypoints: tuple[Cell, ...]
    as_far_as_possible: bool = False


class Jump(Action):
    to: Cell


class Attack(Action):
    kind: Literal["attack"] = "attack"
    target: str
    aim: Aim


class Done(Action):
    kind: Literal["end his turn"] = "end his turn"


class Interrupt(Action):
    aim: Aim


class Answer(Action):
    """A camper who has been asked says how to go on for the rest of this turn."""

    mood: Literal["wait", "let him go", "standing order"]


class Deed(Action):
    deed: str
    card: str | None = None
    on: str | None = None


class Camp(Action):
    edit: ClassVar[bool] = True
    standing: StandingOrder
