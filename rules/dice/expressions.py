"""Arithmetic on pools of dice: how each part reads, what it can come to, and rolling it."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from rules.dice.handfuls import Handful, roll_pool
from rules.dice.pools import Pool
from rules.dice.throws import Dice

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)

    @property
    def bounds(self) -> tuple[int, int]:
        return self.value, self.value


@dataclass(slots=True)
class Bracket:
    inner: "Expression"
    negated: bool = False
    """A leading minus, which is written with no brackets of its own."""

    def __str__(self) -> str:
        return f"-{self.inner!s}" if self.negated else f"({self.inner!s})"

    @property
    def bounds(self) -> tuple[int, int]:
        least, most = self.inner.bounds
        return (-most, -least) if self.negated else (least, most)


@dataclass(slots=True)
class Operation:
    left: "Expression"
    sign: str
    right: "Expression"
    bounds: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.left!s}{self.sign}{self.right!s}"


Expression = Number | Pool | Bracket | Operation


def evaluate(expression: Expression, dice: Dice, thrown: list[Handful]) -> int:
    """Rolls an expression from left to right, and adds what each pool threw to `thrown`."""
    if isinstance(expression, Number):
        return expression.value
    if isinstance(expression, Operation):
        left = evaluate(expression.left, dice, thrown)
        return ARITHMETIC[expression.sign](left, evaluate(expression.right, dice, thrown))
    if isinstance(expression, Pool):
        handful = roll_pool(expression, dice)
        thrown.append(handful)
        return handful.value
    value = evaluate(expression.inner, dice, thrown)
    return -value if expression.negated else value
