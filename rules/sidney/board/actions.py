"""Orders on the board, and reading them."""

import re

from rules.orders import Order
from rules.protocol import REFEREE, Action, Sender
from rules.refusal import Misread, NotYours, Refusal
from rules.sidney.board.state import View
from rules.sidney.board.street import FACINGS, OPENINGS, Spot, spot_name
from rules.sidney.firing import Weapon
from rules.sidney.forces import MOST_FIGURES, MOST_SNIPERS
from rules.sidney.turns import check_turn
from rules.text.names import fold, match, only
from rules.text.numbers import whole
from rules.text.spans import Command

WAYS = ("up", "down", "outside", "off", "cover", "enemy")
AT_THE_ENEMY = "enemy"
"""As a facing."""


class Move(Action):
    """To a square, a building's floor, one of `WAYS`, or with none of them only to face."""

    who: tuple[str, ...]
    spot: Spot | None = None
    via: tuple[Spot, ...] = ()
    """Squares to pass on the way to `spot`."""
    building: str | None = None
    floor: int | None = None
    way: str | None = None
    face: str | None = None
    goal: str = ""


class Fire(Action):
    who: tuple[str, ...]
    target: tuple[str, ...] = ()
    """With none, each figure takes its best shot."""
    weapon: Weapon | None = None
    figures: int | None = None


class Throw(Action):
    who: tuple[str, ...]
    target: tuple[str, ...] = ()
    openings: tuple[Spot, ...] = ()


class Surrender(Action):
    who: tuple[str, ...]


class PickSnipers(Action):
    who: tuple[str, ...]


class TestMorale(Action):
    unit: str


class Done(Action):
    seats: tuple[str, ...]


def read(view: View, sender: Sender, order: Order) -> Action:
    seat = sender.seat
    if order.verb == "done":
        return Done(seats=sender.holds)
    mine = [unit for unit in view.units if unit.side == seat or order.verb != "fire"]
    order = order.with_who(key for unit in mine for key in (unit.id, unit.name))
    if order.verb == "morale":
        order.takes("who")
        typed = order.need("who", "1")
        return TestMorale(unit=view.unit((view.pick(typed) if seat == REFEREE else view.pick_own(typed, seat))[0]).id)
    if seat == REFEREE:
        raise NotYours("You hold no seat. Use ", Command("referee act"), " to give a side's orders.")
    if order.verb == "fire":
        return _fire(view, _who(view, seat, order), order)
    if order.verb == "move":
        order.takes("who", "to", "face")
        return read_move(view, _who(view, seat, order), order.get("to"), order.get("face"))
    deed = match(
        order.need("what", "surrender"), {"surrender": "surrender", "snipers": "snipers", "escape": "escape"}, "action"
    )
    if deed == "snipers" and not order.get("who"):
        raise Misread(
            f"Name up to {MOST_SNIPERS} soldiers with who:, or pick the snipers on your panel, ",
            Command("game turn"),
            ".",
        )
    who = _who(view, seat, order)
    if deed == "escape":
        return Move(who=who, way="off", goal="off")
    return Surrender(who=who) if deed == "surrender" else PickSnipers(who=who)


def _who(view: View, seat: str, order: Order) -> tuple[str, ...]:
    if typed := order.get("who"):
        return view.pick_own(typed, seat)
    if not view.deploying:
        check_turn(view, seat)
    if not (units := view.units_of(seat)):
        raise Refusal("You have nobody on the table yet. Use ", Command("done"), " to end the turn.")
    if order.verb != "fire":
        units = [only(units, (f"{unit.id} {unit.name}" for unit in units), "who")]
    return tuple(figure.id for unit in units for figure in unit.figures)


def _fire(view: View, who: tuple[str, ...], order: Order) -> Action:
    weapon = Weapon.read(typed) if (typed := order.get("weapon")) else None
    target = order.get("target") or order.get("building")
    if weapon is not Weapon.BOMB:
        order.takes("who", "target", "weapon", "figures")
        figures = whole(typed, "figures", 1, MOST_FIGURES) if (typed := order.get("figures")) else None
        return Fire(who=who, target=view.pick(target) if target else (), weapon=weapon, figures=figures)
    order.takes("who", "target", "weapon", "building")
    street = view.street
    if not target:
        return Throw(who=who)
    if spot := street.read_spot(target):
        if spot not in street.spots or street.mark(spot) not in OPENINGS:
            raise Refusal(f"A bomb is thrown at a figure, a door or a window, and {spot_name(spot)} is none.")
        return Throw(who=who, openings=(spot,))
    try:
        return Throw(who=who, target=view.pick(target))
    except Misread:
        building = match(target, {name: name for name in street.buildings}, "unit or building")
    if not (openings := street.openings(building)):
        raise Refusal(f"{building} has no door or window to throw a bomb at.")
    return Throw(who=who, openings=openings)


def read_facing(typed: str, *others: str) -> str:
    words = {"N": "north", "E": "east", "S": "south", "W": "west"}
    names = [(name, facing) for facing in FACINGS for name in (facing, "".join(words[c] for c in facing))]
    return match(typed, [*names, *((other, other) for other in others)], "facing")


def read_move(view: View, who: tuple[str, ...], to: str | None, face: str | None) -> Move:
    move = Move(who=who, face=read_facing(face, AT_THE_ENEMY) if face else None)
    if not to:
        if not face:
            raise Misread("Say where with to:, or turn on the spot with face:")
        return move
    street, places = view.street, view.scenario.places
    named = {fold(name) for name in (*street.buildings, *places)}
    if fold(to) not in named and (route := street.read_route(to)):
        for spot in route:
            if spot not in street.spots:
                raise Refusal(f"Nobody can stand at {spot_name(spot)}: it is a wall, or there is no such floor.")
        return move.but(spot=route[-1], via=route[:-1], goal=spot_name(route[-1]))
    floor = re.search(r"\s*(?:/|,?\s+floor)\s*([1-9])$", to, re.IGNORECASE)
    others = {"out": "outside", "upstairs": "up", "downstairs": "down", "exit": "off"}
    names = {name: name for name in (*street.buildings, *places, *WAYS)} | others
    place = match(to[: floor.start()] if floor else to, names, "place")
    if place in street.buildings:
        if floor and int(floor[1]) > (floors := street.buildings[place].floors):
            raise Refusal(f"{place} has no floor {floor[1]}: its top floor is {floors}.")
        return move.but(building=place, floor=int(floor[1]) if floor else None, goal=place)
    if place in places:
        return move.but(spot=view.scenario.spots(places[place], place)[0], goal=place)
    return move.but(way=place, goal=place)
