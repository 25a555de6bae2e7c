"""Camping out: shooting in someone else's turn with what was left of one's own."""

from collections.abc import Iterator

from rules.dice.rolls import roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import combat
from rules.frag.events import ReserveRolled
from rules.frag.state import Arena, Fighter


def why_not(arena: Arena, camper: Fighter, *, resuming: bool = False) -> str | None:
    """Why `camper` may not shoot the mover now, sight aside. `resuming` is between an interruption's shots."""
    mover = arena.mover
    if not arena.camping:
        return "camping is switched off in this game"
    if camper.side == mover.side:
        return "nobody camps on his own side"
    if not camper.alive or not mover.alive:
        return f"{(mover if camper.alive else camper).name} is fragged"
    if camper.attacks < 1 or camper.points < 1:
        return "camping takes a movement point and an attack left over from his own turn"
    if camper.has_interrupted and not resuming:
        return "he has interrupted this turn already"
    if camper.points <= mover.points:
        return f"his reserve of {camper.points} is not greater than {mover.name}'s {mover.points} unspent points"
    return None


def in_precedence(arena: Arena) -> list[Fighter]:
    """The greatest reserve first, and ties in turn order from the mover."""
    return sorted(arena.after_mover()[:-1], key=lambda camper: -camper.points)


def campers(arena: Arena) -> list[Fighter]:
    return [camper for camper in in_precedence(arena) if why_not(arena, camper) is None]


def shoot(arena: Arena, camper: Fighter, option: combat.Option, dice: Dice) -> Iterator[Event]:
    """One shot, and the d6 that follows it whatever it did."""
    mover, points = arena.mover, arena.mover.points
    camper.has_interrupted = True
    yield from combat.attack(arena, camper, mover, option, dice)
    cost = roll(dice, "reserve", 1, camper.id, "camping out")
    camper.points = max(0, camper.points - cost.total)
    yield ReserveRolled(
        camper=camper.name,
        mover=mover.name,
        roll=cost.but(outcome=f"reserve {camper.points}"),
        reserve=camper.points,
        points=points,
        attacks=camper.attacks,
        mover_alive=mover.alive,
    )
