"""A man and what he carries."""

from enum import StrEnum
from typing import Self

from rules.model import Mutable
from rules.sniper.forces import Issue
from rules.sniper.harm import Harm
from rules.sniper.melee import Blow
from rules.sniper.tables import Kind, Weapon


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
        """Leaves it in need of reloading."""
        self.reloading = 2 if self.weapon.heavy else 1


class Man(Mutable):
    id: str
    name: str = ""
    condition: Condition = Condition.FIT
    gun: Gun | None = None
    """The firearm in his hand."""
    spare: Gun | None = None
    stowed: list[Item] = []
    holding: Item | None = None
    """The blade or tool in his hand, if he has no firearm there."""
    prone: bool = False
    stunned: bool = False
    watching: bool = False
    kills: int = 0

    @classmethod
    def mustered(cls, man_id: str, kind: Kind, weapon: Weapon | None, issue: Issue) -> Self:
        """Makes a man with the kit that he is issued. The switches for Arvold's rules all act here."""
        if weapon is Weapon.HG and not issue.pistols:
            weapon = Weapon.MP
        man = cls(id=man_id, gun=Gun(weapon=weapon) if weapon else None)
        if issue.pistols and weapon and weapon is not Weapon.HG and (weapon.heavy or kind is Kind.CREW):
            man.spare = Gun(weapon=Weapon.HG)
        rolls_for_kit = kind is Kind.PARTISAN and issue.partisan_dice
        if not rolls_for_kit:
            if issue.bayonets:
                man.stowed.append(man.blade_to_issue)
            if issue.tools:
                man.stowed.append(Item.TOOL)
        return man

    @property
    def weapon(self) -> Weapon | None:
        """Gives the kind of firearm in his hand."""
        return self.gun.weapon if self.gun else None

    @property
    def weapon_noun(self) -> str:
        """Names the firearm in his hand, for a label."""
        return self.gun.weapon.noun if self.gun else "unarmed"

    @property
    def spare_weapon(self) -> Weapon | None:
        """Gives the kind of firearm that he could change to."""
        return self.spare.weapon if self.spare else None

    @property
    def blade_to_issue(self) -> Item:
        """Gives the blade that suits him, since only a rifle mounts a bayonet."""
        return Item.BAYONET if self.weapon is Weapon.R else Item.KNIFE

    @property
    def able(self) -> bool:
        """Says whether he is still in the fight."""
        return self.condition in (Condition.FIT, Condition.WOUNDED)

    @property
    def wounded(self) -> bool:
        return self.condition is Condition.WOUNDED

    @property
    def blow(self) -> Blow:
        """Gives the blow that he would strike with what is in his hand."""
        if self.gun:
            return Blow(weapon=self.gun.weapon, blade=self.gun.bayonet)
        return Blow(blade=self.holding in (Item.BAYONET, Item.KNIFE), tool=self.holding is Item.TOOL)

    def swap_guns(self) -> None:
        """Takes his spare firearm in hand, and stows the one that was there."""
        self.gun, self.spare = self.spare, self.gun

    def suffer(self, harm: Harm) -> None:
        """Takes the harm of a hit or a blow. A second wound incapacitates."""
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
        if self.stunned or not self.able:
            self.watching = False
