"""One figure's shot."""

from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import Field

from rules.dice.rolls import Check, Modifier
from rules.facts import Added
from rules.model import Frozen
from rules.refusal import Refusal
from rules.rulings import Ruling, as_modifiers
from rules.scenario import read_toml
from rules.text.english import listed, signed
from rules.text.names import match


class Weapon(StrEnum):
    RIFLE = "rifle"
    MARKSMAN = "marksman"
    SNIPER = "sniper"
    PISTOL = "pistol"
    BOMB = "bomb"

    @property
    def noun(self) -> str:
        return _NOUNS[self]

    @classmethod
    def read(cls, typed: str) -> "Weapon":
        return match(typed, _TYPED_WEAPONS, "weapon")


_NOUNS = {
    Weapon.RIFLE: "rifle",
    Weapon.MARKSMAN: "marksman rifle",
    Weapon.SNIPER: "sniper rifle",
    Weapon.PISTOL: "pistol",
    Weapon.BOMB: "petrol bomb",
}
_TYPED_WEAPONS = {
    "rifle": Weapon.RIFLE,
    "rifles": Weapon.RIFLE,
    "marksman": Weapon.MARKSMAN,
    "marksman rifles": Weapon.MARKSMAN,
    "sniper": Weapon.SNIPER,
    "sniper rifles": Weapon.SNIPER,
    "pistol": Weapon.PISTOL,
    "pistols": Weapon.PISTOL,
    "bomb": Weapon.BOMB,
    "petrol bombs": Weapon.BOMB,
    "revolver": Weapon.PISTOL,
    "revolvers": Weapon.PISTOL,
}


class Cover(StrEnum):
    NONE = "none"
    LIGHT = "light"
    OBSCURED = "obscured"
    HARD = "hard"
    HARD_OBSCURED = "hard+obscured"

    @property
    def hard(self) -> bool:
        return self in (Cover.HARD, Cover.HARD_OBSCURED)

    @property
    def obscured(self) -> bool:
        return self in (Cover.OBSCURED, Cover.HARD_OBSCURED)

    @property
    def steadies(self) -> bool:
        """Whether it counts for morale, as smoke alone does not."""
        return self.hard or self is Cover.LIGHT

    def in_smoke(self) -> "Cover":
        """Gives this cover as it is in a burning building. Smoke adds to hard cover, and not to light."""
        return Cover.HARD_OBSCURED if self.hard else Cover.OBSCURED

    @classmethod
    def read(cls, typed: str) -> "Cover":
        names = {cover.value: cover for cover in cls}
        aliases = {
            "open": cls.NONE,
            "smoke": cls.OBSCURED,
            "soft": cls.LIGHT,
            "hard obscured": cls.HARD_OBSCURED,
            "obscured+hard": cls.HARD_OBSCURED,
            "hard+smoke": cls.HARD_OBSCURED,
        }
        return match(typed, names | aliases, "cover")


class RangeBand(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class Band(Frozen):
    """One step of a weapon's row: it hits on `needs` or more, out to `to` inches."""

    to: int = Field(ge=1, le=999)
    needs: int = Field(ge=2, le=6)


class Tables(Frozen):
    weapons: dict[Weapon, Annotated[tuple[Band, ...], Field(min_length=1)]]
    yours: tuple[str, ...] = ()
    """Which of these came from the players' own file."""

    def reach(self, weapon: Weapon) -> int:
        """Gives the weapon's longest range, in inches."""
        return self.weapons[weapon][-1].to


@cache
def printed_tables() -> Tables:
    """Gives the playsheet's own firing table."""
    return Tables.model_validate(read_toml(Path(__file__).with_name("tables.toml")))


class Shot(Frozen):
    weapon: Weapon
    range: Decimal
    cover: Cover = Cover.NONE
    from_hard_cover: bool = False
    suppressed: bool = False
    rulings: Added[tuple[Ruling, ...]] = ()


def inches(distance: Decimal) -> str:
    """Spells a distance to a tenth of an inch.

    It is spelt in full if it is as short as 7.25, or if rounding would put it on a boundary that it is really beyond.
    """
    tenths = round(distance, 1)
    is_short = distance == round(distance, 2)
    is_just_beyond = tenths == int(tenths) and distance > tenths
    shown = distance if is_short or is_just_beyond else tenths
    return f"{shown.normalize():f} in"


def modifiers(shot: Shot) -> Iterator[Modifier]:
    """Gives what is added to the die for `shot`."""
    if shot.from_hard_cover:
        yield Modifier(+1, "firing from hard cover")
    if shot.cover.hard:
        yield Modifier(-1, "hard cover")
    if shot.cover is Cover.LIGHT:
        yield Modifier(-1, "light cover")
    if shot.cover.obscured:
        yield Modifier(-1, "obscured")
    if shot.suppressed:
        yield Modifier(-1, "suppressed")
    yield from as_modifiers(shot.rulings)


def to_hit(shot: Shot, tables: Tables) -> Check:
    """Gives the roll that `shot` needs. Refuses one that cannot hit."""
    band = next((band for band in tables.weapons[shot.weapon] if shot.range <= band.to), None)
    if band is None:
        reach = tables.reach(shot.weapon)
        raise Refusal(f"Out of range: {inches(shot.range)}; a {shot.weapon.noun} reaches {reach}.")
    check = Check("hit", "firing", band.needs, ("hit", "miss"), tuple(modifiers(shot)))
    if not check.chance:
        working = listed(f"{modifier.reason} {signed(modifier.amount)}" for modifier in check.modifiers)
        raise Refusal(
            f"A {shot.weapon.noun} at {inches(shot.range)} hits on {band.needs}+, and with {working} "
            f"it would need {check.needs}. Get closer, or pick a target in less cover."
        )
    return check


def range_band(shot: Shot, tables: Tables) -> RangeBand:
    """Says whether `shot` falls in its weapon's first band, its last, or one between."""
    bands = tables.weapons[shot.weapon]
    if shot.range <= bands[0].to:
        return RangeBand.SHORT
    if shot.range > bands[-2].to:
        return RangeBand.LONG
    return RangeBand.MEDIUM


def band_name(shot: Shot, tables: Tables) -> str:
    """Puts the range band into words, and says so if it comes from the players' own table."""
    name = f"{range_band(shot, tables)} range"
    if f"weapons {shot.weapon}" in tables.yours:
        return f"{name} (your tables)"
    return name
