"""The words of the game's tables, and the tables themselves, which are data."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.model import Frozen
from rules.scenario import read_toml
from rules.text.names import match, match_word

_NOUNS = {
    "R": "rifle",
    "MP": "machine pistol",
    "AR": "automatic rifle",
    "MG": "machine gun",
    "RL": "rocket launcher",
    "FT": "flamethrower",
    "HG": "pistol",
}


class Weapon(StrEnum):
    R = "R"
    MP = "MP"
    AR = "AR"
    MG = "MG"
    RL = "RL"
    FT = "FT"
    HG = "HG"

    @property
    def noun(self) -> str:
        return _NOUNS[self]

    @property
    def heavy(self) -> bool:
        """Says whether its man carries a pistol too, and takes two turns to reload."""
        return self in (Weapon.MG, Weapon.RL, Weapon.FT)

    @classmethod
    def spellings(cls) -> list[tuple[str, "Weapon"]]:
        """Lists the names that may be typed for each weapon. They are plural, as any prefix matches too."""
        spellings = []
        for weapon in cls:
            spellings += [(weapon.value, weapon), (f"{weapon.noun}s", weapon), (f"{weapon}s", weapon)]
        return spellings

    @classmethod
    def read(cls, typed: str) -> "Weapon":
        return match(typed, cls.spellings(), "weapon")


class Defence(StrEnum):
    OPEN = "open"
    MOVING = "moving"
    PRONE = "prone"
    RUBBLE = "rubble"
    OPENING = "opening"

    @classmethod
    def read(cls, typed: str) -> "Defence":
        spellings = {defence.value: defence for defence in cls}
        spellings |= {"none": cls.OPEN, "door": cls.OPENING, "window": cls.OPENING}
        return match(typed, spellings, "cover")


class Harm(StrEnum):
    NONE = "none"
    STUNNED = "stunned"
    WOUNDED = "wounded"
    INCAPACITATED = "incapacitated"
    KILLED = "killed"


class Kind(StrEnum):
    REGULAR = "regular"
    PARTISAN = "partisan"
    CREW = "crew"

    @classmethod
    def read(cls, typed: str) -> "Kind":
        return match_word(typed.lower().removesuffix("s"), cls, "kind of squad")


class Band(Frozen):
    """A weapon's strength up `to` some range, or with None at any range."""

    to: int | None = Field(default=None, ge=1)
    strength: int = Field(ge=0, le=999)


class Hits(Frozen):
    """The most that 2d6 may show to hit, from some final strength up."""

    least: int = Field(alias="from", ge=1)
    hits_on: int = Field(ge=2, le=12)


class FireTable(Frozen):
    hits: tuple[Hits, ...] = Field(min_length=1)
    effects: tuple[Harm, ...] = Field(min_length=6, max_length=6)

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        starts = [row.least for row in self.hits]
        if starts != sorted(set(starts)):
            raise ValueError("each row of hits must start from a greater strength than the one before")
        if Harm.NONE in self.effects:
            raise ValueError("a hit must do something: use stunned for the least")
        return self


class MeleeTable(Frozen):
    rifle: tuple[Harm, ...] = Field(min_length=7, max_length=7)
    machine_pistol: tuple[Harm, ...] = Field(min_length=7, max_length=7)
    other: tuple[Harm, ...] = Field(min_length=7, max_length=7)


class Tables(Frozen):
    strength: dict[Weapon, tuple[Band, ...]]
    defence: dict[Defence, Annotated[int, Field(ge=1, le=99)]]
    fire: FireTable
    melee: MeleeTable
    panic: dict[Kind, Annotated[int, Field(ge=0, le=12)]]
    yours: tuple[str, ...] = ()
    """Which of these came from the players' own file."""

    def strength_at(self, weapon: Weapon, hexes: int) -> int:
        """Gives a weapon's attack strength at a range, which is 0 beyond its reach."""
        for band in self.strength[weapon]:
            if band.to is None or hexes <= band.to:
                return band.strength
        return 0

    def best_defence(self, defences: Iterable[Defence]) -> Defence:
        """Picks the defence that divides the most, since they do not add. Of equals it takes the first."""
        return max(defences, key=self.defence.__getitem__)

    def is_yours(self, table: str, part: str | None = None) -> bool:
        """Says whether the players' own file gave that part of a table, or with None any of it."""
        if part is not None:
            return f"{table} {part}" in self.yours
        return any(key.split()[0] == table for key in self.yours)

    def hits_on(self, strength: int) -> int | None:
        """Gives the most that 2d6 may show to hit, or None if `strength` is too weak."""
        for row in reversed(self.fire.hits):
            if strength >= row.least:
                return row.hits_on
        return None


@cache
def house_tables() -> Tables:
    """Loads the tables that come with Umpire."""
    return Tables.model_validate(read_toml(Path(__file__).with_name("tables.toml")))
