"""Orders on the board, and reading them. All but handing in only change the plot."""

from typing import ClassVar

from rules.grids.cells import Cell
from rules.grids.hexes import FACINGS
from rules.orders import Order
from rules.protocol import REFEREE, Action
from rules.refusal import Misread, NotYours
from rules.sniper.board.state import View
from rules.sniper.forces import MOST_MEN
from rules.sniper.missions import Deed, read_deed
from rules.sniper.partisans import is_tool
from rules.sniper.tables import Weapon
from rules.text.names import fold, match, only
from rules.text.numbers import spaces, whole
from rules.text.spans import Command


class Plotting(Action):
    edit: ClassVar[bool] = True
    who: tuple[str, ...]


class Move(Plotting):
    waypoints: tuple[Cell, ...] = ()
    face: str | None = None
    roughly: bool = False
    """The goal is a place and not a hex, so any free hex near it will do."""


class Fire(Plotting):
    target: tuple[str, ...] = ()
    """With none, each man takes his best shot."""
    weapon: Weapon | None = None
    figures: int | None = None


class Melee(Plotting):
    target: tuple[str, ...]


class Watch(Plotting):
    face: str | None = None
    limit: int | None = None


class Do(Plotting):
    deed: Deed
    weapon: Weapon | None = None


class Clear(Plotting):
    pass


class Give(Plotting):
    tool: bool


class HandIn(Action):
    pass


def read_facing(typed: str) -> str:
    words = {"N": "north", "E": "east", "S": "south", "W": "west"}
    return match(typed, [(name, f) for f in FACINGS for name in (f, "".join(words[c] for c in f))], "facing")


def read(view: View, seat: str, order: Order) -> Action:
    if seat == REFEREE:
        raise NotYours("You hold no seat. Use ", Command("referee act"), " to give a side's orders.")
    if order.verb == "done":
        return HandIn()
    order = order.with_who(view.who_names(seat, order.verb))
    if order.verb == "do" and fold(order.need("what", "FB")) in ("clear", "cancel", "nothing"):
        return Clear(who=_who(view, seat, order, everyone=True))
    who = _who(view, seat, order, everyone=order.verb in ("fire", "camp"))
    if order.verb == "camp" and (typed := order.get("order")) and not order.get("face"):  # the line `camp 1a NE`
        order = Order.of("camp", **{**order.options, "order": None, "face": typed})
    face = read_facing(typed) if (typed := order.get("face")) else None
    match order.verb:
        case "give":
            order.takes("who", "item")
            return Give(who=who, tool=is_tool(order.need("item", "blade")))
        case "do":
            deed, weapon = read_deed(order.need("what", "FB"))
            return Do(who=who, deed=deed, weapon=weapon)
        case "camp":
            order.takes("who", "face", "range")
            return Watch(who=who, face=face, limit=spaces(typed, "hexes") if (typed := order.get("range")) else None)
        case "melee":
            return Melee(who=who, target=view.pick(order.need("target", "2a")))
        case "move":
            order.takes("who", "to", "face")
            return _move(view, who, order.get("to"), face)
    order.takes("who", "target", "weapon", "figures")
    return Fire(
        who=who,
        target=view.pick(typed) if (typed := order.get("target")) else (),
        weapon=Weapon.read(typed) if (typed := order.get("weapon")) else None,
        figures=whole(typed, "figures", 1, MOST_MEN) if (typed := order.get("figures")) else None,
    )


def _who(view: View, seat: str, order: Order, *, everyone: bool) -> tuple[str, ...]:
    if typed := order.get("who"):
        return view.pick_own(typed, seat)
    squads = [squad for squad in view.squads if squad.side == seat and squad.able]
    if not everyone:
        squads = [only(squads, (f"{squad.id} {squad.name}" for squad in squads), "who")]
    return tuple(man.id for squad in squads for man in squad.men)


def places(view: View) -> dict[str, Cell]:
    scenario = view.scenario
    named = {place: scenario.cells(cell, place)[0] for place, cell in scenario.places.items()}
    return {"objective": scenario.middle_of_the_objective, **named}


def _move(view: View, who: tuple[str, ...], to: str | None, face: str | None) -> Move:
    if not to:
        if not face:
            raise Misread("Say where with to:, or turn on the spot with face:")
        return Move(who=who, face=face)
    if waypoints := view.town.read_all(to):
        return Move(who=who, waypoints=waypoints, face=face)
    place = match(to, [*places(view).items(), *view.hexes.items()], "place")
    return Move(who=who, waypoints=(place,), face=face, roughly=True)
