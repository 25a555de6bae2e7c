"""Orders on the tabletop, and reading them."""

from typing import TYPE_CHECKING, ClassVar, Literal

from rules.frag.cards import GadgetCard, WeaponCard
from rules.frag.deeds import DeedKind, read_deed
from rules.frag.forces import card_given
from rules.frag.state import Aim, Fighter
from rules.frag.turns import check_turn
from rules.orders import Order
from rules.protocol import REFEREE, Action, Sender
from rules.refusal import Misread, NotYourFigure, NotYours, Refusal
from rules.text.names import match_word, only
from rules.text.numbers import spaces, whole
from rules.text.spans import Command

if TYPE_CHECKING:
    from rules.frag.tabletop.state import View


class InHand(Action):
    holds: tuple[str, ...] = ()
    """The fighters in the same hands, whom there is no need to wait for."""


class Move(InHand):
    points: int


class Attack(InHand):
    kind: Literal["attack"] = "attack"
    target: str
    aim: Aim
    range: int


class Done(InHand):
    kind: Literal["end_turn"] = "end_turn"


class Interrupt(InHand):
    aim: Aim
    range: int
    after: int | None = None


class Deed(InHand):
    kind: DeedKind
    card: str | None = None
    on: str | None = None


class Give(Action):
    who: str
    card: WeaponCard | GadgetCard


class Hold(Action):
    edit: ClassVar[bool] = True
    hold: bool | None
    """None only asks what the order is."""


DEEDS = (DeedKind.PLAY, DeedKind.DISCARD, DeedKind.PICK_UP, DeedKind.BLOOD, DeedKind.POWER_UP, DeedKind.ACID)


def read(view: "View", sender: Sender, order: Order) -> Action:
    seat, holds = sender.seat, sender.holds
    if order.verb == "give":
        who = order.need("who", "1")
        fighter = view.called(who) if seat == REFEREE else view.own(who, seat)
        return Give(who=fighter.id, card=card_given(view.cards, order))
    if seat == REFEREE:
        raise NotYours("You hold no seat. Use ", Command("referee act"), " to give a fighter's orders.")
    lone_number = order.options.keys() == {"to"} and order.options["to"].isdecimal()  # `move 2` is 2 points
    if order.verb in ("do", "camp", "move") and not lone_number:
        order = order.with_who(name for fighter in view.fighters for name in (fighter.name, fighter.id))
    fighter = view.own(order.get("who"), seat)
    out_of_turn = seat != view.mover_id and (order.get("who") or view.mover_id not in holds)
    match order.verb:
        case "interrupt":
            return _interrupt(view, fighter, order, holds)
        case "fire" if out_of_turn and fighter.points and fighter.attacks:
            return _interrupt(view, fighter, order, holds)
        case "camp":
            return _camp(order)
        case "done":
            return Done(holds=holds)
    check_turn(view, seat)
    if order.verb == "move":
        return Move(points=_points(order), holds=holds)
    if order.verb == "do":
        what = order.need("what", "play medkit")
        if what.lower().split()[0] in ("jump", "teleport"):
            raise Misread(
                "On the tabletop that is a ",
                Command("move"),
                " with points: 2 for each square jumped, or 1 to teleport.",
            )
        deed, card, on = read_deed(view, what, DEEDS)
        return Deed(kind=deed, card=card, on=on, holds=holds)
    return _attack(view, fighter, order, holds)


def _points(order: Order) -> int:
    if (typed := order.get("to")) and typed.isdecimal() and not order.get("points"):  # the line `move Red 3`
        order = Order.of("move", **{**order.options, "to": None, "points": typed})
    if order.get("to"):
        raise Misread("On the tabletop I cannot see the board. Say what the move cost, such as points:3.")
    order.takes("who", "points")
    return whole(order.need("points", "3"), "points", 1, 999)


def _attack(view: "View", fighter: Fighter, order: Order, holds: tuple[str, ...]) -> Action:
    order.takes("who", "target", "weapon", "range")
    if typed := order.get("target"):
        target = view.called(typed)
    elif enemies := view.enemies(fighter):
        target = only(enemies, (enemy.name for enemy in enemies), "target")
    else:
        raise Refusal("There is nobody on the board to attack.")
    if order.verb == "melee":
        return Attack(target=target.id, aim=fighter.melee_aim(), range=1, holds=holds)
    distance = spaces(order.need("range", "6"), "squares")
    return Attack(target=target.id, aim=view.read_aim(order.get("weapon"), fighter), range=distance, holds=holds)


def _interrupt(view: "View", fighter: Fighter, order: Order, holds: tuple[str, ...]) -> Action:
    order.takes("who", "target", "weapon", "range", "after")
    if fighter is view.mover:
        raise NotYourFigure(
            f"It is {fighter.name}'s own turn, so he has no need to interrupt. Use ", Command("fire"), "."
        )
    if (typed := order.get("target")) and view.called(typed) is not view.mover:
        raise Refusal(f"A camper may shoot only the fighter whose turn it is: {view.mover.name}.")
    last = view.last_shot_of(fighter.id)
    distance = last.range if last and not order.get("range") else spaces(order.need("range", "6"), "squares")
    return Interrupt(
        aim=view.read_aim(order.get("weapon"), fighter),
        range=distance,
        after=whole(typed, "after", 0, 999) if (typed := order.get("after")) else None,
        holds=holds,
    )


def _camp(order: Order) -> Action:
    typed = order.get("order")
    standing = match_word(typed, ("hold", "ask", "fire"), "standing order") if typed else None
    if standing == "fire" or order.options.keys() - {"who", "order"}:
        raise Refusal(
            "On the tabletop I cannot see who is in sight, so I cannot fire for you. Use order:hold never to be "
            "asked, or order:ask to be asked again. Shoot with ",
            Command("interrupt"),
            ".",
        )
    return Hold(hold=None if standing is None else standing == "hold")
