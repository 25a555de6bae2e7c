"""Attacks between fighters, and what becomes of the fragged."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.dice.rolls import Modifier
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import boosts
from rules.frag.cards import WeaponCard
from rules.frag.events import Attacked, Burnt, Fragged
from rules.frag.fighter import Aim, Fighter, Weapon
from rules.frag.firing import Shot, expected_loss, fire, roll_damage, to_hit
from rules.frag.state import Arena, Remains
from rules.refusal import Refusal
from rules.rulings import RollKind, Ruling, as_modifiers, bearing_on

ACID_DICE = 2


class Option(NamedTuple):
    """One way to make an attack."""

    weapon: Weapon
    shot: Shot

    @property
    def chance(self) -> Fraction:
        """Gives the chance to hit."""
        return to_hit(self.shot).chance


def modifiers(
    arena: Arena, attacker: Fighter, target: Fighter, weapon: WeaponCard, stated: Ruling | None = None
) -> tuple[Modifier, ...]:
    """Gives what markers and a one-off ruling add to an attack. One with a power saw is hand-to-hand."""
    kind: RollKind = "melee" if weapon.adjacent_only else "fire"
    return tuple(as_modifiers(bearing_on(arena.markers, kind, [attacker.id], target.id, stated)))


def options(
    arena: Arena, attacker: Fighter, target: Fighter, distance: int, aim: Aim, *, stated: Ruling | None = None
) -> list[Option]:
    """Lists every way to make the shot that fits `aim`, best first. Refuses if there is none."""
    ways = _ways(attacker, aim)
    if not ways:
        raise Refusal(f"A head shot takes a sniper rifle, and {attacker.name} has none in play.")
    usable = []
    refusals = []
    for weapon, head_shot in ways:
        shot = Shot(
            weapon=weapon.card,
            accuracy=attacker.accuracy,
            range=distance,
            health=target.health,
            armour=target.armour,
            scope=weapon.scope,
            head_shot=head_shot,
            modifiers=modifiers(arena, attacker, target, weapon.card, stated),
        )
        try:
            _check_loaded(attacker, weapon)
            to_hit(shot)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            usable.append(Option(weapon, shot))
    if not usable:
        raise refusals[0]
    return sorted(usable, key=lambda option: expected_loss(option.shot), reverse=True)


def _ways(attacker: Fighter, aim: Aim) -> list[tuple[Weapon, bool]]:
    """Lists the weapons that fit `aim`, each with whether it is used for a head shot."""
    weapons = [attacker.weapon(aim.weapon)] if aim.weapon else attacker.weapons
    head_shots_fit = aim.head_shot or not aim.weapon
    ways = []
    for weapon in weapons:
        if not aim.head_shot:
            ways.append((weapon, False))
        if head_shots_fit and weapon.card.head_shot:
            ways.append((weapon, True))
    return ways


def _check_loaded(attacker: Fighter, weapon: Weapon) -> None:
    if not weapon.loaded:
        raise Refusal(f"{attacker.name}'s {weapon.name} is out of ammunition. The pistol never is.")


def check_target(attacker: Fighter, target: Fighter) -> None:
    """Refuses an attack that no weapon, range or line of sight would allow."""
    if target is attacker:
        raise Refusal(f"{attacker.name} cannot be both attacker and target.")
    if target.side == attacker.side:
        raise Refusal(f"{attacker.name} cannot attack a team-mate.")
    if target.is_arriving:
        raise Refusal(f"{target.name} has yet to enter the arena.")
    if not target.alive:
        raise Refusal(f"{target.name} has been fragged, and is not on the board.")
    if attacker.attacks < 1:
        raise Refusal(f"{attacker.name} has no attack left this turn.")


def attack(arena: Arena, attacker: Fighter, target: Fighter, option: Option, dice: Dice) -> Iterator[Event]:
    """Spends an attack and a round on one shot, and frags the target if it takes his last Health."""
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
        yield from frag(arena, target, attacker)


def acid(arena: Arena, fighter: Fighter, dice: Dice) -> Iterator[Event]:
    """Burns a fighter who has stepped in acid."""
    damage = roll_damage(dice, ACID_DICE, fighter.health, fighter.armour, fighter.id, fighter.id)
    yield Burnt(name=fighter.name, health=fighter.health, armour=fighter.armour, damage=damage)
    fighter.health -= damage.lost
    if not fighter.alive:
        yield from frag(arena, fighter, None)


def frag(arena: Arena, fighter: Fighter, by: Fighter | None) -> Iterator[Event]:
    """Scores a frag against a fighter. His weapons in play drop where he fell, and his gadgets in play are lost."""
    for weapon in fighter.weapons:
        weapon.scope = 0
    pistol, *dropped = fighter.weapons
    fighter.weapons = [pistol]
    fighter.armour = 0
    fighter.lose_reserve()
    fighter.deaths += 1
    arena.remains.append(Remains(of=fighter.id, weapons=dropped, death=fighter.deaths))
    fighter.out = arena.counts_lives and fighter.deaths >= arena.lives
    if by:
        by.frags += 1
    yield Fragged(
        name=fighter.name,
        by=by.name if by else None,
        frags=by.frags if by else 0,
        dropped=tuple(weapon.name for weapon in dropped),
        out=fighter.out,
    )
    yield from boosts.end_all(fighter)
