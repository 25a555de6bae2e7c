"""Orders on the tabletop, and reading them."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Literal

from rules.orders import Order
from rules.protocol import Action, Rolling, Sender
from rules.refusal import Misread, NotYours, Refusal, allowed
from rules.scenario import checked
from rules.sidney.burning import check_may_throw
from rules.sidney.firing import Cover, Weapon
from rules.sidney.forces import Side
from rules.sidney.reading import check_seated, figures_in, unit_to_test, weapon_in, with_who
from rules.sidney.state import Fate, Figure, Unit, ids_of
from rules.sidney.tabletop.buildings import Reader
from rules.sidney.tabletop.state import FreeShots, View, WhoIsInside
from rules.sidney.turns import check_turn
from rules.sidney.volleys import check_may_fire, check_may_move
from rules.text.names import Name, fold, match, only
from rules.text.numbers import distance
from rules.text.spans import Command


class Aimed(Rolling):
    """An attack, at the range and cover that the player states."""

    who: tuple[str, ...]
    range: Decimal
    cover: Cover | None = None
    own_cover: Cover | None = None


class Fire(Aimed):
    target: tuple[str, ...]
    weapon: Weapon | None = None
    figures: int | None = None


class FreeShot(Aimed):
    weapon: Weapon | None = None


class Throw(Aimed):
    target: tuple[str, ...] = ()
    building: Name | None = None


class Move(Action):
    who: tuple[str, ...]
    to: Name | None = None
    """A building, or one of `WAYS`."""
    cover: Cover | None = None


class TestMorale(Rolling):
    unit: str
    who: tuple[str, ...]
    """Those whose `cover` is stated."""
    cover: Cover | None = None


class Leave(Action):
    who: tuple[str, ...]
    fate: Literal[Fate.CAPTURED, Fate.FLED]


class StillRunning(Action):
    unit: str


class Inside(Action):
    who: tuple[str, ...]
    inside: bool


class FellAt(Action):
    """The answer that a bomber fell at this building."""

    building: Name


class Done(Action):
    seats: tuple[str, ...]


WAYS = ("up", "down", "outside", "off")
_TYPED_WAYS = {way: way for way in WAYS} | {"out": "outside", "upstairs": "up", "downstairs": "down"}
_TYPED_DEEDS = {
    "surrender": "surrender",
    "left the table": "flee",
    "still running": "run_on",
    "inside": "inside",
    "not inside": "not_inside",
    "escape": "escape",
    "surrenders": "surrender",
    "fled": "flee",
    "running": "run_on",
}
_AN_ID = re.compile(r"\d+[a-z]{0,2}")


def read(view: View, sender: Sender, order: Order, building_called: Reader) -> Action:
    """Turns an order into an action."""
    seat = sender.seat
    order = with_who(order, view.units)
    if order.verb == "morale":
        order.takes("who", "cover")
        unit = unit_to_test(view, seat, order)
        who = tuple(figure for figure in view.pick(order.need("who", "1")) if view.unit(figure) is unit)
        return TestMorale(unit=unit.id, who=who, cover=_cover(order, "cover"))
    check_seated(seat)
    match order.verb:
        case "fire" if isinstance(view.question, FreeShots) and seat != view.side:
            return _free_shot(view, seat, order)
        case "fire":
            return _fire(view, seat, order, building_called)
        case "interrupt":
            return _free_shot(view, seat, order)
        case "move":
            return _move(view, seat, order, building_called)
        case "do":
            return _deed(view, seat, order, building_called)
        case "give":
            raise Refusal("The forces are set once the game starts. A referee can use ", Command("referee set"), ".")
    return Done(seats=sender.holds)


def _cover(order: Order, option: str) -> Cover | None:
    typed = order.get(option)
    return Cover.read(typed) if typed else None


def _only_unit(units: list[Unit], option: str) -> tuple[str, ...]:
    """Gives the figures of the one unit that an option can mean when it is left out."""
    if not units:
        raise Refusal("There is nobody on the table for that. Use ", Command("done"), " to end the turn.")
    unit = only(units, (f"{unit.id} {unit.name}" for unit in units), option)
    return ids_of(unit.figures)


def _who(view: View, seat: str, order: Order, check: Callable[[View, Figure], None] | None = None) -> tuple[str, ...]:
    """Reads `who`. Left out, it is the one unit with someone who passes `check`."""
    if typed := order.get("who"):
        return view.pick_own(typed, seat)
    units = view.units_of(seat)
    ready = []
    if check:
        ready = [unit for unit in units if any(allowed(check, view, figure) for figure in unit.standing)]
    return _only_unit(ready or units, "who")


def _stated(order: Order) -> dict[str, object]:
    """Reads the fields of `Aimed` that a player states."""
    return {
        "range": distance(order.need("range", "10")),
        "cover": _cover(order, "cover"),
        "own_cover": _cover(order, "own_cover"),
    }


def _fire(view: View, seat: str, order: Order, building_called: Reader) -> Action:
    if not order.get("who"):
        check_turn(view, seat)
    weapon = weapon_in(order)
    who = _who(view, seat, order, check_may_throw if weapon is Weapon.BOMB else check_may_fire)
    stated = _stated(order)
    check_turn(view, seat)
    building = None
    if typed := order.get("building"):
        building = building_called(typed, view.buildings)
    if typed := order.get("target"):
        target = view.pick(typed)
    elif building:
        target = ()
    else:
        target = _only_unit(view.units_of(Side(seat).enemy), "target")
    if weapon is Weapon.BOMB:
        if order.get("figures") not in (None, "1"):
            raise Refusal("Bombs are thrown one at a time. Leave figures: out.")
        return checked(Throw, who=who, target=target, building=building, **stated)
    if building:
        raise Refusal("building: is what a petrol bomb would set alight. Add weapon:bomb, or leave it out.")
    return checked(Fire, who=who, target=target, weapon=weapon, figures=figures_in(order), **stated)


def _free_shot(view: View, seat: str, order: Order) -> Action:
    if not isinstance(view.question, FreeShots):
        raise Refusal(
            "In Sidney Street you shoot out of turn only at a man who lights a bomb. Use ", Command("fire"), "."
        )
    if seat == view.side:
        raise NotYours("The free shots at the bomber are the enemy's.")
    order.takes("who", "target", "weapon", "range", "cover", "own_cover")
    target = order.get("target")
    if target and view.question.thrower not in view.pick(target):
        raise Refusal(f"A free shot is at the bomber, {view.figure(view.question.thrower).label}.")
    weapon = weapon_in(order)
    return checked(FreeShot, who=_who(view, seat, order), weapon=weapon, **_stated(order))


def _move(view: View, seat: str, order: Order, building_called: Reader) -> Action:
    order.takes("who", "to", "cover")
    to = order.get("to")
    if to and order.bare and _AN_ID.fullmatch(to):  # `move 9` is a slip for a unit, not a new building
        view.pick(to)
    if to:
        to = _TYPED_WAYS.get(fold(to)) or building_called(to, view.buildings)
        to = _TYPED_WAYS.get(fold(to), to)  # it may have lost a full stop
    if isinstance(view.question, WhoIsInside) and to == view.question.building:
        return Inside(who=_who(view, seat, order), inside=True)
    if not order.get("who"):
        check_turn(view, seat)
    return checked(Move, who=_who(view, seat, order, check_may_move), to=to, cover=_cover(order, "cover"))


def _deed(view: View, seat: str, order: Order, building_called: Reader) -> Action:
    """Reads a `do` order."""
    what = order.need("what", "surrender")
    first, _, rest = what.partition(" ")
    if fold(first) == "burn":
        if not rest:
            raise Misread("Name the building too: type its name after what:burn.")
        return checked(FellAt, building=building_called(rest, view.buildings))
    deed = match(what, _TYPED_DEEDS, "action")
    asked = [unit for unit in view.routers_to_ask if view.unit(unit).side == seat]
    means_the_router = asked and not order.get("who")
    who = view.pick(asked[0]) if means_the_router else _who(view, seat, order)
    match deed:
        case "escape":
            return Move(who=who, to="off")
        case "run_on":
            return StillRunning(unit=view.unit(who[0]).id)
        case "inside":
            return Inside(who=who, inside=True)
        case "not_inside":
            return Inside(who=who, inside=False)
        case "flee":
            return Leave(who=who, fate=Fate.FLED)
    return Leave(who=who, fate=Fate.CAPTURED)
