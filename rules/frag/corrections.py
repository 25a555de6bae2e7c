"""`/referee set` in Frag."""

from collections.abc import Iterator

from rules.events import Corrected, Event
from rules.frag import combat
from rules.frag.cards import Stat
from rules.frag.fighter import HIGHEST_STAT, Fighter, Weapon
from rules.frag.state import Arena
from rules.protocol import Correct
from rules.refusal import Refusal
from rules.text.numbers import whole

_STATS: dict[str, Stat] = {"max_health": "health", "speed": "speed", "accuracy": "accuracy"}
FIELDS = ("health", "reserve", "points", "attacks", "frags", "deaths", "ammo", "armour", *_STATS)


def correct(arena: Arena, action: Correct) -> Iterator[Event]:
    """Sets one of a fighter's `FIELDS`. Taking his last Health is a frag that nobody scores."""
    fighter = arena.called(action.who)
    field = action.field
    was_alive = fighter.alive
    if fighter.out:
        raise Refusal(f"{fighter.name} is out of the game.")
    if not was_alive and field in ("reserve", "points", "attacks"):
        raise Refusal(f"{fighter.name} is fragged, and has no points or attacks until respawning.")
    if field in _STATS:
        yield _correct_stat(fighter, field, action.value)
        return
    if field == "ammo":
        yield _correct_ammo(arena, fighter, action.value)
        return
    value = whole(action.value, field.title(), 0, _highest(arena, fighter, field))
    attribute = "points" if field == "reserve" else field
    setattr(fighter, attribute, value)
    yield Corrected(who=fighter.name, field=field, value=str(value), ids=(fighter.id,))
    if was_alive and not fighter.alive:
        yield from combat.frag(arena, fighter, None)


def _correct_stat(fighter: Fighter, field: str, typed: str) -> Event:
    """Sets a stat for the rest of the game. Cards in effect count on top of it."""
    stat = _STATS[field]
    value = whole(typed, stat.title(), 1, HIGHEST_STAT)
    fighter.corrected[stat] = value
    fighter.health = min(fighter.health, fighter.full_health)
    return Corrected(who=fighter.name, field=field, value=str(value), ids=(fighter.id,))


def _highest(arena: Arena, fighter: Fighter, field: str) -> int:
    if field == "health":
        return fighter.full_health
    if field == "armour":
        return 9
    if field == "deaths" and arena.counts_lives:
        return arena.lives - 1  # his last life goes only with his Health
    return 99


def _correct_ammo(arena: Arena, fighter: Fighter, typed: str) -> Event:
    """Sets a weapon's rounds from text such as `2` or `carbine 2`."""
    name, _, rounds = typed.rpartition(" ")
    weapon = _weapon_meant(arena, fighter, name)
    if not weapon.card.rounds:
        raise Refusal(f"The {weapon.name} has no ammunition limit.")
    weapon.ammo = whole(rounds, "Ammunition", 0, weapon.card.rounds)
    return Corrected(who=f"{fighter.name}'s {weapon.name}", field="ammo", value=str(weapon.ammo), ids=(fighter.id,))


def _weapon_meant(arena: Arena, fighter: Fighter, name: str) -> Weapon:
    """Finds the weapon named, or with no name his only one with limited ammunition."""
    limited = [weapon for weapon in fighter.weapons if weapon.card.rounds]
    if not limited:
        raise Refusal(f"{fighter.name} has no weapon in play with limited ammunition.")
    if name:
        return fighter.weapon(arena.read_aim(name, fighter).weapon or name)
    if len(limited) > 1:
        raise Refusal(f"Name the weapon too, such as value:{limited[0].name} 1")
    return limited[0]
