"""What a game carries from one campaign battle to the next."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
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


class CarryOver(ABC):
    choices: ClassVar[tuple[str, ...]] = ()
    """What a player may put in `kept["choice"]`."""

    @abstractmethod
    def field(self, scenario: Any, players: Sequence[tuple[str, Kept]]) -> Any:
        """Gives the scenario for a battle between two players, each a name and what he has kept, in seat order."""

    def after(self, state: Any, seat: str, player: str, kept: Kept, dice: Dice) -> tuple[Kept, list[Event]]:
        """Gives what a player keeps from a battle that has ended in `state`."""
        return kept, []

    @abstractmethod
    def describe(self, kept: Kept) -> list[str]:
        """Puts what a player has kept into words."""
