"""Reading orders on the board."""

import re

from rules.frag.board import routes
from rules.frag.board.actions import Answer, Attack, Camp, Deed, Done, Interrupt, Jump, Move
from rules.frag.board.level import DIRECTIONS
from rules.frag.board.state import View
from rules.frag.cards import WeaponCard
from rules.frag.deeds import DeedKind, read_deed
from rules.frag.state import Aim, Fighter
from rules.frag.turns import check_turn
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.protocol import REFEREE, Action
from rules.refusal import Misread, NotYours, Refusal
from rules.scenario import checked, revised
from rules.text.english import listed
from rules.text.names import fold, match, match_word, only
from rules.text.numbers import whole
from rules.text.spans import Command

DEEDS = tuple(map(DeedKind, ("play", "discard", "drop", "pick_up", "blood", "jump", "teleport")))
MOODS = (DeedKind.WAIT, DeedKind.LET_GO, DeedKind.FOLLOW_ORDER)


def read(view: View, seat: str, order: Order) -> Action:
    if seat == REFEREE:
        raise NotYours("You hold no seat. Use ", Command("referee act"), " to give a fighter's orders.")
    if order.verb in ("do", "camp", "move"):
        named = order.with_who(key for fighter in view.fighters for key in (fighter.name, fighter.id))
        order = named if order.verb != "move" or named.get("to") else order  # `move Bolt` is towards him
    fighter = view.own(order.get("who"), seat)
    match order.verb:
        case "done":
            return Done()
        case "camp":
            return _camp(view, fighter, order)
        case "do":
            return _deed(view, fighter, order.need("what", "play medkit"))
        case "move":
            order.takes("who", "to")
            return _move(view, seat, order.need("to", "K7"))
    order.takes("who", "target", "weapon")
    aim = _aim(view, fighter, order)
    target = view.called(typed) if (typed := order.get("target")) else None
    if order.verb == "interrupt" or seat == view.asked:
        if target and target is not view.mover:
            raise Refusal(f"A camper may shoot only the fighter whose turn it is: {view.mover.name}.")
        return Interrupt(aim=aim)
    check_turn(view, seat)
    if target is None:
        if not (seen := [enemy for enemy in view.enemies(fighter) if view.sees(fighter, enemy)]):
            where = listed(f"{enemy.name} at {name(view.squares[enemy.id])}" for enemy in view.enemies(fighter))
            raise Refusal(f"{fighter.name} can see no enemy. On the board: {where or 'none'}.")
        target = only(seen, (enemy.name for enemy in seen), "target")
    return Attack(target=target.id, aim=aim)


def _aim(view: View, fighter: Fighter, order: Order) -> Aim:
    """A weapon that is still in his hand gets a refusal that says how to play it."""
    aim = None if order.verb == "melee" else view.read_aim(order.get("weapon"), fighter)

    def fits(card: WeaponCard) -> bool:
        if aim is None:
            return card.adjacent_only
        return bool(card.head_shot) if aim.head_shot else card.name == aim.weapon

    held = [card.name for card in view.cards.weapons if card.name in view.hand and fits(card)]
    if held and fighter is view.mover and not any(fits(weapon.card) for weapon in fighter.weapons):
        raise Refusal(f"The {held[0]} is still in your hand. First: ", Command("do", f"what:play {held[0]}"))
    return aim or fighter.melee_aim()


def _move(view: View, seat: str, to: str) -> Action:
    towards = re.match(r"towards?\s+", to, re.IGNORECASE)
    to = to[towards.end() :] if towards else to
    if waypoints := view.level.read_all(to):
        return Move(waypoints=waypoints, as_far_as_possible=bool(towards))
    check_turn(view, seat)
    if run := re.fullmatch(r"([0-9]{1,2})?\s*(north|east|south|west|up|right|down|left)\s*([0-9]{1,2})?", to.lower()):
        return Move(waypoints=_straight(view, run[2], int(run[1] or run[3] or 1)))
    return Move(waypoints=(_place(view, to),), as_far_as_possible=True)


def _place(view: View, typed: str) -> Cell:
    """A landmark, or another fighter."""
    landmarks = routes.landmarks(view)
    places = [(f"nearest {what}", what) for what in landmarks]
    places += [(key, other.id) for other in view.after_mover() for key in (other.name, other.id)]
    place = typed.lower() if typed.lower() in landmarks else match(typed, places, "place")
    if place in landmarks:
        return routes.nearest(view, place)
    if place not in view.squares:
        raise Refusal(
            f"{view.fighter(place).name} is not on the board. To go for someone else: ",
            Command("move", "to:nearest enemy"),
        )
    return view.squares[place]


def _straight(view: View, way: str, length: int) -> tuple[Cell, ...]:
    dx, dy = DIRECTIONS[{"up": "north", "right": "east", "down": "south", "left": "west"}.get(way, way)]
    squares = [view.squares[view.mover_id]]
    for _ in range(length):
        onward = (squares[-1][0] + dx, squares[-1][1] + dy)
        if onward not in view.level.exits[squares[-1]]:
            raise Refusal(f"There is no way {way} from {name(squares[-1])}.")
        squares.append(onward)
    return tuple(squares[1:])


def _deed(view: View, fighter: Fighter, what: str) -> Action:
    deed, card, on = read_deed(view, what, (*DEEDS, *MOODS))
    if deed == "jump":
        if not card:
            raise Misread("Say where to land, such as: jump K7")
        return Jump(to=view.level.read(re.sub(r"^to\s", "", card)))
    if deed == "teleport":
        check_turn(view, fighter.id)
        if not (far_end := view.level.far_end.get(view.squares[fighter.id])):
            raise Refusal(
                f"{fighter.name} is not on a teleporter. ",
                Command("move"),
                " uses one by itself when that is quickest.",
            )
        return Move(waypoints=(far_end,))
    return checked(Answer, mood=deed.value) if deed in MOODS else Deed(kind=deed, card=card, on=on)


def _camp(view: View, fighter: Fighter, order: Order) -> Action:
    """Naming the order starts afresh. Without it, only the conditions given change."""
    order.takes("who", "order", "min_chance", "weapon", "shots", "target")
    standing, changes = view.standing, dict[str, object]()
    if typed := order.get("order"):
        standing, changes["order"] = type(standing)(), match_word(typed, ("fire", "hold", "ask"), "standing order")
    if typed := order.get("min_chance"):
        changes["min_chance"] = whole(typed.removesuffix("%"), "min_chance", 0, 100)
    if typed := order.get("weapon"):
        changes["aim"] = view.read_aim(typed, fighter)
    if typed := order.get("shots"):
        changes["shots"] = whole(typed, "shots", 1, 9)
    if typed := order.get("target"):
        target = None if fold(typed) in ("any", "anyone") else view.called(typed)
        if target and target.side == fighter.side:
            raise Refusal("Nobody camps on his own side. Name an enemy as the target, or anyone.")
        changes["target"] = target and target.id
    return Camp(standing=revised(standing, **changes))
