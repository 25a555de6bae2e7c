"""What a game carries from one campaign battle to the next."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

from rules.dice.rolls import Roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.facts import Added, Wording

Kept = dict[str, Any]
"""One player's part, as stored. It is empty until his first battle is over."""


class CarriedOver(Event, kind="carried_over"):
    player: str
    change: Wording
    roll: Roll | None = None
    code: Added[str] = ""


class CarryOver:
    choices: ClassVar[tuple[str, ...]] = ()
    """What a player may put in `kept["choice"]`."""
    ahead: ClassVar[str] = "has the greater share of its men left"
    """Who leads in an unfinished battle, in words that follow "the side that"."""

    def field(self, scenario: Any, players: Sequence[tuple[str, Kept]]) -> Any:
        """Gives the scenario for a battle between two players, each a name and what he has kept, in seat order."""
        return scenario

    def after(self, state: Any, seat: str, player: str, kept: Kept, dice: Dice) -> tuple[Kept, list[Event]]:
        """Gives what a player keeps from a battle that has ended in `state`."""
        return kept, []

    def describe(self, kept: Kept) -> list[str]:
        """Puts what a player has kept into words."""
        return ["The forces start afresh in every battle. Opponents swap sides when they meet again."]

    def standing(self, state: Any, seat: str) -> Fraction:
        """Measures how well a seat is doing, to judge an unfinished battle by."""
        return Fraction(0)

    def turns_in(self, scenario: Any) -> int:
        """Gives the most turns that a battle can wait for, one after another."""
        return 0
