"""Who takes the field: the sides, their units and the scenario."""

from collections import Counter
from enum import StrEnum
from typing import ClassVar, Self

from pydantic import Field, field_validator, model_validator

from rules import figure_names, scenario
from rules.model import Frozen
from rules.refusal import Refusal
from rules.scenario import Seat
from rules.sidney import arming
from rules.sidney.firing import Tables, Weapon, printed_tables
from rules.text.english import counted, listed
from rules.text.names import RosterName, check_distinct, letters, match
from rules.text.spans import Command

MOST_SNIPERS = 4
MOST_UNITS = 24
MOST_FIGURES = 100


class Side(StrEnum):
    ANARCHISTS = "anarchists"
    AUTHORITIES = "authorities"

    @property
    def enemy(self) -> "Side":
        return Side.AUTHORITIES if self is Side.ANARCHISTS else Side.ANARCHISTS


class Class(StrEnum):
    ANARCHISTS = "anarchists"
    SOLDIERS = "soldiers"
    POLICE = "police"

    @property
    def side(self) -> Side:
        return Side.ANARCHISTS if self is Class.ANARCHISTS else Side.AUTHORITIES

    @property
    def move(self) -> int:
        """How far a figure moves, in inches."""
        return 8 if self is Class.POLICE else 12

    @property
    def moves_and_fires(self) -> bool:
        return self is not Class.POLICE

    @classmethod
    def read(cls, typed: str) -> "Class":
        """Reads a class by its name, or by its number on the playsheet."""
        names = []
        for number, kind in enumerate(cls, 1):
            names += [(kind.value, kind), (str(number), kind), (f"class {number}", kind)]
        names.append(("detectives", cls.POLICE))
        return match(typed, names, "class")


_ONE_OF = {Class.ANARCHISTS: "anarchist", Class.SOLDIERS: "soldier", Class.POLICE: "policeman"}


class Muster(Frozen):
    """A unit as the roster lists it."""

    name: RosterName
    kind: Class = Field(alias="class")
    figures: int = Field(ge=1, le=MOST_FIGURES)
    weapon: str
    """One for all, or a list that counts them: `4 rifle, 4 pistol`."""
    snipers: int = Field(default=0, ge=0)
    bombs: int = Field(default=0, ge=0)
    arrives: int = Field(default=1, ge=1)
    names: tuple[RosterName | None, ...] = ()
    """Its figures' own, in order. It may stop short."""

    @field_validator("weapon")
    @classmethod
    def _read_weapon(cls, typed: str) -> str:
        try:
            return arming.tidied(typed)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    @field_validator("names", mode="before")
    @classmethod
    def _read_names(cls, written: object) -> object:
        return figure_names.as_listed(written) if isinstance(written, str | list) else written

    @model_validator(mode="after")
    def _check_kit(self) -> Self:
        written = arming.as_written(self.weapon, self.figures)
        figures = counted(self.figures, "figure")
        if len(written) != self.figures:
            raise ValueError(f"that is {counted(len(written), 'weapon')} for {figures}: the counts must add up")
        if self.kind is not Class.SOLDIERS and Weapon.MARKSMAN in written:
            raise ValueError("only soldiers shoot as marksmen. Give this unit rifles")
        if self.kind is not Class.SOLDIERS and self.all_snipers:
            raise ValueError("only soldiers may be snipers")
        if arming.is_a_list(self.weapon) and 0 < self.snipers < self.all_snipers:
            raise ValueError(f"the weapons list {self.all_snipers} snipers, and snipers says {self.snipers}")
        if max(self.snipers, self.bombs) > self.figures:
            raise ValueError(f"there are too few figures in {self.name} for that: one sniper rifle or bomb each")
        if len(self.names) > self.figures:
            raise ValueError(f"that is {len(self.names)} names for {figures}")
        return self

    @property
    def all_snipers(self) -> int:
        """How many are snipers, whether `snipers` says so or the weapons do."""
        return max(self.snipers, arming.as_written(self.weapon, self.figures).count(Weapon.SNIPER))

    @property
    def weapons(self) -> list[Weapon]:
        """Each figure's. A soldier's rifle is a marksman's."""
        weapons = arming.with_snipers(arming.as_written(self.weapon, self.figures), self.snipers)
        if self.kind is Class.SOLDIERS:
            return [Weapon.MARKSMAN if weapon is Weapon.RIFLE else weapon for weapon in weapons]
        return weapons

    def listing(self, number: int) -> figure_names.Listing:
        """Gives its ids and names, as the unit with that number."""
        names = [*self.names, *[None] * (self.figures - len(self.names))]
        return str(number), self.name, [(f"{number}{letters(index)}", name) for index, name in enumerate(names)]

    @property
    def summary(self) -> str:
        written = arming.as_written(self.weapon, self.figures)
        guns = Counter("pistol" if weapon is Weapon.PISTOL else "rifle" for weapon in written)
        if len(guns) > 1:
            parts = [f"{self.figures} {self.kind} with {listed(counted(count, gun) for gun, count in guns.items())}"]
        elif self.figures > 1:
            parts = [f"{self.figures} {self.kind} with {listed(guns)}s"]
        else:
            parts = [f"1 {_ONE_OF[self.kind]} with a {listed(guns)}"]
        if self.all_snipers:
            parts.append(counted(self.all_snipers, "sniper"))
        if self.bombs:
            parts.append(counted(self.bombs, "bomb"))
        if self.arrives > 1:
            parts.append(f"arriving in move {self.arrives}")
        return ", ".join(parts)


class Scenario(scenario.Scenario):
    units: tuple[Muster, ...] = Field(default=(), max_length=MOST_UNITS)
    move_limit: int = Field(default=12, ge=1, le=99)
    penalties_add: bool = False
    rally: bool = False
    switches: ClassVar[tuple[str, ...]] = ("move_limit", "penalties_add", "rally")
    tables: Tables = Field(default_factory=printed_tables)

    @model_validator(mode="after")
    def _check_forces(self) -> Self:
        check_distinct((unit.name for unit in self.units), "unit")
        figure_names = [name for unit in self.units for name in unit.names if name]
        check_distinct([*self.roster_names, *figure_names], "unit or figure")
        snipers = sum(unit.all_snipers for unit in self.units)
        if snipers > MOST_SNIPERS:
            raise ValueError(f"that makes {snipers} snipers, and the whole force may have {MOST_SNIPERS}")
        if any(unit.arrives > self.move_limit for unit in self.units):
            raise ValueError(f"a unit must arrive by move {self.move_limit}, when the game ends")
        return self

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(Seat(id=side.value, name=side.title()) for side in Side)

    @property
    def roster_names(self) -> tuple[str, ...]:
        return tuple(unit.name for unit in self.units)

    @property
    def items(self) -> tuple[str, ...]:
        return ("bomb", "sniper rifle", "rifle", "pistol")

    def check_ready(self) -> None:
        for side in Side:
            if not any(unit.kind.side is side for unit in self.units):
                raise Refusal(f"The {side.title()} have no unit. Add one with ", Command("roster unit"), ".")
