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
        """In inches."""
        return 8 if self is Class.POLICE else 12

    @property
    def moves_and_fires(self) -> bool:
        return self is not Class.POLICE

    @classmethod
    def read(cls, typed: str) -> "Class":
        names = [(name, kind) for n, kind in enumerate(cls, 1) for name in (kind.value, f"{n}", f"class {n}")]
        return match(typed, [*names, ("detectives", cls.POLICE)], "class")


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
            raise ValueError(f"{self.name} has too few figures for that: one sniper rifle or bomb each")
        return self

    def weapon_of(self, index: int) -> Weapon:
        if index < self.snipers:
            return Weapon.SNIPER
        if self.weapon == "rifle" and self.kind is Class.SOLDIERS:
            return Weapon.MARKSMAN
        return Weapon(self.weapon)

    @property
    def summary(self) -> str:
        parts = [f"{self.figures} {self.kind} with {self.weapon}s"]
        parts += [counted(self.snipers, "sniper")] if self.snipers else []
        parts += [counted(self.bombs, "bomb")] if self.bombs else []
        parts += [f"arriving in move {self.arrives}"] if self.arrives > 1 else []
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
        if (snipers := sum(unit.snipers for unit in self.units)) > MOST_SNIPERS:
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
    units = list(forces.units)
    code: Literal["added", "changed", "removed"] = "changed"
    if order.verb == "unit":
        unit = _new_unit(order)
        known = [other.name.casefold() for other in units]
        if unit.name.casefold() in known:
            index = known.index(unit.name.casefold())
            if units[index].kind.side is not unit.kind.side:
                raise Refusal(f"The other side has a unit called {unit.name}. Pick another name.")
            units[index], change = unit, f"is now {unit.summary}"
        else:
            units.append(unit)
            code = "added"
            change = f"joins the {unit.kind.side.title()}: {unit.summary}"
    elif order.verb in ("remove", "give"):
        names = [(name, i) for i, unit in enumerate(units) for name in (unit.name, str(i + 1))]
        index = match(order.need("who", "1"), names, "unit")
        if order.verb == "remove":
            unit, change = units.pop(index), "is removed"
            code = "removed"
        else:
            unit = units[index] = _given(units[index], order)
            change = f"is now {unit.summary}"
    else:
        raise Refusal(f"Sidney Street has units, not {order.verb}s. Use ", Command("roster unit"), ".")
    return Enlisted(
        revised(forces, units=units), RosterChanged(who=unit.name, change=change, code=code), unit.kind.side
    )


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
    return checked(Muster, **{**fields, "class": kind, "weapon": "pistol" if weapon is Weapon.PISTOL else "rifle"})


def _given(unit: Muster, order: Order) -> Muster:
    order.takes("who", "item")
    match Weapon.read(order.need("item", "bomb")):
        case Weapon.BOMB:
            return revised(unit, bombs=unit.bombs + 1)
        case Weapon.SNIPER:
            return revised(unit, snipers=unit.snipers + 1)
        case weapon:
            return revised(unit, weapon="pistol" if weapon is Weapon.PISTOL else "rifle")
