"""The words of the game's tables, and the tables themselves, which are data."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, ValidatorFunctionWrapHandler, field_validator, model_validator

from rules.files.problems import Problem
from rules.model import Frozen
from rules.scenario import read_toml
from rules.sniper import defences
from rules.sniper.defences import Cover, Defence, Multiple
from rules.sniper.faults import raise_any, validated_with
from rules.sniper.harm import Harm
from rules.sniper.movement import Movement
from rules.sniper.results import Results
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
    results: Results | None = None
    """The players' own two-way table, which takes the place of both."""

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
    defence: dict[Cover, Multiple]
    fire: FireTable
    melee: MeleeTable
    panic: dict[Kind, Annotated[int, Field(ge=0, le=12)]]
    movement: Movement = Movement()
    yours: tuple[str, ...] = ()
    """Which of these came from the players' own file."""

    @field_validator("defence", mode="wrap")
    @classmethod
    def _check_defences(cls, written: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        """Checks the names as well as the numbers, so that the faults of both are listed together."""
        named = isinstance(written, dict) and len(written) > len(Defence)
        return validated_with(defences.faults_in(written) if named else (), validate, written)

    @model_validator(mode="after")
    def _check_one_way_to_fire(self) -> Self:
        if self.fire.results:
            unused = [part for part in ("hits", "effects") if self.is_yours("fire", part)]
            advice = "a results table takes the place of this. Keep one or the other."
            raise_any(Problem(("fire", part), advice) for part in unused)
        return self

    def strength_at(self, weapon: Weapon, hexes: int) -> int:
        """Gives a weapon's attack strength at a range, which is 0 beyond its reach."""
        for band in self.strength[weapon]:
            if band.to is None or hexes <= band.to:
                return band.strength
        return 0

    def best_defence(self, holding: Sequence[Cover]) -> Cover:
        """Picks the defence that divides the most, since they do not add. Of equals it takes the first."""
        if len(self.defence) > len(Defence):
            holding = [*holding, *defences.combinations(holding, self.defence)]
        return max(holding, key=self.defence.__getitem__)

    @property
    def covers(self) -> list[Cover]:
        """Lists the usual defences and then the players' own, in an order that no storing can change."""
        return [*Defence, *sorted(self.defence.keys() - set(Defence))]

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
