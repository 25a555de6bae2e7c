"""Reading orders on the board."""

import re
from collections.abc import Callable

from rules.frag import text_cards
from rules.frag.board import offers, routes
from rules.frag.board.actions import Answer, Attack, Camp, Deed, Done, Interrupt, Jump, Mood, Move, StandingOrder
from rules.frag.board.level import DIRECTIONS, beyond
from rules.frag.board.routes import LANDMARK_WORDS, Landmark
from rules.frag.board.state import View
from rules.frag.cards import WeaponCard
from rules.frag.deeds import DeedKind, read_deed, words_of_card
from rules.frag.fighter import Aim, Fighter
from rules.frag.turns import check_turn
from rules.grids.cells import Cell, match_place, name
from rules.orders import Order
from rules.protocol import REFEREE, Action
from rules.refusal import Misread, NotYours, Refusal, allowed
from rules.scenario import revised
from rules.text.english import listed
from rules.text.names import fold, match_word, only
from rules.text.numbers import whole
from rules.text.spans import Command

_MOODS: dict[DeedKind, Mood] = {
    DeedKind.WAIT: "wait",
    DeedKind.LET_GO: "let_go",
    DeedKind.FOLLOW_ORDER: "follow_order",
}
DEEDS = (
    DeedKind.PLAY,
    DeedKind.DISCARD,
    DeedKind.DROP,
    DeedKind.PICK_UP,
    DeedKind.BLOOD,
    DeedKind.JUMP,
    DeedKind.TELEPORT,
    *_MOODS,
)
_RUN = re.compile(
    r"(?P<before>[0-9]{1,2})?\s*(?P<way>north|east|south|west|up|right|down|left)\s*(?P<after>[0-9]{1,2})?"
)
"""A straight move, such as `east`, `east 3` or `3 right`."""
_COMPASS = {"up": "north", "right": "east", "down": "south", "left": "west"}


def read(view: View, seat: str, order: Order) -> Action:
    """Turns an order's names into ids and its places into squares."""
    if seat == REFEREE:
        raise NotYours("You hold no seat. Use ", Command("referee act"), " to give a fighter's orders.")
    order = _with_who(view, order)
    fighter = view.own(order.get("who"), seat)
    match order.verb:
        case "done":
            return Done()
        case "camp":
            return _camp(view, fighter, order)
        case "do":
            return _deed(view, fighter, _what(view, fighter, order))
        case "move":
            order.takes("who", "to")
            return _move(view, seat, order.need("to", "nearest weapon"))
    return _attack(view, fighter, order)


def _with_who(view: View, order: Order) -> Order:
    """Takes a fighter's name or id off the front of a line such as `move Red K7`. `move Bolt` is towards Bolt."""
    if order.verb not in ("do", "camp", "move"):
        return order
    named = order.with_who(view.names_and_ids())
    if order.verb == "move" and not named.get("to"):
        return order
    return named


def _attack(view: View, fighter: Fighter, order: Order) -> Action:
    """Reads the mover's attack, or the shot of a camper who has been asked."""
    order.takes("who", "target", "weapon")
    aim = _aim(view, fighter, order)
    typed = order.get("target")
    target = view.called(typed) if typed else None
    if order.verb == "interrupt" or fighter.id == view.asked:
        if target and target is not view.mover:
            raise Refusal(f"A camper may shoot only the fighter whose turn it is: {view.mover.name}.")
        return Interrupt(aim=aim)
    check_turn(view, fighter.id)
    if target is None:
        target = _only_enemy_in_sight(view, fighter)
    return Attack(target=target.id, aim=aim)


def _only_enemy_in_sight(view: View, fighter: Fighter) -> Fighter:
    enemies = view.enemies(fighter)
    seen = [enemy for enemy in enemies if view.sees(fighter, enemy)]
    if not seen:
        where = listed(f"{enemy.name} at {name(view.squares[enemy.id])}" for enemy in enemies)
        raise Refusal(f"{fighter.name} can see no enemy. On the board: {where or 'none'}.")
    return only(seen, (enemy.name for enemy in seen), "target")


def _aim(view: View, fighter: Fighter, order: Order) -> Aim:
    """Reads the choice of weapon. One that is still in his hand gets a refusal that says how to play it."""
    if order.verb == "melee":
        _check_played(view, fighter, lambda card: card.adjacent_only)
        return fighter.melee_aim()
    aim = view.read_aim(order.get("weapon"), fighter)
    if aim.head_shot:
        _check_played(view, fighter, lambda card: card.head_shot is not None)
    else:
        _check_played(view, fighter, lambda card: card.name == aim.weapon)
    return aim


def _check_played(view: View, fighter: Fighter, fits: Callable[[WeaponCard], bool]) -> None:
    """Refuses if the mover has a weapon that fits in his hand, but none in play."""
    if fighter is not view.mover or any(fits(weapon.card) for weapon in fighter.weapons):
        return
    for card in view.cards.weapons:
        if card.name in view.hand and fits(card):
            raise Refusal(f"The {card.name} is still in your hand. First: ", Command("do", f"what:play {card.name}"))


