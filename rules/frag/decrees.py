"""A referee's ruling that a fighter is killed, wounded or restored."""

from collections.abc import Iterator

from rules.events import Event
from rules.frag import combat
from rules.frag.events import Decreed, Fate
from rules.frag.fighter import Fighter
from rules.frag.state import Arena
from rules.protocol import REFEREE, Decree
from rules.refusal import NotYours, Refusal
from rules.text.names import match_word

FATES: tuple[Fate, ...] = ("killed", "wounded", "restored")


def carry_out(arena: Arena, seat: str, decree: Decree) -> Iterator[Event]:
    """Gives a fighter the fate decreed. A frag by ruling scores for nobody."""
    if seat != REFEREE:
        raise NotYours("Only the referee can rule on a fighter's fate.")
    fighter = arena.called(decree.who)
    fate = match_word(decree.fate, FATES, "fate")
    if fate == "restored":
        yield _restore(arena, fighter)
        return
    if not fighter.alive:
        raise Refusal(f"{fighter.name} is not in the arena.")
    fighter.health = fighter.health - 1 if fate == "wounded" else 0
    yield Decreed(name=fighter.name, fate=fate, health=fighter.health)
    if not fighter.alive:
        yield from combat.frag(arena, fighter, None)


def _restore(arena: Arena, fighter: Fighter) -> Event:
    """Gives full Health. The fragged also have back the life, and what still lies where they fell."""
    lost_last_life = arena.counts_lives and fighter.deaths >= arena.lives
    if fighter.out and not lost_last_life:
        raise Refusal(f"{fighter.name} has conceded.")
    if fighter.health >= fighter.full_health:
        raise Refusal(f"{fighter.name} is at full Health.")
    weapons = []
    if remains := arena.fallen(fighter):
        arena.remains.remove(remains)
        weapons = remains.weapons
    if not fighter.alive:
        fighter.deaths = max(0, fighter.deaths - 1)
    fighter.out = False
    fighter.health = fighter.full_health
    fighter.weapons += weapons
    names = tuple(weapon.name for weapon in weapons)
    return Decreed(name=fighter.name, fate="restored", health=fighter.health, weapons=names)
