"""Fighters who join in mid-game."""

from rules.events import Event, RosterChanged
from rules.frag.fighter import Fighter
from rules.frag.forces import MOST_FIGHTERS, read_fighter
from rules.frag.state import Arena
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import NotYours, Refusal
from rules.scenario import Seat
from rules.text.english import quoted
from rules.text.likeness import identity

VERBS = ("fighter",)


def seats_in(arena: Arena) -> list[Seat]:
    return [Seat(id=fighter.id, name=fighter.name) for fighter in arena.fighters]


def add(arena: Arena, seat: str, order: Order, respawn_squares: int | None = None) -> Event:
    """Adds a fighter with the next number, and with no Health until their turn brings them in."""
    if seat != REFEREE:
        raise NotYours("Once the game has started, only the referee can add a fighter.")
    count = len(arena.fighters)
    if count >= MOST_FIGHTERS:
        raise Refusal(f"Frag takes at most {MOST_FIGHTERS} fighters.")
    if respawn_squares is not None and count >= respawn_squares:
        raise Refusal(f"This map has {respawn_squares} respawn squares, so it takes at most that many fighters.")
    profile = read_fighter(order)
    if any(identity(other.name) == identity(profile.name) for other in arena.fighters):
        raise Refusal(f"There is already a fighter called {quoted(profile.name)}.")
    fighter = Fighter.of(str(count + 1), profile, arena.cards, arena.variant)
    fighter.health = 0
    arena.fighters.append(fighter)
    team = f"team {fighter.team}" if fighter.team else "the game"
    change = f"joins {team}, and enters the arena on their turn: {profile.summary}"
    return RosterChanged(who=fighter.name, change=change, code="added")
