"""A guided first game: a small scenario, a gentle opponent, and one idea at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rules.events import Event
from rules.orders import Order
from rules.protocol import Decision
from rules.tactics import Player


@dataclass(frozen=True)
class Idea:
    text: str
    """It teaches the panel, with the names of buttons and choices marked **strong**."""
    orders: tuple[str, ...]
    """What its button does: the first of these that is legal."""
    learnt: Callable[[Event], bool]


def stand_still(view: object, decision: Decision) -> list[Order]:
    return [decision.default.order]


@dataclass(frozen=True)
class Lesson:
    scenario_file: Path
    ideas: tuple[Idea, ...]
    moral: str
    sparring: Player = stand_still
    """Plays the second seat until the last idea is learnt. The veteran takes over if the learner plays on."""
