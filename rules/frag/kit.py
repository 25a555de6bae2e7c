"""Playing cards, and picking things up."""

from collections.abc import Iterable

from rules.dice.rolls import Check, roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag.cards import GadgetCard, WeaponCard
from rules.frag.events import CardPlayed, Discarded, Took
from rules.frag.state import Fighter, Remains, Weapon
from rules.refusal import Refusal
from rules.text.english import counted, listed
from rules.text.spans import Command

POWER_UP = Check("power-up", "power-ups", 4, ("a card", "nothing"))


def check_room(fighter: Fighter) -> None:
    if len(fighter.weapons) > (most := fighter.profile.health):
        raise Refusal(
            f"{fighter.name} may have only {counted(most, 'weapon')} in play besides the pistol. First: ",
            Command("do", f"what:drop {fighter.weapons[-1].name}"),
        )


def check_hurt(fighter: Fighter) -> None:
    if fighter.health >= fighter.profile.health:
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
        named = [weapon for weapon in fighter.weapons if on in (None, weapon.name)] or [fighter.weapon(on or "")]
        if card.effect == "refill":
            fitting = [weapon for weapon in named if weapon.ammo != weapon.card.rounds]
        else:
            fitting = [weapon for weapon in named if not weapon.scope]
        if not fitting:
            raise Refusal(f"{on or 'Every weapon in play'} {'is full' if card.effect == 'refill' else 'has a scope'}.")
        return max(fitting, key=lambda weapon: (not weapon.card.adjacent_only, weapon.card.damage))
    return None


def play(fighter: Fighter, card: WeaponCard | GadgetCard, on: str | None, dice: Dice) -> Event:
    if isinstance(card, WeaponCard) or card.effect != "stim":
        return equip(fighter, card, on)
    boost = roll(dice, "stim", card.amount, fighter.id, "cards")
    fighter.points += boost.total
    return CardPlayed(name=fighter.name, card=card.name, effect=card.effect, amount=fighter.points, roll=boost)


def equip(fighter: Fighter, card: WeaponCard | GadgetCard, on: str | None) -> Event:
    """Plays a card that takes no die, which is any but a stim."""
    weapon = check_play(fighter, card, on)
    if isinstance(card, WeaponCard):
        fighter.weapons.append(Weapon.of(card))
        return CardPlayed(name=fighter.name, card=card.name, effect="weapon", amount=card.rounds)
    played = CardPlayed(name=fighter.name, card=card.name, effect=card.effect, weapon=weapon.name if weapon else None)
    if weapon and card.effect == "refill":
        weapon.ammo = weapon.card.rounds
        return played.but(amount=weapon.ammo)
    if weapon:
        weapon.scope = card.amount
    elif card.effect == "armour":
        fighter.armour = card.amount
    elif card.effect == "heal":
        fighter.health = min(fighter.profile.health, fighter.health + card.amount)
        return played.but(amount=fighter.health)
    return played.but(amount=card.amount)


def discard(fighter: Fighter, name: str) -> Event:
    """Of two alike, the emptier."""
    fighter.weapon(name)
    alike = [weapon for weapon in fighter.weapons[1:] if weapon.name == name]
    if not alike:
        raise Refusal("Everyone keeps his pistol.")
    fighter.weapons.remove(min(alike, key=lambda weapon: weapon.ammo or 0))
    return Discarded(name=fighter.name, card=name)


def take_weapon(fighter: Fighter, remains: Remains, weapon: Weapon) -> Event:
    check_room(fighter)
    remains.weapons.remove(weapon)
    fighter.weapons.append(weapon)
    return Took(name=fighter.name, weapon=weapon.name, health=fighter.health)


def take_blood(fighter: Fighter, remains: Remains) -> Event:
    check_hurt(fighter)
    remains.blood = False
    fighter.health += 1
    return Took(name=fighter.name, health=fighter.health)


def find_dropped(within_reach: Iterable[Remains], name: str | None) -> tuple[Remains, Weapon]:
    dropped = [(remains, weapon) for remains in within_reach for weapon in remains.weapons]
    if named := [pair for pair in dropped if name in (None, pair[1].name)]:
        if name or len({weapon.name for _, weapon in named}) == 1:
            return named[-1]
        raise Refusal(f"Say which to pick up: {listed((weapon.name for _, weapon in named), 'or')}.")
    others = f" There is: {listed(weapon.name for _, weapon in dropped)}." if dropped else ""
    raise Refusal(f"There is no dropped {name or 'weapon'} to pick up.{others}")


def find_blood(within_reach: Iterable[Remains]) -> Remains:
    if pools := [remains for remains in within_reach if remains.blood]:
        return pools[0]
    raise Refusal("There is no blood to take. A fragged fighter leaves some.")
