"""A force, and the people in it."""

from typing import Literal

from rules.model import Frozen, Mutable

VETERAN_KILLS = 3

Loss = Literal["killed", "captured", "invalided"]


class Kit(Frozen):
    """What a force is at full strength."""

    weapons: tuple[str, ...]
    """One for each man, as its game spells them."""
    names: tuple[str, ...] = ()
    """Any that its men start with. An empty one passes over a man."""
    details: dict[str, str | int] = {}
    """Whatever else its game needs to field it, such as its class."""

    @property
    def usual_weapon(self) -> str:
        return max(self.weapons, key=self.weapons.count)


class Trooper(Mutable):
    name: str
    weapon: str
    kills: int = 0
    battles: int = 0
    wounded: bool = False

    @property
    def is_veteran(self) -> bool:
        return self.kills >= VETERAN_KILLS


class Fallen(Frozen):
    name: str
    loss: Loss
    kills: int
    battles: int
    battle: int
    """The number of his last."""


class Force(Mutable):
    name: str
    kit: Kit
    side: int | None = None
    """In a league it has none."""
    men: list[Trooper] = []
    fallen: list[Fallen] = []

    @property
    def full_strength(self) -> int:
        return len(self.kit.weapons)

    @property
    def wounded(self) -> list[Trooper]:
        return [man for man in self.men if man.wounded]

    @property
    def needs_rest(self) -> bool:
        return bool(self.wounded) or len(self.men) < self.full_strength
