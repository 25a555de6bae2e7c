"""Orders on the board, and reading them."""

import re
from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum

from rules.grids.cells import match_place, respelt
from rules.orders import Order
from rules.protocol import Action, Rolling, Sender
from rules.refusal import Misread, Refusal
from rules.sidney.board.cover import posts_round
from rules.sidney.board.state import Board, View
from rules.sidney.board.street import COMPASS_WORDS, OPENINGS, Spot, spot_name
from rules.sidney.firing import Weapon
from rules.sidney.forces import MOST_SNIPERS
from rules.sidney.reading import check_seated, figures_in, unit_to_test, weapon_in, with_who
from rules.sidney.state import ids_of
from rules.sidney.turns import check_turn
from rules.text.likeness import begun, fitting, is_id
from rules.text.names import fold, match, match_word, only, runs
from rules.text.spans import Command, InDiscord


class Way(StrEnum):
    """Where a move may go without naming a square or a place."""

    UP = "up"
    DOWN = "down"
    OUTSIDE = "outside"
    OFF = "off"
    COVER = "cover"
    ENEMY = "enemy"


_DEEDS = ("surrender", "snipers", "escape")
AT_THE_ENEMY = "enemy"
"""A facing that is worked out for each figure."""

_WAY_ALIASES = {"out": "outside", "upstairs": "up", "downstairs": "down", "exit": "off"}
_FLOOR = re.compile(r"\s*(?:/|,?\s+floor)\s*([1-9])$", re.IGNORECASE)


class Move(Action):
    """A move to a square, to a building's floor or along a `Way`. With none of them, it is only a turn."""

    who: tuple[str, ...]
    spot: Spot | None = None
    via: tuple[Spot, ...] = ()
    """Squares to pass on the way to `spot`."""
    building: str | None = None
    floor: int | None = None
    way: Way | None = None
    face: str | None = None
    goal: str = ""
    """Where to, as `Marched.to` records it."""
    place_is_cover: bool = False
    """Whether `spot` is a named place at a low wall or carts, and so stands for the cover there."""
    ignores_the_enemy: bool = False
    """Whether any side of the cover will do, as it did in version 1 of the rules."""

    @property
    def takes_cover(self) -> bool:
        """Whether a figure has arrived only if he has cover from the enemy."""
        return (self.place_is_cover or self.way is Way.COVER) and not self.ignores_the_enemy


class Fire(Rolling):
    who: tuple[str, ...]
    target: tuple[str, ...] = ()
    """With none, each figure takes its best shot."""
    weapon: Weapon | None = None
    figures: int | None = None


class Throw(Rolling):
    who: tuple[str, ...]
    target: tuple[str, ...] = ()
    openings: tuple[Spot, ...] = ()
    """Doors and windows, of which any will do."""


class Surrender(Action):
    who: tuple[str, ...]


class PickSnipers(Action):
    who: tuple[str, ...]


class TestMorale(Rolling):
    unit: str


class Done(Action):
    seats: tuple[str, ...]


def read(view: View, sender: Sender, order: Order) -> Action:
    """Turns an order into an action."""
    seat = sender.seat
    if order.verb == "done":
        return Done(seats=sender.holds)
    units = view.units
    if order.verb == "fire":  # in `fire 2`, an enemy unit is the target
        units = [unit for unit in units if unit.side == seat]
    order = with_who(order, units)
    if order.verb == "morale":
        order.takes("who")
        return TestMorale(unit=unit_to_test(view, seat, order).id)
    check_seated(seat)
    if order.verb == "fire":
        return _fire(view, _who(view, seat, order), order)
    if order.verb == "move":
        order.takes("who", "to", "face")
        return read_move(view, _who(view, seat, order), order.get("to"), order.get("face"))
    return _deed(view, seat, order)


def with_snipers_kept(board: Board, order: Order, figures: Collection[str]) -> Order:
    """Adds to a pick of snipers those among `figures` who are snipers already, as far as the force has room."""
    if order.verb != "do" or not order.get("who") or match_word(order.get("what") or "", _DEEDS, "action") != "snipers":
        return order
    picked = board.pick(order.options["who"])
    snipers = [figure.id for figure in board.figures(sorted(figures)) if figure.weapon is Weapon.SNIPER]
    return Order.of("do", what="snipers", who=runs([*picked, *snipers[: max(0, MOST_SNIPERS - len(picked))]]))


def _deed(view: View, seat: str, order: Order) -> Action:
    """Reads a `do` order."""
    deed = match_word(order.need("what", "surrender"), _DEEDS, "action")
    if deed == "snipers" and not order.get("who"):
        raise Misread(
            f"Name up to {MOST_SNIPERS} soldiers with who:",
            InDiscord(", or pick the snipers on your panel, ", otherwise=", as listed by "),
            Command("game turn"),
            ".",
        )
    who = _who(view, seat, order)
    if deed == "escape":
        return Move(who=who, way=Way.OFF, goal=Way.OFF)
    if deed == "surrender":
        return Surrender(who=who)
    return PickSnipers(who=who)


