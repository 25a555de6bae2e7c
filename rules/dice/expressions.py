"""Dice expressions: how each part reads, what it can come to, and rolling it."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from rules.dice.throws import Dice, Throw, faces_of

MOST_EXPLOSIONS = 10
"""How often one die may be rolled again."""

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}
_COMPARED = {">=": "{} or more", ">": "more than {}", "<=": "{} or less", "<": "less than {}", "=": "{}"}


@dataclass(slots=True)
class Handful:
    """What one `Pool` threw."""

    reading: str
    throws: tuple[Throw, ...]
    value: int


@dataclass(slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)

    @property
    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def roll(self, dice: Dice, thrown: list[Handful]) -> int:
        return self.value


@dataclass(slots=True)
class Pool:
    """Like dice, with at most one way of reading them besides adding up."""

    count: int
    sides: int
    keep: tuple[str, int] | None = None
    """`kh` or `kl`, and how many."""
    counts: tuple[str, int] | None = None
    explodes: bool = False
    d66: bool = False

    def __str__(self) -> str:
        if rule := self.keep or self.counts:
            return f"{self.count}d{self.sides}{rule[0]}{rule[1]}"
        return f"{self.count}d{self.sides}{'!' if self.explodes else ''}"

    @property
    def wanted(self) -> str:
        """Says what it counts, in words."""
        return _COMPARED[self.counts[0]].format(self.counts[1]) if self.counts else ""

    @property
    def note(self) -> str | None:
        """Says what is easy to mistake about it."""
        if self.counts:
            note = f"counts the dice that show {self.wanted}"
            if self.counts[1] > self.sides:
                note += f", not their total, and a d{self.sides} stops at {self.sides}"
            return note
        if self.keep:
            return f"keeps the {'highest' if self.keep[0] == 'kh' else 'lowest'} {self.keep[1]}"
        if self.explodes:
            return f"rolls each {self.sides} again and adds it, up to {MOST_EXPLOSIONS} times a die"
        return "is one d6 for the tens and one for the units" if self.d66 else None

    @property
    def bounds(self) -> tuple[int, int]:
        if self.counts:
            return 0, self.count
        kept = self.keep[1] if self.keep else self.count
        lowest = 11 if self.d66 else 1
        highest = self.sides * (MOST_EXPLOSIONS + 1) if self.explodes else self.sides
        return kept * lowest, kept * highest

    def roll(self, dice: Dice, thrown: list[Handful]) -> int:
        if self.d66:
            throws = dice.throw("roll", self.count * 2, 6)
            values = faces_of(throws)
            values = tuple(10 * tens + units for tens, units in zip(values[::2], values[1::2], strict=True))
        else:
            throws = dice.throw("roll", self.count, self.sides)
            values = faces_of(throws)
        if self.explodes:
            for _ in range(MOST_EXPLOSIONS):
                again = values.count(self.sides)
                if not again:
                    break
                more = dice.throw("roll", again, self.sides)
                throws += more
                values = faces_of(more)
            values = faces_of(throws)
        if self.keep:
            value = sum(sorted(values, reverse=self.keep[0] == "kh")[: self.keep[1]])
        elif self.counts:
            value = sum(COMPARISONS[self.counts[0]](face, self.counts[1]) for face in values)
        else:
            value = sum(values)
        thrown.append(Handful(str(self), tuple(throws), value))
        return value


@dataclass(slots=True)
class Bracket:
    inner: "Expression"
    negated: bool = False
    """A leading minus, which is written with no brackets of its own."""

    def __str__(self) -> str:
        return f"-{self.inner}" if self.negated else f"({self.inner})"

    @property
    def bounds(self) -> tuple[int, int]:
        least, most = self.inner.bounds
        return (-most, -least) if self.negated else (least, most)

    def roll(self, dice: Dice, thrown: list[Handful]) -> int:
        value = self.inner.roll(dice, thrown)
        return -value if self.negated else value


@dataclass(slots=True)
class Operation:
    left: "Expression"
    sign: str
    right: "Expression"
    bounds: tuple[int, int]

    @classmethod
    def of(cls, left: "Expression", sign: str, right: "Expression") -> "Operation":
        """Joins two expressions, and works out their bounds. A divisor's bounds must leave out 0."""
        (a, b), (c, d) = left.bounds, right.bounds
        if sign in "+-":
            return cls(left, sign, right, (a + c, b + d) if sign == "+" else (a - d, b - c))
        operate = ARITHMETIC[sign]
        corners = operate(a, c), operate(a, d), operate(b, c), operate(b, d)
        return cls(left, sign, right, (min(corners), max(corners)))

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"

    def roll(self, dice: Dice, thrown: list[Handful]) -> int:
        return ARITHMETIC[self.sign](self.left.roll(dice, thrown), self.right.roll(dice, thrown))


Expression = Number | Pool | Bracket | Operation
