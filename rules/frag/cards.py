"""Weapons and gadgets."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.model import Frozen
from rules.scenario import read_toml
from rules.text.english import counted, signed
from rules.text.names import Name, check_distinct, fold, match, tidy

HEAD_SHOT = "head shot"
"""What a player types, as a weapon, to take one."""

Deck = Literal["weapon", "gadget"]
Stat = Literal["health", "speed", "accuracy"]
STATS: tuple[Stat, ...] = ("health", "speed", "accuracy")
Gear = Literal["heal", "armour", "refill", "scope", "stim"]
Effect = Literal[Gear, Stat, "text"]

LONGEST_TEXT = 300


def dice_counted(number: int) -> str:
    return counted(number, "die", "dice")


def by_spelling(names: Iterable[str]) -> dict[str, str]:
    """Gives each name by itself, and by its other spelling of armour unless another card is called that."""
    spellings = {name: name for name in names}
    taken = set(map(fold, spellings))
    for name in list(spellings):
        for ending in ("ur", "r"):
            other = re.sub("(?i)(?<=armo)u?r", ending, name)
            if fold(other) not in taken:
                spellings[other] = name
    return spellings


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
    amount: int = Field(default=1, ge=-9, le=9)
    turns: int | None = Field(default=None, ge=1, le=99)
    """How long a change of a stat lasts. With None it lasts until the fighter is fragged."""
    text: Annotated[str, Field(max_length=LONGEST_TEXT), AfterValidator(tidy)] = ""

    @model_validator(mode="after")
    def _check_effect(self) -> Self:
        if self.stat and not self.amount:
            raise ValueError(f"{self.name} needs an amount other than 0, such as 1 or -1")
        if not self.stat and self.amount < 1:
            raise ValueError(f"{self.name} needs an amount of 1 or more. Only health, speed and accuracy can go down")
        if self.turns and not self.stat:
            raise ValueError(f"{self.name} cannot have turns, which are for health, speed and accuracy")
        if self.effect == "text" and not self.text:
            raise ValueError(f"{self.name} needs its text, for the referee to rule on")
        if self.text and self.effect != "text":
            raise ValueError(f"{self.name} can have text only if its effect is text")
        return self

    @property
    def stat(self) -> Stat | None:
        """Gives the stat that it changes for a time, if it is such a card."""
        return next((stat for stat in STATS if stat == self.effect), None)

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
            case "text":
                return self.text
            case stat:
                lasts = f"for {counted(self.turns, 'turn')}" if self.turns else "until fragged"
                return f"{stat.title()} {signed(self.amount)} {lasts}"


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
        cards = {card.name: card for card in self.all}
        return cards[match(typed, by_spelling(cards), "card")]

    def gadget(self, name: str | None) -> GadgetCard | None:
        """Gives the gadget with exactly that name, if there is one."""
        return next((card for card in self.gadgets if card.name == name), None)


@cache
def house_cards() -> Cards:
    """Loads the cards that come with Umpire."""
    return Cards.model_validate(read_toml(Path(__file__).with_name("cards.toml")))