def _who(view: View, seat: str, order: Order) -> tuple[str, ...]:
    """Reads `who`. Left out, it is the whole side for a `fire` order, and otherwise the side's only unit."""
    if typed := order.get("who"):
        return view.pick_own(typed, seat)
    if not view.deploying:
        check_turn(view, seat)
    units = view.units_of(seat)
    if not units:
        raise Refusal("You have nobody on the table yet. Use ", Command("done"), " to end the turn.")
    if order.verb != "fire":
        units = [only(units, (f"{unit.id} {unit.name}" for unit in units), "who")]
    figures = []
    for unit in units:
        figures += unit.figures
    return ids_of(figures)


def _fire(view: View, who: tuple[str, ...], order: Order) -> Action:
    weapon = weapon_in(order)
    if weapon is Weapon.BOMB:
        return _throw(view, who, order)
    order.takes("who", "target", "weapon", "figures")
    figures = figures_in(order)
    target = order.get("target")
    return Fire(who=who, target=view.pick(target) if target else (), weapon=weapon, figures=figures)


def _throw(view: View, who: tuple[str, ...], order: Order) -> Throw:
    """Reads a bomb's target as a square, or else as figures, or else as a building."""
    order.takes("who", "target", "weapon", "building")
    street = view.street
    target = order.get("target") or order.get("building")
    if not target:
        return Throw(who=who)
    if spot := street.read_spot(target):
        return _at_an_opening(view, who, spot)
    if not _begins_only_a_building(view, target):
        with suppress(Misread):
            return Throw(who=who, target=view.pick(target))
    # Only now, since 3E may be a figure.
    if not fitting(target, street.buildings) and (spot := street.read_spot(respelt(target) or "")):
        return _at_an_opening(view, who, spot)
    building = match_word(target, street.buildings, "unit or building")
    openings = street.openings(building)
    if not openings:
        raise Refusal(f"{building} has no door or window to throw a bomb at.")
    return Throw(who=who, openings=openings)


def _at_an_opening(view: View, who: tuple[str, ...], spot: Spot) -> Throw:
    if spot not in view.street.spots or view.street.mark(spot) not in OPENINGS:
        raise Refusal(f"A bomb is thrown at a figure, a door or a window, and {spot_name(spot)} is none.")
    return Throw(who=who, openings=(spot,))


def _begins_only_a_building(view: View, typed: str) -> bool:
    """Says whether `Sun` is Sun Wharf, and so not the Rising Sun Guards, in whose name it is only a later word."""
    if is_id(typed) or not begun(typed, view.street.buildings):
        return False
    names = [unit.name for unit in view.units]
    names += [figure.name for unit in view.units for figure in unit.figures if figure.name]
    return not begun(typed, names)


def read_facing(typed: str, *others: str) -> str:
    """Reads a point of the compass, such as `NE` or `northeast`, or one of `others`."""
    names = []
    for facing, word in COMPASS_WORDS.items():
        names += [(facing, facing), (word, facing)]
    names += [(other, other) for other in others]
    return match(typed, names, "facing")


def read_move(view: View, who: tuple[str, ...], to: str | None, face: str | None) -> Move:
    """Reads where a move goes and how it ends facing. A name that looks like a square is still a name."""
    if not to and not face:
        raise Misread("Say where to go, such as to:cover, or turn on the spot with face:enemy.")
    move = Move(who=who, face=read_facing(face, AT_THE_ENEMY) if face else None)
    if not to:
        return move
    street = view.street
    is_a_name = any(fold(name) == fold(to) for name in (*street.buildings, *view.scenario.places))
    route = () if is_a_name else street.read_route(to)
    if not route:
        return _to_a_place(view, move, to)
    for spot in route:
        if spot not in street.spots:
            raise Refusal(f"Nobody can stand at {spot_name(spot)}: it is a wall, or there is no such floor.")
    return move.but(spot=route[-1], via=route[:-1], goal=spot_name(route[-1]))


def _to_a_place(view: View, move: Move, to: str) -> Move:
    """Sends `move` to a building, perhaps with its floor, to one of the scenario's places, or along a `Way`."""
    buildings = view.street.buildings
    places = view.scenario.places
    floor = None
    if found := _FLOOR.search(to):
        floor = int(found[1])
        to = to[: found.start()]
    names = {str(name): str(name) for name in (*buildings, *places, *Way)}
    place = match_place(to, (names | _WAY_ALIASES).items(), "square")
    if place in buildings:
        top_floor = buildings[place].floors
        if floor and floor > top_floor:
            raise Refusal(f"{place} has no floor {floor}: its top floor is {top_floor}.")
        return move.but(building=place, floor=floor, goal=place)
    if place in places:
        spot = view.scenario.spots(places[place], place)[0]
        return move.but(spot=spot, goal=place, place_is_cover=bool(posts_round(view.street, spot)))
    return move.but(way=Way(place), goal=place)
