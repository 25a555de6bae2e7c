"""Reading orders on the tabletop."""

from rules.frag import text_cards
from rules.frag.deeds import WORDS, DeedKind, read_deed, words_of_card
from rules.frag.fighter import Fighter
from rules.frag.forces import card_given
from rules.frag.tabletop.actions import Attack, Deed, Done, Give, Hold, Interrupt, Move
from rules.frag.tabletop.offers import example_deeds
from rules.frag.tabletop.state import View
from rules.frag.turns import check_turn
from rules.orders import Order
from rules.protocol import REFEREE, Action, Sender
from rules.refusal import Misread, NotYourFigure, NotYours, Refusal
from rules.text.names import match_word, only
from rules.text.numbers import spaces, whole
from rules.text.spans import Command

DEEDS = (DeedKind.PLAY, DeedKind.DISCARD, DeedKind.PICK_UP, DeedKind.BLOOD, DeedKind.POWER_UP, DeedKind.ACID)
_AS_TEXT = (" To play any card as text, for the referee to rule on: ", Command("do", "what:card …"))


def read(view: View, sender: Sender, order: Order) -> Action:
    """Turns an order's names into ids and its text into numbers."""
    seat = sender.seat
    holds = sender.holds
    if order.verb == "give":
        return _give(view, seat, order)
    if seat == REFEREE:
        raise NotYours("You hold no seat. Use ", Command("referee act"), " to give a fighter's orders.")
    order = _with_who(view, order)
    fighter = view.own(order.get("who"), seat)
    match order.verb:
        case "interrupt":
            return _interrupt(view, fighter, order, holds)
        case "fire" if _means_to_interrupt(view, fighter, order, holds):
            return _interrupt(view, fighter, order, holds)
        case "camp":
            return _camp(order)
        case "done":
            return Done(holds=holds)
        case "do":
            return _do(view, seat, order, holds)
    check_turn(view, seat)
    if order.verb == "move":
        return Move(points=_points(order), holds=holds)
    return _attack(view, fighter, order, holds)


def _with_who(view: View, order: Order) -> Order:
    """Takes a fighter's name or id off the front of a line such as `move Red 3`. In `move 2`, 2 is the points."""
    lone_number = order.options.keys() == {"to"} and order.options["to"].isdecimal()
    if order.verb in ("do", "camp", "move") and not lone_number:
        return order.with_who(view.names_and_ids())
    return order


def _means_to_interrupt(view: View, fighter: Fighter, order: Order, holds: tuple[str, ...]) -> bool:
    """Tells whether a `/fire` is a camper's shot. Someone who plays the mover too must name the camper."""
    if fighter is view.mover or not fighter.has_reserve:
        return False
    return "who" in order.options or view.mover_id not in holds


def _give(view: View, seat: str, order: Order) -> Action:
    who = order.need("who", "1")
    fighter = view.called(who) if seat == REFEREE else view.own(who, seat)
    return Give(who=fighter.id, card=card_given(view.cards, order))


def _points(order: Order) -> int:
    """Reads what a move cost. The line `move Red 3` gives it as `to`."""
    to = order.get("to")
    if to and to.isdecimal() and not order.get("points"):
        order = Order.of("move", **{**order.options, "to": None, "points": to})
    elif to:
        raise Misread("On the tabletop I cannot see the board. Say what the move cost, such as points:3.")
    order.takes("who", "points")
    return whole(order.need("points", "3"), "points", 1, 999)


def _do(view: View, seat: str, order: Order, holds: tuple[str, ...]) -> Action:
    """Reads `/do`. A card of text may be played by anyone, and all else only by the mover."""
    what = order.need("what", "power-up")
    words = words_of_card(view, what)
    if words is not None:
        return text_cards.typed(view.cards, words)
    deed = _deed(view, what, holds)
    if deed.kind is DeedKind.PLAY and (as_text := text_cards.known(view.cards, deed.card)):
        return as_text
    check_turn(view, seat)
    return deed


def _deed(view: View, what: str, holds: tuple[str, ...]) -> Deed:
    first_word = what.lower().split()[0]
    if first_word in (WORDS[DeedKind.JUMP], WORDS[DeedKind.TELEPORT]):
        raise Misread(
            "On the tabletop that is a ", Command("move"), " with points: 2 for each square jumped, or 1 to teleport."
        )
    deed = read_deed(view, what, DEEDS, example_deeds(view), _AS_TEXT)
    return Deed(kind=deed.kind, card=deed.subject, on=deed.on, holds=holds)


def _attack(view: View, fighter: Fighter, order: Order, holds: tuple[str, ...]) -> Action:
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


def _interrupt(view: View, fighter: Fighter, order: Order, holds: tuple[str, ...]) -> Action:
    order.takes("who", "target", "weapon", "range", "after")
    if fighter is view.mover:
        raise NotYourFigure(
            f"It is {fighter.name}'s own turn, so there is no need to interrupt. Use ", Command("fire"), "."
        )
    target = order.get("target")
    if target and view.called(target) is not view.mover:
        raise Refusal(f"A camper may shoot only the fighter whose turn it is: {view.mover.name}.")
    distance = _interrupt_range(view, fighter, order)
    aim = view.read_aim(order.get("weapon"), fighter)
    typed_after = order.get("after")
    after = whole(typed_after, "after", 0, 999) if typed_after else None
    return Interrupt(aim=aim, range=distance, after=after, holds=holds)


def _interrupt_range(view: View, fighter: Fighter, order: Order) -> int:
    """Reads the range of a camper's shot. A second shot may leave it out, as it has not changed."""
    last_shot = view.last_shot_of(fighter.id)
    if last_shot and not order.get("range"):
        return last_shot.range
    return spaces(order.need("range", "6"), "squares")


def _camp(order: Order) -> Action:
    typed = order.get("order")
    standing = match_word(typed, ("hold", "ask", "fire"), "standing order") if typed else None
    conditions = order.options.keys() - {"who", "order"}
    if standing == "fire" or conditions:
        raise Refusal(
            "On the tabletop I cannot see who is in sight, so I cannot fire for you. Use order:hold never to be "
            "asked, or order:ask to be asked again. Shoot with ",
            Command("interrupt"),
            ".",
        )
    if standing is None:
        return Hold(hold=None)
    return Hold(hold=standing == "hold")
