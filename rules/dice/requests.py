"""A roll that someone asked for, and the event of making it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice.comparisons import Comparison
from rules.dice.expressions import Expression, evaluate
from rules.dice.handfuls import Handful
from rules.dice.pools import Pool
from rules.dice.throws import Dice
from rules.events import Event
from rules.facts import Wording


@dataclass(slots=True)
class Request:
    """One roll, perhaps repeated."""

    expression: Expression
    repeats: int = 1
    comment: str = ""
    pools: Sequence[Pool] = ()
    notes: tuple[str, ...] = ()
    """What is easy to mistake in how it was read."""
    test: Comparison | None = None
    """What the total must meet to pass."""

    def __str__(self) -> str:
        text = f"{self.repeats}#{self.expression}" if self.repeats > 1 else str(self.expression)
        # Without `vs`, a comparison straight after some dice could be read back as a count.
        return f"{text} vs {str(self.test).removeprefix('>=')}" if self.test else text


@dataclass(slots=True)
class Total:
    value: int
    handfuls: tuple[Handful, ...]
    passed: bool | None = None
    """Whether it met its test, if it had one."""


class DiceRolled(Event, kind="dice_rolled"):
    reading: str
    totals: tuple[Total, ...]
    comment: str = ""
    notes: tuple[Wording, ...] = ()


def roll_request(request: Request, dice: Dice) -> DiceRolled:
    totals = []
    for _ in range(request.repeats):
        thrown: list[Handful] = []
        value = evaluate(request.expression, dice, thrown)
        totals.append(Total(value, tuple(thrown), request.test.met_by(value) if request.test else None))
    return DiceRolled(reading=str(request), totals=tuple(totals), comment=request.comment, notes=request.notes)


def reading(requests: Sequence[Request]) -> str:
    return "; ".join(map(str, requests))
