"""Attacks between fighters, and what becomes of the fragged."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.dice.throws import Dice
from rules.events import Event
from rules.frag.events import Attacked, Burnt, Fragged
from rules.frag.firing import Shot, expected_loss, fire, roll_damage, to_hit
from rules.frag.state import Aim, Arena, Fighter, Remains, Weapon
from rules.refusal import Refusal

ACID_DICE = 2


class Option(NamedTuple):
    weapon: Weapon
    shot: Shot

    @property
    def chance(self) -> Fraction:
        """Gives the chance to hit."""
        return to_hit(self.shot).chance


def options(attacker: Fighter, target: Fighter, distance: int, aim: Aim) -> list[Option]:
    """Every way to make the shot that fits `aim`, best first. Refuses if there is none."""
    weapons = [attacker.weapon(aim.weapon)] if aim.weapon else attacker.weapons
    ways = [
        (weapon, head_shot)
        for weapon in weapons
        for head_shot in ((True,) if aim.head_shot else (False,) if aim.weapon else (False, True))
        if weapon.card.head_shot or not head_shot
    ]
    if not ways:
        raise Refusal(f"A head shot takes a sniper rifle, and {attacker.name} has none in play.")
    found, refusals = [], []
    for weapon, head_shot in ways:
        shot = Shot(
            weapon=weapon.card,
            accuracy=attacker.profile.accuracy,
            range=distance,
            health=target.health,
            armour=target.armour,
            scope=weapon.scope,
            head_shot=head_shot,
        )
        try:
            if weapon.ammo == 0:
                raise Refusal(f"{attacker.name}'s {weapon.name} is out of ammunition. The pistol never is.")
            to_hit(shot)
            found.append(Option(weapon, shot))
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return sorted(found, key=lambda option: -expected_loss(option.shot))


def check_target(attacker: Fighter, target: Fighter) -> None:
    if target.side == attacker.side:
        raise Refusal(f"{attacker.name} cannot attack {'himself' if target is attacker else 'a team-mate'}.")
    if not target.alive:
        raise Refusal(f"{target.name} is not on the board: he has been fragged.")
    if attacker.attacks < 1:
        raise Refusal(f"{attacker.name} has no attack left this turn.")


def attack(arena: Arena, attacker: Fighter, target: Fighter, option: Option, dice: Dice) -> Iterator[Event]:
    weapon, shot = option
    attacker.attacks -= 1
    if weapon.ammo:
        weapon.ammo -= 1
    roll, damage = fire(shot, dice, attacker.id, target.id)
    if damage:
        target.health -= damage.lost
    yield Attacked(
        attacker=attacker.name,
        target=target.name,
        shot=shot,
        roll=roll,
        damage=damage,
        ammo=weapon.ammo,
        your_tables=arena.cards.is_yours(weapon.card),
        interrupts=None if attacker is arena.mover else (attacker.points, target.points),
    )
    if not target.alive:
        yield frag(arena, target, attacker)


def acid(arena: Arena, fighter: Fighter, dice: Dice) -> Iterator[Event]:
    damage = roll_damage(dice, ACID_DICE, fighter.health, fighter.armour, fighter.id, fighter.id)
    yield Burnt(name=fighter.name, health=fighter.health, armour=fighter.armour, damage=damage)
    fighter.health -= damage.lost
    if not fighter.alive:
        yield frag(arena, fighter, None)


def frag(arena: Arena, fighter: Fighter, by: Fighter | None) -> Event:
    """Weapons in play drop where he fell, and gadgets in play are lost."""
    for weapon in fighter.weapons:
        weapon.scope = 0
    fighter.weapons, dropped = fighter.weapons[:1], fighter.weapons[1:]
    arena.remains.append(Remains(of=fighter.id, weapons=dropped))
    fighter.armour = fighter.points = fighter.attacks = 0
    fighter.deaths += 1
    fighter.out = arena.variant == "last man standing" and fighter.deaths >= arena.lives
    if by:
        by.frags += 1
    return Fragged(
        name=fighter.name,
        by=by.name if by else None,
        frags=by.frags if by else 0,
        dropped=tuple(weapon.name for weapon in dropped),
        out=fighter.out,
    )
