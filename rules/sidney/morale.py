"""The test that a unit takes for each casualty."""

from collections.abc import Iterator
from enum import IntEnum
from fractions import Fraction

from rules.dice.rolls import Check, Modifier
from rules.facts import Added
from rules.model import Frozen
from rules.refusal import Refusal
from rules.rulings import Ruling, as_modifiers
from rules.text.english import listed, signed


class Markers(IntEnum):
    STEADY = 0
    SUPPRESSED = 1
    RETIRING = 2
    ROUTING = 3

    @property
    def word(self) -> str:
        return self.name.lower()

    def one_more(self) -> "Markers":
        return Markers(min(self + 1, Markers.ROUTING))


class MoraleTest(Frozen):
    left: int
    of: int
    in_cover: bool = False
    retiring: bool = False
    penalties_add: bool = False
    rulings: Added[tuple[Ruling, ...]] = ()

    @property
    def strength(self) -> Fraction:
        return Fraction(self.left, self.of)

    @property
    def takes_quarter_penalty(self) -> bool:
        return self.strength < Fraction(1, 4)

    @property
    def takes_half_penalty(self) -> bool:
        """Whether the −1 applies. The penalties are tiers of one measure, so they add only if the switch says so."""
        if self.takes_quarter_penalty:
            return self.penalties_add
        return self.strength < Fraction(1, 2)


def modifiers(test: MoraleTest) -> Iterator[Modifier]:
    """Gives what is added to the die for `test`."""
    if test.in_cover:
        yield Modifier(+1, "in cover")
    if test.retiring:
        yield Modifier(-1, "retiring")
    if test.takes_quarter_penalty:
        yield Modifier(-2, "under quarter strength")
    if test.takes_half_penalty:
        yield Modifier(-1, "under half strength")
    yield from as_modifiers(test.rulings)


def to_pass(test: MoraleTest) -> Check:
    """Gives the roll that the unit needs, or it takes a marker."""
    return Check("morale", "morale", 2, ("pass", "fail"), tuple(modifiers(test)))


def to_pass_when_called(test: MoraleTest) -> Check:
    """Gives the roll for a test that someone asks for. Refuses one that cannot be passed, as a casualty's never is."""
    check = to_pass(test)
    if not check.chance:
        working = listed(f"{modifier.reason} {signed(modifier.amount)}" for modifier in check.modifiers)
        raise Refusal(f"Morale passes on {check.base}+, and with {working} it would need {check.needs}.")
    return check


def to_rally(test: MoraleTest) -> Check:
    """Gives the roll that takes a marker off. It is a house rule, behind a switch."""
    return Check("rally", "switches", 5, ("rallies", "does not rally"), tuple(modifiers(test)))
