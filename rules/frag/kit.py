"""Playing cards, and picking things up."""

from collections.abc import Iterable

from rules.dice.rolls import Check, roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import boosts
from rules.frag.cards import GadgetCard, WeaponCard
from rules.frag.events import CardPlayed, Discarded, Took
from rules.frag.fighter import Fighter, Weapon
from rules.frag.state import Arena, Remains
from rules.refusal import Refusal
from rules.text.english import counted, listed
from rules.text.spans import Command

POWER_UP = Check("power-up", "power-ups", 4, ("a card", "nothing"))


def check_room(fighter: Fighter) -> None:
    """Refuses if he can take no more weapons into play."""
    most = fighter.base("health")
    if len(fighter.extra_weapons) >= most:
        raise Refusal(
            f"{fighter.name} may have only {counted(most, 'weapon')} in play besides the pistol. First: ",
            Command("do", f"what:drop {fighter.weapons[-1].name}"),
        )


def check_hurt(fighter: Fighter) -> None:
    """Refuses if he has no Health to regain."""
    if fighter.health >= fighter.full_health:
        raise Refusal(f"{fighter.name} is at full Health.")


def check_play(fighter: Fighter, card: WeaponCard | GadgetCard, on: str | None = None) -> Weapon | None:
    """Refuses a card that would do nothing. Gives the weapon that it goes on, if it goes on one."""
    if isinstance(card, WeaponCard):
        check_room(fighter)
    elif card.effect == "heal":
        check_hurt(fighter)
    elif card.effect == "armour" and fighter.armour:
        raise Refusal(f"{fighter.name} has armour already, and wears one at a time.")
    elif card.effect in ("refill", "scope"):
        return _weapon_for(fighter, card, on)
    return None


def _weapon_for(fighter: Fighter, card: GadgetCard, on: str | None) -> Weapon:
    """Chooses the weapon for a refill or a scope: of those that need it, the strongest with any range."""
    weapons = fighter.weapons
    if on:
        named = fighter.weapon(on)
        weapons = [weapon for weapon in weapons if weapon.name == named.name]
    if card.effect == "refill":
        in_need = [weapon for weapon in weapons if weapon.ammo != weapon.card.rounds]
        why_none = "is full"
    else:
        in_need = [weapon for weapon in weapons if not weapon.scope]
        why_none = "has a scope"
    if not in_need:
        raise Refusal(f"{on or 'Every weapon in play'} {why_none}.")
    ranged = [weapon for weapon in in_need if not weapon.card.adjacent_only]
    return max(ranged or in_need, key=lambda weapon: weapon.card.damage)


def play(arena: Arena, fighter: Fighter, card: WeaponCard | GadgetCard, on: str | None, dice: Dice) -> Event:
    """Plays any card but one of text.

    `on` may name the weapon for a refill or a scope, or be the id of the fighter whose stat is to change.
    """
    if isinstance(card, GadgetCard) and card.stat:
        return boosts.play(fighter, card, arena.fighter(on) if on else fighter)
    if isinstance(card, WeaponCard) or card.effect != "stim":
        return equip(fighter, card, on)
    boost = roll(dice, "stim", card.amount, fighter.id, "cards")
    fighter.points += boost.total
    return CardPlayed(name=fighter.name, card=card.name, effect=card.effect, amount=fighter.points, roll=boost)


def equip(fighter: Fighter, card: WeaponCard | GadgetCard, on: str | None) -> Event:
    """Plays a weapon, a medkit, armour, a refill or a scope, none of which takes a die."""
    weapon = check_play(fighter, card, on)
    if isinstance(card, WeaponCard):
        fighter.weapons.append(Weapon.of(card))
        return CardPlayed(name=fighter.name, card=card.name, effect="weapon", amount=card.rounds)
    assert card.effect in ("heal", "armour", "refill", "scope")
    played = CardPlayed(name=fighter.name, card=card.name, effect=card.effect, amount=card.amount)
    if card.effect == "heal":
        fighter.health = min(fighter.full_health, fighter.health + card.amount)
        return played.but(amount=fighter.health)
    if card.effect == "armour":
        fighter.armour = card.amount
        return played
    assert weapon
    if card.effect == "refill":
        weapon.ammo = weapon.card.rounds
        return played.but(weapon=weapon.name, amount=weapon.ammo)
    weapon.scope = card.amount
    return played.but(weapon=weapon.name)


def discard(fighter: Fighter, name: str) -> Event:
    """Takes a weapon out of play: of two alike, the emptier."""
    named = fighter.weapon(name)
    alike = [weapon for weapon in fighter.extra_weapons if weapon.name == named.name]
    if not alike:
        raise Refusal("The pistol cannot be dropped.")
    fighter.weapons.remove(min(alike, key=lambda weapon: weapon.ammo or 0))
    return Discarded(name=fighter.name, card=name)


def take_weapon(fighter: Fighter, remains: Remains, weapon: Weapon) -> Event:
    """Puts a dropped weapon into play."""
    check_room(fighter)
    remains.weapons.remove(weapon)
    fighter.weapons.append(weapon)
    return Took(name=fighter.name, weapon=weapon.name, health=fighter.health)


def take_blood(fighter: Fighter, remains: Remains) -> Event:
    """Uses up a pool of blood to regain 1 Health."""
    check_hurt(fighter)
    remains.blood = False
    fighter.health += 1
    return Took(name=fighter.name, health=fighter.health)


def dropped_in(within_reach: Iterable[Remains]) -> list[tuple[Remains, Weapon]]:
    """Lists each dropped weapon, with the remains that it lies in."""
    dropped = []
    for remains in within_reach:
        dropped += [(remains, weapon) for weapon in remains.weapons]
    return dropped


def find_dropped(within_reach: Iterable[Remains], name: str | None) -> tuple[Remains, Weapon]:
    """Finds the weapon of that name that was dropped last. The name may be left out if all are alike."""
    dropped = dropped_in(within_reach)
    names = [weapon.name for _, weapon in dropped]
    if name is None and len(set(names)) > 1:
        raise Refusal(f"Say which to pick up: {listed(names, 'or')}.")
    for remains, weapon in reversed(dropped):
        if name in (None, weapon.name):
            return remains, weapon
    others = f" There is: {listed(names)}." if names else ""
    raise Refusal(f"There is no dropped {name or 'weapon'} to pick up.{others}")


def find_blood(within_reach: Iterable[Remains]) -> Remains:
    """Finds the oldest pool of blood. Refuses if there is none."""
    for remains in within_reach:
        if remains.blood:
            return remains
    raise Refusal("There is no blood to take. A fragged fighter leaves some.")
