"""Orders on the board, and reading them. All but handing in only change the plot."""

from typing import ClassVar

from rules.grids.cells import Cell, match_place
from rules.grids.hexes import FACING_WORDS, distance
from rules.orders import Order
from rules.protocol import REFEREE, Action, Rolling
from rules.refusal import Misread, NotYours, Refusal
from rules.sniper import naming
from rules.sniper.board.state import View
from rules.sniper.forces import MOST_MEN, Side
from rules.sniper.missions import Deed, read_deed
from rules.sniper.partisans import is_tool
from rules.sniper.tables import Weapon
from rules.text.names import fold, match, only
from rules.text.numbers import spaces, whole
from rules.text.spans import Command


class Plotting(Action):
    """An order that changes only what its own side knows."""

    edit: ClassVar[bool] = True
    who: tuple[str, ...]


class Move(Plotting):
    waypoints: tuple[Cell, ...] = ()
    face: str | None = None
    roughly: bool = False
    """The goal is a place and not a hex, so any free hex near it will do."""


class Fire(Plotting, Rolling):
    target: tuple[str, ...] = ()
    """With none, each man takes his best shot."""
    weapon: Weapon | None = None
    figures: int | None = None
    """How many of the men named are to fire, if not all."""


class Melee(Plotting, Rolling):
    target: tuple[str, ...]


class Watch(Plotting):
    face: str | None = None
    limit: int | None = None
    """The range beyond which he holds his fire."""


class Do(Plotting):
    deed: Deed
    weapon: Weapon | None = None


class Clear(Plotting):
    pass


class Give(Plotting):
    tool: bool


class Shift(Action):
    """A referee's hidden move."""

    edit: ClassVar[bool] = True
    who: tuple[str]
    to: Cell | None = None
    face: str | None = None


class HandIn(Action):
    pass


def read_facing(typed: str) -> str:
    """Reads a facing, such as `NE` or `north-east`."""
    spellings = []
    for facing, in_full in FACING_WORDS.items():
        spellings += [(in_full, facing), (facing, facing)]
    return match(typed, spellings, "facing")


def read(view: View, seat: str, order: Order) -> Action:
    """Turns an order into an action, with ids for its names and hexes for its places."""
    if order.verb == "place":
        return _shift(view, seat, order)
    if seat == REFEREE:
        raise NotYours("You hold no seat. Use ", Command("referee act"), " to give a side's orders.")
    if order.verb == "done":
        return HandIn()
    order = order.with_who(view.who_names(seat, order.verb))
    if order.verb == "do" and fold(order.need("what", "prone")) in ("clear", "cancel", "nothing"):
        return Clear(who=_who(view, seat, order, or_everyone=True))
    who = _who(view, seat, order, or_everyone=order.verb in ("fire", "camp"))
    if order.verb == "camp" and order.get("order") and not order.get("face"):  # the line `camp 1a NE`
        order = Order.of("camp", **{**order.options, "order": None, "face": order.get("order")})
    typed_face = order.get("face")
    face = read_facing(typed_face) if typed_face else None
    match order.verb:
        case "give":
            order.takes("who", "item")
            return Give(who=who, tool=is_tool(order.need("item", "blade")))
        case "do":
            deed, weapon = read_deed(order.need("what", "prone"))
            return Do(who=who, deed=deed, weapon=weapon)
        case "camp":
            order.takes("who", "face", "range")
            limit = order.get("range")
            return Watch(who=who, face=face, limit=spaces(limit, "hexes") if limit else None)
        case "melee":
            return Melee(who=who, target=view.pick(order.need("target", _nearest_enemy(view, who)), Side(seat).enemy))
        case "move":
            order.takes("who", "to", "face")
            return _move(view, who, order.get("to"), face)
    return _fire(view, who, order)


def _who(view: View, seat: str, order: Order, *, or_everyone: bool) -> tuple[str, ...]:
    """Gives the men named. With no name it gives the side's only squad, or if `or_everyone` all its squads."""
    if typed := order.get("who"):
        return view.pick_own(typed, seat)
    squads = [squad for squad in view.squads_of(seat) if squad.able]
    if not or_everyone:
        names = [f"{squad.id} {squad.name}" for squad in squads]
        return only(squads, names, "who").man_ids
    return tuple(who for squad in squads for who in squad.man_ids)


def _nearest_enemy(view: View, who: tuple[str, ...]) -> str:
    """Picks the target for a hint's example: the enemy nearest to some men, of those in sight if any is."""
    side = view.squad(who[0]).side
    enemies = view.located_enemies(side)
    if not enemies:
        return view.men_of(side.enemy)[0].id
    here = view.hexes[who[0]]
    return min(enemies, key=lambda enemy: distance(here, view.hexes[enemy.id])).id


def _fire(view: View, who: tuple[str, ...], order: Order) -> Fire:
    order.takes("who", "target", "weapon", "figures")
    target = order.get("target")
    weapon = order.get("weapon")
    figures = order.get("figures")
    return Fire(
        who=who,
        target=view.pick(target, view.squad(who[0]).side.enemy) if target else (),
        weapon=Weapon.read(weapon) if weapon else None,
        figures=whole(figures, "figures", 1, MOST_MEN) if figures else None,
    )


def _move(view: View, who: tuple[str, ...], to: str | None, face: str | None) -> Move:
    if not to:
        if not face:
            raise Misread("Say where, such as to:objective, or turn on the spot, such as face:east.")
        return Move(who=who, face=face)
    if waypoints := view.town.read_all(to):
        return Move(who=who, waypoints=waypoints, face=face)
    known = [*places(view).items(), *view.hexes.items()]
    return Move(who=who, waypoints=(match_place(place_or_id(view, to), known, "hex"),), face=face, roughly=True)


def place_or_id(view: View, typed: str) -> str:
    """Gives a man's id for his name, unless a place has it too. Refuses a man whom the viewer has never seen."""
    if fold(typed) in map(fold, view.scenario.places):
        return typed
    meant = naming.called(typed, view.own_names(view.side)) or typed
    if any(man.id == fold(meant) and man.id not in view.hexes for man in view.everyone):
        raise Refusal(f"There is no knowing where {fold(meant)} is: he has not been seen.")
    return meant


def _shift(view: View, seat: str, order: Order) -> Shift:
    if seat != REFEREE:
        raise NotYours("Only the referee can move a man in secret. Plot a ", Command("move"), " for your own.")
    order.takes("who", "to", "face")
    who, *others = view.pick(order.need("who", "2a"))
    if others:
        raise Refusal(f"Name one man, such as {who}.")
    face = order.get("face")
    to = order.get("to") if face else order.need("to", "K7")
    return Shift(who=(who,), to=view.town.read(to) if to else None, face=read_facing(face) if face else None)


def places(view: View) -> dict[str, Cell]:
    """Gives the hex of each place that an order may name: the objective, and the scenario's own."""
    scenario = view.scenario
    named = {place: scenario.cells(cell, place)[0] for place, cell in scenario.places.items()}
    return {"objective": scenario.middle_of_the_objective, **named}
