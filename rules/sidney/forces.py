"""Who takes the field: the scenario, and `/roster`'s changes to it."""

from enum import StrEnum
from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules import scenario
from rules.events import RosterChanged
from rules.model import Frozen
from rules.orders import Order
from rules.protocol import Enlisted
from rules.refusal import Refusal
from rules.scenario import Seat, checked, revised
from rules.sidney.firing import Tables, Weapon, printed_tables
from rules.text.english import counted
from rules.text.names import RosterName, check_distinct, match, match_word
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
    weapon: Literal["rifle", "pistol"]
    snipers: int = Field(default=0, ge=0)
    bombs: int = Field(default=0, ge=0)
    arrives: int = Field(default=1, ge=1)

    @model_validator(mode="after")
    def _check_kit(self) -> Self:
        if self.snipers and self.kind is not Class.SOLDIERS:
            raise ValueError("only soldiers may be snipers")
        if max(self.snipers, self.bombs) > self.figures:
            raise ValueError(f"there are too few figures in {self.name} for that: one sniper rifle or bomb each")
        return self

    def weapon_of(self, index: int) -> Weapon:
        """Gives the weapon of the figure at `index`. The snipers come first."""
        if index < self.snipers:
            return Weapon.SNIPER
        if self.weapon == "rifle" and self.kind is Class.SOLDIERS:
            return Weapon.MARKSMAN
        return Weapon(self.weapon)

    @property
    def summary(self) -> str:
        parts = [f"{self.figures} {self.kind} with {self.weapon}s"]
        if self.figures == 1:
            parts = [f"1 {_ONE_OF[self.kind]} with a {self.weapon}"]
        if self.snipers:
            parts.append(counted(self.snipers, "sniper"))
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
        snipers = sum(unit.snipers for unit in self.units)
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


def enlist(forces: Scenario, order: Order) -> Enlisted:
    """Carries out a roster order: adds or replaces a unit, removes one, or arms one."""
    units = list(forces.units)
    match order.verb:
        case "unit":
            unit = _new_unit(order)
            event = _add_or_replace(units, unit)
        case "remove":
            unit = units.pop(_index_named(units, order))
            event = RosterChanged(who=unit.name, change="left the roster", code="removed")
        case "give":
            index = _index_named(units, order)
            unit = _given(units[index], order)
            event = _replace(units, index, unit)
        case _:
            raise Refusal(f"Sidney Street has units, not {order.verb}s. Use ", Command("roster unit"), ".")
    return Enlisted(revised(forces, units=units), event, unit.kind.side)


def _index_named(units: list[Muster], order: Order) -> int:
    """Finds the unit that the order's `who` names, by its name or its number."""
    names = []
    for index, unit in enumerate(units):
        names += [(unit.name, index), (str(index + 1), index)]
    return match(order.need("who", "1"), names, "unit")


def _add_or_replace(units: list[Muster], unit: Muster) -> RosterChanged:
    for index, other in enumerate(units):
        if other.name.casefold() == unit.name.casefold():
            if other.kind.side is not unit.kind.side:
                raise Refusal(f"The other side has a unit called {unit.name}. Pick another name.")
            return _replace(units, index, unit)
    units.append(unit)
    return RosterChanged(who=unit.name, change=f"joined the {unit.kind.side.title()}: {unit.summary}", code="added")


def _replace(units: list[Muster], index: int, unit: Muster) -> RosterChanged:
    units[index] = unit
    return RosterChanged(who=unit.name, change=f"changed to {unit.summary}", code="changed")


def _new_unit(order: Order) -> Muster:
    kind = Class.read(order.need("class", "police"))
    side = match_word(order.get("side") or kind.side, Side, "side")
    if side is not kind.side:
        raise Refusal(f"The {kind} fight for the {kind.side.title()}. Change the side or the class.")
    fields = {name: value for name, value in order.options.items() if name != "side"}
    weapon = Weapon.read(order.need("weapon", "rifle"))
    if weapon is Weapon.BOMB:
        raise Refusal("A bomb is carried as well as a rifle or pistol. Use bombs: for how many.")
    if weapon is Weapon.MARKSMAN and kind is not Class.SOLDIERS:
        raise Refusal("Only soldiers shoot as marksmen. Give this unit rifles.")
    if weapon is Weapon.SNIPER:
        fields["snipers"] = order.need("figures", "2")
    fields["class"] = kind
    fields["weapon"] = "pistol" if weapon is Weapon.PISTOL else "rifle"
    return checked(Muster, **fields)


def _given(unit: Muster, order: Order) -> Muster:
    """Gives the unit as it is once it has the order's item."""
    order.takes("who", "item")
    match Weapon.read(order.need("item", "bomb")):
        case Weapon.BOMB:
            return revised(unit, bombs=unit.bombs + 1)
        case Weapon.SNIPER:
            return revised(unit, snipers=unit.snipers + 1)
        case weapon:
            return revised(unit, weapon="pistol" if weapon is Weapon.PISTOL else "rifle")
