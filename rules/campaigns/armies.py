"""What a game must say for its figures to live on from battle to battle."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from pydantic import BaseModel

from rules.campaigns.forces import Kit, Trooper
from rules.carry_over import CarryOver


class Harm(StrEnum):
    NONE = "none"
    WOUNDED = "wounded"
    DOWN = "down"
    """Out of the battle. A roll says whether he pulls through."""
    KILLED = "killed"
    CAPTURED = "captured"


class Fate(NamedTuple):
    """How a man came out of a battle."""

    name: str
    harm: Harm
    kills: int
    """In all, counting those that he went in with."""
    weapon: str


class Party(NamedTuple):
    """A force as it takes the field."""

    name: str
    seat: str
    kit: Kit
    men: Sequence[Trooper]


class Armies(CarryOver):
    campaign_files: ClassVar[tuple[Path, ...]] = ()
    """The built-in map campaigns. The first is the default."""
    muster_type: ClassVar[type[BaseModel]]
    """A unit as a scenario file lists it, which is how a campaign file lists a force."""
    takes_either_seat: ClassVar[bool]
    """Whether one force can fight for either side, and so be a league player's own."""
    pulls_through: ClassVar[int]
    """What a man who is down needs on a d6."""
    has_wounds: ClassVar[bool]
    """Whether the game has a rule for a wounded man. If not, a marker makes him shoot worse."""

    def muster_fields(self, written: dict[str, Any], seat: str | None) -> dict[str, Any]:
        """Adds to a force, as a campaign file has it, whatever `muster_type` needs."""
        return written

    @abstractmethod
    def kit_of(self, muster: Any) -> Kit: ...

    @abstractmethod
    def seat_for(self, kit: Kit) -> str | None:
        """Gives the only seat that such a force can fight for, if there is only one."""

    @abstractmethod
    def musters(self, scenario: Any) -> Sequence[Any]:
        """Gives a scenario's own units, in order."""

    def battlefield(self, written: dict[str, Any]) -> dict[str, Any]:
        """Gives stand-in forces to a scenario that a campaign file writes without any."""
        return written

    @abstractmethod
    def take_field(
        self, scenario: Any, parties: Sequence[Party], attacker: str | None, side_names: Mapping[str, str]
    ) -> Any:
        """Gives a board's scenario with these as its only units, in this order.

        `attacker` is the seat that has marched on the other, if either has. `side_names` may be empty.
        """

    @abstractmethod
    def fates(self, state: Any, unit: int, men: Sequence[Trooper]) -> list[Fate]:
        """Says what became of `men`, who were the unit with that number."""

    @abstractmethod
    def names(self, kit: Kit) -> Sequence[str]:
        """Gives names for such a force's recruits."""

    @abstractmethod
    def weapon_noun(self, weapon: str) -> str: ...
