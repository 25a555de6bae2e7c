"""Camping out: shooting in someone else's turn with what was left of one's own."""

from collections.abc import Iterator
from enum import StrEnum, auto

from rules.dice.rolls import roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import combat
from rules.frag.events import ReserveRolled
from rules.frag.fighter import Fighter
from rules.frag.state import Arena
from rules.text.english import counted


class Obstacle(StrEnum):
    """What keeps a camper from shooting the mover."""

    SWITCHED_OFF = auto()
    SAME_SIDE = auto()
    FRAGGED = auto()
    NOTHING_LEFT = auto()
    HAS_INTERRUPTED = auto()
    RESERVE_TOO_SMALL = auto()


def obstacle(arena: Arena, camper: Fighter, *, resuming: bool = False) -> Obstacle | None:
    """Gives what keeps `camper` from shooting the mover now, sight aside.

    `resuming` is true between the shots of one interruption.
    """
    mover = arena.mover
    if not arena.camping:
        return Obstacle.SWITCHED_OFF
    if camper.side == mover.side:
        return Obstacle.SAME_SIDE
    if not camper.alive or not mover.alive:
        return Obstacle.FRAGGED
    if camper.attacks < 1 or camper.points < 1:
        return Obstacle.NOTHING_LEFT
    if camper.has_interrupted and not resuming:
        return Obstacle.HAS_INTERRUPTED
    if camper.points <= mover.points:
        return Obstacle.RESERVE_TOO_SMALL
    return None


def why_not(arena: Arena, camper: Fighter, *, resuming: bool = False) -> str | None:
    """Puts the camper's `obstacle` into words. Gives None if he may shoot."""
    mover = arena.mover
    match obstacle(arena, camper, resuming=resuming):
        case Obstacle.SWITCHED_OFF:
            return "camping is switched off in this game"
        case Obstacle.SAME_SIDE:
            return "a camper shoots only at enemies"
        case Obstacle.FRAGGED:
            fragged = mover if camper.alive else camper
            return f"{fragged.name} is fragged"
        case Obstacle.NOTHING_LEFT:
            return "camping takes a movement point and an attack left over from the camper's own turn"
        case Obstacle.HAS_INTERRUPTED:
            return "a camper may interrupt each turn only once"
        case Obstacle.RESERVE_TOO_SMALL:
            return f"a reserve of {camper.points} is not greater than {mover.name}'s {mover.points} unspent points"
        case None:
            return None


def margin(arena: Arena, camper: Fighter) -> str:
    """Tells a camper who is being asked how the reserve compares with the mover's points."""
    held = f"{counted(camper.points, 'point')} to {arena.mover.name}'s {arena.mover.points}"
    return f"You hold {held}, and may shoot only while you hold more."


def in_precedence(arena: Arena) -> list[Fighter]:
    """Lists everyone but the mover, with the greatest reserve first and ties in turn order."""
    return sorted(arena.after_mover(), key=lambda camper: camper.points, reverse=True)


def campers(arena: Arena) -> list[Fighter]:
    """Lists those who may shoot the mover now, sight aside, in precedence."""
    return [camper for camper in in_precedence(arena) if obstacle(arena, camper) is None]


def shoot(arena: Arena, camper: Fighter, option: combat.Option, dice: Dice) -> Iterator[Event]:
    """Fires one shot at the mover, then takes a d6 off the reserve whatever the shot did."""
    mover = arena.mover
    unspent = mover.points  # noted first, as a frag takes them away
    camper.has_interrupted = True
    yield from combat.attack(arena, camper, mover, option, dice)
    cost = roll(dice, "reserve", 1, camper.id, "camping out")
    camper.points = max(0, camper.points - cost.total)
    yield ReserveRolled(
        camper=camper.name,
        mover=mover.name,
        roll=cost.but(outcome=f"reserve {camper.points}"),
        reserve=camper.points,
        points=unspent,
        attacks=camper.attacks,
        mover_alive=mover.alive,
    )
