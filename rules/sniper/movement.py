"""A man's points, and what he pays for each thing that he does with them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.files.problems import Problem
from rules.model import Frozen
from rules.sniper.faults import raise_any

MOST_POINTS = 25
"""The tabletop's panel lists every amount in one menu."""

_Points = Annotated[int, Field(ge=1, le=MOST_POINTS)]
_COSTS = ("clear", "door", "rubble", "window", "standing_up", "hand_to_hand")


class Movement(Frozen):
    """The defaults are for games that were stored with no such table, and so must never change."""

    points: _Points = 10
    wounded: _Points | None = None
    """A wounded man's points, if they are not half."""
    clear: _Points = 1
    door: _Points = 1
    rubble: _Points = 2
    window: _Points = 4
    crawling: _Points = 2
    """What a hex's cost is multiplied by for a prone man."""
    standing_up: _Points = 5
    hand_to_hand: int = Field(default=5, ge=0, le=MOST_POINTS)

    @model_validator(mode="after")
    def _check_affordable(self) -> Self:
        advice = f"more than a fit man's {self.points} points. Make it {self.points} or less, or raise points."
        amounts = {name: getattr(self, name) or 0 for name in ("wounded", *_COSTS)}
        raise_any(Problem((name,), f"{amount} is {advice}") for name, amount in amounts.items() if amount > self.points)
        return self

    def allowance(self, *, wounded: bool) -> int:
        """Gives what a man can spend in a turn."""
        if not wounded:
            return self.points
        return self.wounded or max(1, self.points // 2)

    def pace(self, *, crawling: bool) -> int:
        """Gives the points that a man pays for each point of the ground's cost."""
        return self.crawling if crawling else 1

    def range_of(self, points: int, *, crawling: bool) -> int:
        """Gives the most that `points` pay for, in the ground's own costs."""
        return points // self.pace(crawling=crawling)

    @property
    def cheapest_hex(self) -> int:
        return min(self.clear, self.door, self.rubble, self.window)
