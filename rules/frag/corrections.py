"""`/referee set` in Frag."""

from collections.abc import Iterator

from rules.events import Corrected, Event
from rules.frag import combat
from rules.frag.state import Arena, Fighter
from rules.protocol import Correct
from rules.refusal import Refusal
from rules.text.numbers import whole

FIELDS = ("health", "reserve", "points", "attacks", "frags", "deaths", "ammo", "armour")


def correct(arena: Arena, action: Correct) -> Iterator[Event]:
    fighter, field = arena.called(action.who), action.field
    was_alive = fighter.alive
    if fighter.out:
        raise Refusal(f"{fighter.name} is out of the game.")
    if not was_alive and field in ("reserve", "points", "attacks"):
        raise Refusal(f"{fighter.name} is fragged, so he has no points or attacks until he is back.")
    if field == "ammo":
        yield _correct_ammo(arena, fighter, action.value)
        return
    most = {"health": fighter.profile.health, "armour": 9}
    if arena.variant == "last man standing":
        most["deaths"] = arena.lives - 1  # his last life goes only with his Health
    value = whole(action.value, field.title(), 0, most.get(field, 99))
    setattr(fighter, "points" if field == "reserve" else field, value)
    yield Corrected(who=fighter.name, field=field, value=str(value))
    if was_alive and not fighter.alive:
        yield combat.frag(arena, fighter, None)


def _correct_ammo(arena: Arena, fighter: Fighter, value: str) -> Event:
    name, _, rounds = value.rpartition(" ")
    limited = [weapon for weapon in fighter.weapons if weapon.card.rounds]
    if not limited:
        raise Refusal(f"{fighter.name} has no weapon in play that counts its rounds.")
    if not name and len(limited) > 1:
        raise Refusal(f"Name the weapon too, such as value:{limited[0].name} 1")
    weapon = fighter.weapon(arena.read_aim(name, fighter).weapon or name) if name else limited[0]
    if not weapon.card.rounds:
        raise Refusal(f"The {weapon.name} has no ammunition limit.")
    weapon.ammo = whole(rounds, "Ammunition", 0, weapon.card.rounds)
    return Corrected(who=f"{fighter.name}'s {weapon.name}", field="ammo", value=str(weapon.ammo))