def _move(view: View, seat: str, to: str) -> Action:
    """Reads where to go: squares, a direction, a landmark or a fighter."""
    towards = re.match(r"towards?\s+", to, re.IGNORECASE)
    if towards:
        to = to[towards.end() :]
    if waypoints := view.level.read_all(to):
        return Move(waypoints=waypoints, as_far_as_possible=towards is not None)
    check_turn(view, seat)
    if run := _RUN.fullmatch(to.lower()):
        length = int(run["before"] or run["after"] or 1)
        return Move(waypoints=_straight(view, run["way"], length))
    return Move(waypoints=(_place(view, to),), as_far_as_possible=True)


def _place(view: View, typed: str) -> Cell:
    """Finds the square of a landmark or of another fighter."""
    places: list[tuple[str, Landmark | str]] = []
    for landmark, word in LANDMARK_WORDS.items():
        if typed.lower() == word:
            return routes.nearest(view, landmark)
        places.append((f"nearest {word}", landmark))
    for other in view.after_mover():
        places += [(other.name, other.id), (other.id, other.id)]
    place = match_place(typed, places, "square")
    if isinstance(place, Landmark):
        return routes.nearest(view, place)
    if place not in view.squares:
        raise Refusal(
            f"{view.fighter(place).name} is not on the board. To go for someone else: ",
            Command("move", "to:nearest enemy"),
        )
    return view.squares[place]


def _straight(view: View, way: str, length: int) -> tuple[Cell, ...]:
    """Gives the next `length` squares from the mover, going `west` or `left` say. Refuses if the way is shut."""
    direction = DIRECTIONS[_COMPASS.get(way, way)]
    here = view.squares[view.mover_id]
    squares = []
    for _ in range(length):
        onward = beyond(here, direction)
        if onward not in view.level.exits[here]:
            raise Refusal(f"There is no way {way} from {name(here)}.")
        squares.append(onward)
        here = onward
    return tuple(squares)


def _what(view: View, fighter: Fighter, order: Order) -> str:
    """Gives the text of a `/do`. Refuses if there is none, with an example that would work."""
    if "what" in order.options:
        return order.options["what"]
    if example := next(offers.example_deeds(view, fighter), None):
        return order.need("what", example)
    raise Misread("Say what to do: play a card, pick something up, or jump.")


def _no_landing(view: View, fighter: Fighter) -> Misread:
    """Asks where a jump lands, with an example if any jump is open."""
    if fighter is view.mover:
        for square in view.level.jumps(view.squares[fighter.id], fighter.speed):
            if allowed(routes.jump, view, Jump(to=square)):
                return Misread(f"Say where to land, such as: jump {name(square)}")
    return Misread(f"Say which square to land on. A jump costs {routes.JUMP_COST} points a square.")


def _deed(view: View, fighter: Fighter, what: str) -> Action:
    if words_of_card(view, what) is not None:
        raise Misread("On the board a card comes from your hand. Name it after ", Command("do", "what:play"), ".")
    deed = read_deed(view, what, DEEDS, offers.example_deeds(view, fighter))
    if deed.kind is DeedKind.PLAY and (as_text := text_cards.known(view.cards, deed.subject)):
        return as_text
    if deed.kind is DeedKind.JUMP:
        return _jump(view, fighter, deed.subject)
    if deed.kind is DeedKind.TELEPORT:
        return _teleport(view, fighter)
    if deed.kind in _MOODS:
        return Answer(mood=_MOODS[deed.kind])
    return Deed(kind=deed.kind, card=deed.subject, on=deed.on)


def _jump(view: View, fighter: Fighter, landing: str | None) -> Action:
    if not landing:
        raise _no_landing(view, fighter)
    return Jump(to=view.level.read(landing))


def _teleport(view: View, fighter: Fighter) -> Action:
    check_turn(view, fighter.id)
    far_end = view.level.far_end.get(view.squares[fighter.id])
    if far_end is None:
        raise Refusal(
            f"{fighter.name} is not on a teleporter. ", Command("move"), " uses one by itself when that is quickest."
        )
    return Move(waypoints=(far_end,))


def _camp(view: View, fighter: Fighter, order: Order) -> Action:
    """Reads a standing order. Naming the order starts afresh, and otherwise only the conditions given change."""
    order.takes("who", "order", "min_chance", "weapon", "shots", "target")
    standing = view.standing
    changes: dict[str, object] = {}
    if typed := order.get("order"):
        standing = StandingOrder()
        changes["order"] = match_word(typed, ("fire", "hold", "ask"), "standing order")
    if typed := order.get("min_chance"):
        changes["min_chance"] = whole(typed.removesuffix("%"), "min_chance", 0, 100)
    if typed := order.get("weapon"):
        changes["aim"] = view.read_aim(typed, fighter)
    if typed := order.get("shots"):
        changes["shots"] = whole(typed, "shots", 1, 9)
    if typed := order.get("target"):
        changes["target"] = _camp_target(view, fighter, typed)
    return Camp(standing=revised(standing, **changes))


def _camp_target(view: View, fighter: Fighter, typed: str) -> str | None:
    """Gives the id of the only fighter to shoot at, or None for anyone."""
    if fold(typed) in ("any", "anyone"):
        return None
    target = view.called(typed)
    if target.side == fighter.side:
        raise Refusal("A camper shoots only at enemies. Name one as the target, or say anyone.")
    return target.id
