"""A man and what he carries."""

from enum import StrEnum
from typing import Self

from rules.model import Mutable
from rules.sniper.forces import Scenario
from rules.sniper.melee import Blow
from rules.sniper.tables import Harm, Kind, Weapon

POINTS = 10
STANDING_UP = 5
HAND_TO_HAND = 5


class Item(StrEnum):
    BAYONET = "bayonet"
    KNIFE = "knife"
    TOOL = "tool"


class Condition(StrEnum):
    FIT = "fit"
    WOUNDED = "wounded"
    INCAPACITATED = "incapacitated"
    KILLED = "killed"


class Gun(Mutable):
    weapon: Weapon
    reloading: int = 0
    """The turns of reloading that it needs before it can fire."""
    bayonet: bool = False

    def empty(self) -> None:
        self.reloading = 2 if self.weapon.heavy else 1


class Man(Mutable):
    id: str
    name: str = ""
    condition: Condition = Condition.FIT
    gun: Gun | None = None
    """In hand."""
    spare: Gun | None = None
    stowed: list[Item] = []
    holding: Item | None = None
    prone: bool = False
    stunned: bool = False
    watching: bool = False
    kills: int = 0

    @classmethod
    def mustered(cls, man_id: str, kind: Kind, weapon: Weapon | None, rules: Scenario) -> Self:
        """Arvold's rules are all about what a man is issued, so their switches act here."""
        if weapon is Weapon.HG and not rules.pistols:
            weapon = Weapon.MP
        man = cls(id=man_id, gun=Gun(weapon=weapon) if weapon else None)
        if rules.pistols and weapon and weapon is not Weapon.HG and (weapon.heavy or kind is Kind.CREW):
            man.spare = Gun(weapon=Weapon.HG)
        if kind is not Kind.PARTISAN or not rules.partisan_dice:
            man.stowed = [man.blade_to_issue] * rules.bayonets + [Item.TOOL] * rules.tools
        return man

    @property
    def blade_to_issue(self) -> Item:
        return Item.BAYONET if self.gun and self.gun.weapon is Weapon.R else Item.KNIFE

    @property
    def able(self) -> bool:
        return self.condition in (Condition.FIT, Condition.WOUNDED)

    @property
    def wounded(self) -> bool:
        return self.condition is Condition.WOUNDED

    @property
    def points(self) -> int:
        return POINTS // 2 if self.wounded else POINTS

    @property
    def blow(self) -> Blow:
        if self.gun:
            return Blow(weapon=self.gun.weapon, blade=self.gun.bayonet)
        return Blow(blade=self.holding in (Item.BAYONET, Item.KNIFE), tool=self.holding is Item.TOOL)

    def suffer(self, harm: Harm) -> None:
        if harm is Harm.KILLED:
            self.condition = Condition.KILLED
        elif not self.able:
            return
        elif harm is Harm.INCAPACITATED or (harm is Harm.WOUNDED and self.wounded):
            self.condition = Condition.INCAPACITATED
        elif harm is Harm.WOUNDED:
            self.condition = Condition.WOUNDED
        elif harm is Harm.STUNNED:
            self.stunned = True
        self.watching = self.watching and self.able and not self.stunned
