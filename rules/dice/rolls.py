"""A roll with its working, and the check that both makes one and knows its chance."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal

from rules.dice.chances import at_least
from rules.dice.throws import Dice, Throw, faces_of
from rules.facts import Added, Wording
from rules.model import Frozen


class Modifier(Frozen):
    amount: int
    reason: Wording

    def __init__(self, amount: int, reason: str) -> None:
        super().__init__(amount=amount, reason=reason)  # type: ignore[call-arg]


class Roll(Frozen):
    kind: Literal["roll"] = "roll"
    throws: tuple[Throw, ...]
    seat: str
    rule: Wording
    """The topic of `/rules` that called for it."""
    outcome: Wording = ""
    modifiers: tuple[Modifier, ...] = ()
    needs: int | None = None
    """What the faces themselves must total, once the modifiers are allowed for."""
    or_under: bool = False
    chance: Fraction | None = None
    result: Added[str | None] = None
    """The code of what a table gave for it, where no one number was needed."""

    derived_facts: ClassVar = ("outcome_code",)

    @property
    def outcome_code(self) -> str | None:
        """Gives the outcome if it is one of the codes that `umpire odds` uses, which no release may reword."""
        return self.outcome if self.outcome in ("hit", "miss", "pass", "fail") else None

    @property
    def faces(self) -> tuple[int, ...]:
        return faces_of(self.throws)

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def succeeded(self) -> bool:
        assert self.needs is not None
        return self.total <= self.needs if self.or_under else self.total >= self.needs


def roll(dice: Dice, purpose: str, count: int, seat: str, rule: str, *, sides: int = 6, sealed: bool = False) -> Roll:
    return Roll(throws=tuple(dice.throw(purpose, count, sides, sealed=sealed)), seat=seat, rule=rule)


@dataclass(frozen=True)
class Check:
    """Some d6 against a number. The odds shown and the roll made both come from here."""

    purpose: str
    rule: str
    base: int
    outcomes: tuple[str, str]
    """The words for success and for failure."""
    modifiers: tuple[Modifier, ...] = ()
    dice: int = 1
    or_under: bool = False

    @property
    def needs(self) -> int:
        return self.base - sum(modifier.amount for modifier in self.modifiers)

    @property
    def chance(self) -> Fraction:
        if self.or_under:
            return 1 - at_least(self.needs + 1, self.dice)
        return at_least(self.needs, self.dice)

    def odds(self) -> dict[str, Fraction]:
        return dict(zip(self.outcomes, (self.chance, 1 - self.chance), strict=True))

    def roll(self, dice: Dice, seat: str, *, sealed: bool = False) -> Roll:
        made = roll(dice, self.purpose, self.dice, seat, self.rule, sealed=sealed).but(
            modifiers=self.modifiers, needs=self.needs, or_under=self.or_under, chance=self.chance
        )
        success, failure = self.outcomes
        return made.but(outcome=success if made.succeeded else failure)
