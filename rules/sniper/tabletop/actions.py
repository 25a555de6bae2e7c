"""Orders on the tabletop, and reading them."""

from typing import ClassVar

from rules.orders import Order
from rules.protocol import REFEREE, Action, Rolling, Sender
from rules.refusal import Misread, NotYours, Refusal
from rules.sniper.defences import Cover, read_cover
from rules.sniper.forces import MOST_MEN, Side
from rules.sniper.missions import Deed, read_deed
from rules.sniper.partisans import is_tool
from rules.sniper.tables import Weapon
from rules.sniper.tabletop.state import View
from rules.text.names import only
from rules.text.numbers import spaces, whole
from rules.text.spans import Command


class Mission(Action):
    """An order that some men carry out at once."""

    who: tuple[str, ...]


class Fire(Mission, Rolling):
    target: tuple[str, ...]
    range: int
    cover: Cover | None = None
    weapon: Weapon | None = None
    figures: int | None = None
    """How many of the men named are to fire, if not all."""
    opportunity: bool = False


class Melee(Mission, Rolling):
    target: tuple[str, ...]


class Move(Mission):
    points: int | None = None
    cover: Cover | None = None


class Watch(Mission):
    secret: ClassVar[bool] = True


class Do(Mission):
    deed: Deed
    weapon: Weapon | None = None


class CheckPanic(Rolling):
    who: tuple[str, ...]


class Give(Action):
    who: tuple[str, ...]
    tool: bool


class Done(Action):
    seats: tuple[str, ...]


def read(view: View, sender: Sender, order: Order) -> Action:
    """Turns an order into an action, with ids for its names and numbers for its text."""
    seat = sender.seat
    if order.verb == "done":
        return Done(seats=sender.holds)
    order = order.with_who(view.who_names(seat, order.verb))
    if seat == REFEREE and order.verb not in ("morale", "give"):
        raise NotYours("You hold no seat. Use ", Command("referee act"), " to give a side's orders.")
    who = _who(view, seat, order)
    match order.verb:
        case "morale":
            order.takes("who")
            return CheckPanic(who=who)
        case "give":
            order.takes("who", "item")
            return Give(who=who, tool=is_tool(order.need("item", "blade")))
        case "melee":
            return Melee(who=who, target=_target(view, seat, order))
        case "camp":
            order.takes("who")
            return Watch(who=who)
        case "do":
            deed, weapon = read_deed(order.need("what", "prone"))
            return Do(who=who, deed=deed, weapon=weapon)
        case "move":
            return _move(view, who, order)
    return _fire(view, seat, who, order)


def _move(view: View, who: tuple[str, ...], order: Order) -> Move:
    to = order.get("to")
    if to and to.isdecimal() and not order.get("points"):  # the line `move 1a 4`
        order = Order.of("move", **{**order.options, "to": None, "points": to})
    elif to:
        raise Misread("On the tabletop I cannot see the map. Say what the move cost, such as points:4.")
    order.takes("who", "points", "cover")
    points = order.get("points")
    return Move(
        who=who, points=whole(points, "points", 1, view.movement.points) if points else None, cover=_cover(view, order)
    )


def _fire(view: View, seat: str, who: tuple[str, ...], order: Order) -> Fire:
    order.takes("who", "target", "weapon", "figures", "range", "cover")
    weapon = order.get("weapon")
    figures = order.get("figures")
    return Fire(
        who=who,
        target=_target(view, seat, order),
        range=spaces(order.need("range", "10"), "hexes"),
        cover=_cover(view, order),
        weapon=Weapon.read(weapon) if weapon else None,
        figures=whole(figures, "figures", 1, MOST_MEN) if figures else None,
        opportunity=order.verb == "interrupt",
    )


def _cover(view: View, order: Order) -> Cover | None:
    typed = order.get("cover")
    return read_cover(typed, view.tables.defence) if typed else None


def _who(view: View, seat: str, order: Order) -> tuple[str, ...]:
    """Gives the men named, or the only man who could be meant."""
    if seat == REFEREE:
        return view.pick(order.need("who", "1a"))
    if typed := order.get("who"):
        return view.pick_own(typed, seat)
    men = view.able(seat)
    if order.verb == "interrupt":
        men = [man for man in men if man.watching]
    if not men:
        raise NotYours("None of your men is watching. ", Command("camp"), " sets a man to watch for opportunity fire.")
    ids = [man.id for man in men]
    return (only(ids, ids, "who"),)


def _target(view: View, seat: str, order: Order) -> tuple[str, ...]:
    """Gives the men named, or else the only enemy, or for opportunity fire the last enemy to move."""
    if typed := order.get("target"):
        return view.pick(typed, Side(seat).enemy)
    enemies = [man.id for man in view.able(Side(seat).enemy)]
    if order.verb != "interrupt":
        return (only(enemies, enemies, "target"),)
    movers = [who for who in view.moved if who in enemies]
    if not movers:
        raise Refusal(
            "No enemy has moved this turn. Opportunity fire follows a ",
            Command("move"),
            ", or name the mover with target:",
        )
    return (movers[-1],)
