"""Who takes the field: the scenario, and `/roster`'s changes to it."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules import scenario
from rules.events import RosterChanged
from rules.model import Frozen
from rules.orders import Order
from rules.protocol import Enlisted
from rules.refusal import Misread, Refusal
from rules.scenario import Seat, checked, revised
from rules.sniper.tables import Kind, Tables, Weapon, house_tables
from rules.text.english import counted
from rules.text.names import Name, RosterName, check_distinct, fold, letters, match, pick_figures
from rules.text.spans import Command

MOST_SQUADS = 24
MOST_MEN = 60


class Side(StrEnum):
    RED = "red"
    BLUE = "blue"

    @property
    def enemy(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED


def read_weapon(typed: str) -> Weapon | None:
    return match(typed, [*Weapon.spellings(), ("unarmed", None), ("none", None)], "weapon")


def read_weapons(text: str) -> list[Weapon | None]:
    """`6 R, 2 MP, MG, unarmed`."""
    weapons: list[Weapon | None] = []
    for part in filter(str.strip, re.split(r"[,;+]|\band\b|(?<=[a-zA-Z])\s+(?=\d)", text)):
        found = re.fullmatch(r"\s*(?:([0-9]{1,3})\s*[x×]?\s*)?(.*)", part, re.DOTALL)
        assert found
        weapons += [read_weapon(found[2])] * int(found[1] or 1)
    return weapons


def most_with_only_a_pistol(crew: int) -> int:
    return (crew + 1) // 2


class Veteran(Frozen):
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

    @model_validator(mode="before")
    @classmethod
    def _fill_out(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(text := data.get("weapons", ""), str):
            return data
        try:
            weapons, men = read_weapons(text), min(int(data["men"]), MOST_MEN)
        except Misread as error:
            raise ValueError(str(error)) from None
        except (KeyError, TypeError, ValueError):  # `men` gets its own error
            return {**data, "weapons": ()}
        while len(weapons) < men:
            pistol = weapons.count(Weapon.HG) < most_with_only_a_pistol(men)
            weapons.append((Weapon.HG if pistol else Weapon.MP) if data.get("kind") == Kind.CREW else Weapon.R)
        return {**data, "weapons": weapons}

    @model_validator(mode="after")
    def _check_weapons(self) -> Self:
        if len(self.weapons) != self.men:
            raise ValueError(f"that is {counted(len(self.weapons), 'weapon')} for {counted(self.men, 'man', 'men')}")
        if self.kind is Kind.CREW:
            if set(self.weapons) - {Weapon.HG, Weapon.MP}:
                raise ValueError("every crewman has a pistol (HG), and some an MP too: nothing else")
            if self.weapons.count(Weapon.HG) > (most := most_with_only_a_pistol(self.men)):
                raise ValueError(f"in a crew of {self.men}, at most {most} may have only a pistol; the rest have an MP")
        return self

    @property
    def summary(self) -> str:
        kit = ", ".join(f"{count} {weapon or 'unarmed'}" for weapon, count in Counter(self.weapons).items())
        return f"{counted(self.men, self.kind, 'crew' if self.kind is Kind.CREW else '')} ({kit})"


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
        return self

    @property
    def seats(self) -> tuple[Seat, ...]:
        return Seat(id=Side.RED, name=self.red), Seat(id=Side.BLUE, name=self.blue)

    @property
    def differences(self) -> list[str]:
        """A turn limit that the scenario's own words give is no news."""
        its_own = str(self.turn_limit) in re.findall(r"\d+", self.about)
        return [said for said in super().differences if not (its_own and said.startswith("turn_limit"))]

    @property
    def roster_names(self) -> tuple[str, ...]:
        return tuple(squad.name for squad in self.squads)

    @property
    def items(self) -> tuple[str, ...]:
        return (*Weapon, "unarmed")

    def check_ready(self) -> None:
        for seat in self.seats:
            if not any(squad.side == seat.id for squad in self.squads):
                raise Refusal(f"{seat.name} has no squad. Add one with ", Command("roster squad"), ".")


def enlist(forces: Scenario, order: Order) -> Enlisted:
    squads = list(forces.squads)
    code: Literal["added", "changed", "removed"] = "changed"
    if order.verb == "squad":
        forces, side = _side_called(forces, order.need("side", forces.red))
        kind = Kind.read(order.get("kind") or Kind.REGULAR)
        read_weapons(order.get("weapons") or "")  # refuses an unknown weapon in its own words
        squad = checked(Muster, **{**order.options, "side": side, "kind": kind})
        same = [i for i, other in enumerate(squads) if (fold(other.name), other.side) == (fold(squad.name), side)]
        if same:
            squads[same[0]], change = squad, f"is now {squad.summary}"
        else:
            squads.append(squad)
            code = "added"
            change = f"joins {getattr(forces, side)}: {squad.summary}"
    elif order.verb == "remove":
        names = [(name, i) for i, squad in enumerate(squads) for name in (squad.name, str(i + 1))]
        squad, change = squads.pop(match(order.need("who", "1"), names, "squad")), "is removed"
        code = "removed"
    elif order.verb == "give":
        index, squad = _rearmed(squads, order)
        squads[index], change = squad, f"is now {squad.summary}"
    else:
        raise Refusal(f"Sniper! has squads, not {order.verb}s. Use ", Command("roster squad"), ".")
    return Enlisted(revised(forces, squads=squads), RosterChanged(who=squad.name, change=change, code=code), squad.side)


def _side_called(forces: Scenario, typed: str) -> tuple[Scenario, Side]:
    """A side with no squad yet takes whatever name it is given."""
    names = [(name, side) for n, side in enumerate(Side, 1) for name in (getattr(forces, side), side.value, str(n))]
    try:
        return forces, match(typed, names, "side")
    except Misread:
        empty = [side for side in Side if all(squad.side is not side for squad in forces.squads)]
        if not empty:
            raise
        return revised(forces, **{empty[0].value: typed}), empty[0]


def _rearmed(squads: Sequence[Muster], order: Order) -> tuple[int, Muster]:
    order.takes("who", "item")
    item = order.need("item", "MP")
    if fold(item) in ("blade", "bayonet", "knife", "tool"):
        raise Refusal("Every soldier has a blade and a tool. Partisans roll for theirs when the game starts.")
    ids = [[f"{n}{letters(i)}" for i in range(squad.men)] for n, squad in enumerate(squads, 1)]
    listing = ((str(n + 1), squad.name, ids[n]) for n, squad in enumerate(squads))
    men = pick_figures(order.need("who", "1a"), listing, "squad")
    index = next(i for i, members in enumerate(ids) if men[0] in members)
    if set(men) - set(ids[index]):
        raise Refusal("Give to one squad at a time.")
    old = zip(ids[index], squads[index].weapons, strict=True)
    return index, revised(squads[index], weapons=[read_weapon(item) if man in men else held for man, held in old])
