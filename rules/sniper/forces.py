"""Who takes the field: the squads of a scenario."""

import re
from collections import Counter
from enum import StrEnum
from math import ceil
from typing import Any, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from rules import scenario
from rules.model import Frozen
from rules.refusal import Misread, Refusal
from rules.scenario import Seat
from rules.sniper.naming import read_names
from rules.sniper.tables import Kind, Tables, Weapon, house_tables
from rules.text.english import counted
from rules.text.names import Name, RosterName, check_distinct, letters, match
from rules.text.spans import Command

MOST_SQUADS = 24
MOST_MEN = 60

_BETWEEN_WEAPONS = re.compile(r"[,;+]|\band\b|(?<=[a-zA-Z])\s+(?=\d)")
_COUNTED_WEAPON = re.compile(r"\s*(?:(?P<count>[0-9]{1,3})\s*[x×]?\s*)?(?P<weapon>.*)", re.DOTALL)


class Side(StrEnum):
    RED = "red"
    BLUE = "blue"

    @property
    def enemy(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED


def read_weapon(typed: str) -> Weapon | None:
    """Reads a weapon's name, and gives None for `unarmed`."""
    return match(typed, [*Weapon.spellings(), ("unarmed", None), ("none", None)], "weapon")


def read_weapons(text: str) -> list[Weapon | None]:
    """Reads a list such as `6 R, 2 MP, MG, unarmed`, and gives each man's weapon."""
    weapons: list[Weapon | None] = []
    for part in _BETWEEN_WEAPONS.split(text):
        if not part.strip():
            continue
        found = _COUNTED_WEAPON.fullmatch(part)
        assert found
        count = int(found["count"] or 1)
        weapons += [read_weapon(found["weapon"])] * count
        if len(weapons) > MOST_MEN:
            raise Misread(f"That is over {MOST_MEN} weapons, and a squad has at most {MOST_MEN} men.")
    return weapons


def most_with_only_a_pistol(crew: int) -> int:
    """Gives how many men of a crew may go without a machine pistol: half, rounded up."""
    return ceil(crew / 2)


class Issue(Frozen):
    """The switches for Arvold's rules, which settle what kit a man is issued."""

    pistols: bool = True
    bayonets: bool = True
    tools: bool = True
    partisan_dice: bool = True


class Veteran(Frozen):
    """A man's name and record in a campaign."""

    name: Name
    kills: int = Field(default=0, ge=0)
    wounded: bool = False


class Muster(Frozen):
    """A squad as the roster lists it."""

    name: RosterName
    side: Side
    kind: Kind = Kind.REGULAR
    men: int = Field(ge=1, le=MOST_MEN)
    weapons: tuple[Weapon | None, ...]
    """Each man's main weapon. Whoever is not listed has a rifle, or in a crew the least allowed."""
    veterans: tuple[Veteran, ...] = ()
    """The men's names and records, in a campaign."""
    names: tuple[str, ...] = ()
    """The men's own names, in order. An empty one passes over a man."""

    @field_validator("names", mode="before")
    @classmethod
    def _read_names(cls, written: object) -> object:
        """Reads a list of names, or one text with commas."""
        parts = [written] if isinstance(written, str) else written
        if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
            return written
        try:
            names = read_names(",".join(parts))
        except Misread as error:
            raise ValueError(str(error)) from None
        while names and not names[-1]:
            names.pop()
        return names

    @model_validator(mode="before")
    @classmethod
    def _fill_out(cls, data: Any) -> Any:
        """Reads `weapons` if it is text, and arms the men whom it leaves out."""
        if not isinstance(data, dict):
            return data
        text = data.get("weapons", "")
        if not isinstance(text, str):
            return data
        try:
            weapons = read_weapons(text)
            men = min(int(data["men"]), MOST_MEN)
        except Misread as error:
            raise ValueError(str(error)) from None
        except (KeyError, TypeError, ValueError):  # `men` gets its own error
            return {**data, "weapons": ()}
        while len(weapons) < men:
            if data.get("kind") != Kind.CREW:
                weapons.append(Weapon.R)
            elif weapons.count(Weapon.HG) < most_with_only_a_pistol(men):
                weapons.append(Weapon.HG)
            else:
                weapons.append(Weapon.MP)
        return {**data, "weapons": weapons}

    @model_validator(mode="after")
    def _check_weapons(self) -> Self:
        if len(self.weapons) != self.men:
            raise ValueError(f"that is {counted(len(self.weapons), 'weapon')} for {counted(self.men, 'man', 'men')}")
        if self.kind is Kind.CREW:
            if set(self.weapons) - {Weapon.HG, Weapon.MP}:
                raise ValueError("every crewman has a pistol, and some a machine pistol too: nothing else")
            most = most_with_only_a_pistol(self.men)
            if self.weapons.count(Weapon.HG) > most:
                raise ValueError(
                    f"in a crew of {self.men}, at most {most} may have only a pistol; the rest have a machine pistol"
                )
        return self

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if len(self.names) > self.men:
            raise ValueError(f"that is {len(self.names)} names for {counted(self.men, 'man', 'men')}")
        return self

    def man_ids(self, number: int) -> list[str]:
        """Gives its men's ids when it is the roster's squad of that number: 3a, 3b and so on."""
        return [f"{number}{letters(index)}" for index in range(self.men)]

    @property
    def summary(self) -> str:
        """Describes the squad, as in `6 regulars (4 rifles, 2 machine pistols)`."""
        men = f"{self.men} crew" if self.kind is Kind.CREW else counted(self.men, self.kind)
        kit = [
            counted(count, weapon.noun) if weapon else f"{count} unarmed"
            for weapon, count in Counter(self.weapons).items()
        ]
        return f"{men} ({', '.join(kit)})"


class Scenario(scenario.Scenario):
    red: Name = "Red"
    blue: Name = "Blue"
    squads: tuple[Muster, ...] = Field(default=(), max_length=MOST_SQUADS)
    turn_limit: int = Field(default=20, ge=1, le=999)
    pistols: bool = True
    bayonets: bool = True
    tools: bool = True
    partisan_dice: bool = True
    switches: ClassVar[tuple[str, ...]] = ("pistols", "bayonets", "tools", "partisan_dice", "turn_limit")
    tables: Tables = Field(default_factory=house_tables)

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        check_distinct(self.roster_names, "squad")
        check_distinct((self.red, self.blue), "side")
        check_distinct(self.own_names.values(), "man")
        return self

    @property
    def own_names(self) -> dict[str, str]:
        """Gives the name of each man whom the roster names, by his id."""
        names: dict[str, str] = {}
        for number, squad in enumerate(self.squads, 1):
            if squad.names:
                names |= {who: name for who, name in zip(squad.man_ids(number), squad.names, strict=False) if name}
        return names

    @property
    def issue(self) -> Issue:
        return Issue(pistols=self.pistols, bayonets=self.bayonets, tools=self.tools, partisan_dice=self.partisan_dice)

    @property
    def side_names(self) -> dict[Side, str]:
        return {side: self.side_name(side) for side in Side}

    @property
    def seats(self) -> tuple[Seat, ...]:
        return Seat(id=Side.RED, name=self.red), Seat(id=Side.BLUE, name=self.blue)

    @property
    def roster_names(self) -> tuple[str, ...]:
        return tuple(squad.name for squad in self.squads)

    @property
    def items(self) -> tuple[str, ...]:
        return (*Weapon, "unarmed")

    def side_name(self, side: Side) -> str:
        return self.red if side is Side.RED else self.blue

    def has_a_squad(self, side: str) -> bool:
        return any(squad.side == side for squad in self.squads)

    def check_ready(self) -> None:
        for seat in self.seats:
            if not self.has_a_squad(seat.id):
                raise Refusal(f"There is no squad for {seat.name}. Add one with ", Command("roster squad"), ".")
