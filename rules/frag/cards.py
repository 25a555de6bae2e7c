"""Weapons and gadgets."""

from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.model import Frozen
from rules.scenario import read_toml
from rules.text.english import counted
from rules.text.names import Name, check_distinct, match

HEAD_SHOT = "head shot"
"""What a player types, as a weapon, to take one."""

Deck = Literal["weapon", "gadget"]
Effect = Literal["heal", "armour", "refill", "scope", "stim"]


def dice_counted(number: int) -> str:
    return counted(number, "die", "dice")


class WeaponCard(Frozen):
    name: Name
    copies: int = Field(default=1, ge=0, le=100)
    damage: int = Field(ge=1, le=30)
    rounds: int | None = Field(default=None, ge=1, le=99)
    hit_dice: int = Field(default=0, ge=-5, le=5)
    range_counts: Fraction = Field(default=Fraction(1), gt=0, le=10)
    adjacent_only: bool = False
    head_shot: int | None = Field(default=None, ge=1, le=30)
    """The damage of a head shot, for which range counts in full."""

    @property
    def harm(self) -> str:
        return f"{dice_counted(self.damage)} of damage"

    @property
    def summary(self) -> str:
        ammunition = counted(self.rounds, "shot") if self.rounds else "never runs out"
        return f"{self.harm}, {ammunition}"


class GadgetCard(Frozen):
    name: Name
    copies: int = Field(default=1, ge=0, le=100)
    effect: Effect
    amount: int = Field(default=1, ge=1, le=9)

    @property
    def summary(self) -> str:
        more_dice = f"+{dice_counted(self.amount)}"
        match self.effect:
            case "heal":
                return f"heals {self.amount}"
            case "armour":
                return f"{more_dice} to defend"
            case "refill":
                return "reloads a weapon"
            case "scope":
                return f"{more_dice} to hit"
            case "stim":
                return f"{more_dice} to move"


class Cards(Frozen):
    pistol: WeaponCard
    weapons: tuple[WeaponCard, ...] = Field(max_length=100)
    gadgets: tuple[GadgetCard, ...] = Field(max_length=100)
    yours: tuple[str, ...] = ()
    """Which of these came from the players' own file."""

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        check_distinct((self.pistol.name, *(card.name for card in self.all)), "card")
        return self

    @property
    def all(self) -> tuple[WeaponCard | GadgetCard, ...]:
        return (*self.weapons, *self.gadgets)

    def is_yours(self, weapon: WeaponCard) -> bool:
        """Tells whether a weapon's numbers came from the players' own file."""
        table = "pistol" if weapon == self.pistol else "weapons"
        return table in self.yours

    def called(self, typed: str) -> WeaponCard | GadgetCard:
        """Finds the card that a player means. The pistol is not among them."""
        names = [(card.name, card) for card in self.all]
        return match(typed.lower().replace("armor", "armour"), names, "card")


@cache
def house_cards() -> Cards:
    """Loads the cards that come with Umpire."""
    return Cards.model_validate(read_toml(Path(__file__).with_name("cards.toml")))
