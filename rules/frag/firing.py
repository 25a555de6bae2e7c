"""One attack: the roll to hit, then damage against defence."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from rules.dice.chances import totals
from rules.dice.rolls import Check, Roll, roll
from rules.dice.throws import Dice
from rules.frag.cards import WeaponCard
from rules.model import Frozen
from rules.refusal import Refusal


class Shot(Frozen):
    weapon: WeaponCard
    accuracy: int
    range: int
    health: int
    """The target's, now."""
    armour: int = 0
    scope: int = 0
    head_shot: bool = False

    @property
    def hit_dice(self) -> int:
        return max(1, self.accuracy + self.weapon.hit_dice + self.scope)

    @property
    def range_counts(self) -> Fraction:
        return Fraction(1) if self.head_shot else self.weapon.range_counts

    @property
    def damage_dice(self) -> int:
        return self.weapon.head_shot if self.head_shot and self.weapon.head_shot else self.weapon.damage


class Damage(Frozen):
    damage: Roll
    defence: Roll
    lost: int


def to_hit(shot: Shot) -> Check:
    """The roll that `shot` needs. Refuses one that cannot hit."""
    if shot.head_shot and not shot.weapon.head_shot:
        raise Refusal(f"A head shot takes a sniper rifle, not the {shot.weapon.name}.")
    if shot.weapon.adjacent_only and shot.range > 1:
        raise Refusal(f"The {shot.weapon.name} reaches only an adjacent fighter, and the range is {shot.range}.")
    check = Check("hit", "attacks", ceil(shot.range * shot.range_counts), ("hit", "miss"), dice=shot.hit_dice)
    if not check.chance:
        reach = int(6 * shot.hit_dice / shot.range_counts)
        what = "A head shot" if shot.head_shot else f"The {shot.weapon.name}"
        raise Refusal(f"{what} cannot hit at range {shot.range}: {shot.hit_dice}d6 reach {reach} at most.")
    return check


def health_lost(damage: int, defence: int, health: int) -> int:
    return min(damage // defence, health)


def roll_damage(dice: Dice, damage_dice: int, health: int, armour: int, attacker: str, target: str) -> Damage:
    damage = roll(dice, "damage", damage_dice, attacker, "damage")
    defence = roll(dice, "defence", health + armour, target, "damage")
    lost = health_lost(damage.total, defence.total, health)
    return Damage(damage=damage, defence=defence.but(outcome=f"{lost} Health lost"), lost=lost)


def fire(shot: Shot, dice: Dice, attacker: str, target: str) -> tuple[Roll, Damage | None]:
    hit = to_hit(shot).roll(dice, attacker)
    if not hit.succeeded:
        return hit, None
    return hit, roll_damage(dice, shot.damage_dice, shot.health, shot.armour, attacker, target)


@lru_cache(maxsize=1024)
def losses(damage_dice: int, health: int, armour: int) -> tuple[Fraction, ...]:
    """The chance that a hit costs 0, 1, … Health."""
    ways = [0] * (health + 1)
    for damage, damage_ways in totals(damage_dice):
        for defence, defence_ways in totals(health + armour):
            ways[health_lost(damage, defence, health)] += damage_ways * defence_ways
    return tuple(Fraction(count, sum(ways)) for count in ways)


def odds(shot: Shot) -> dict[str, Fraction]:
    hit = to_hit(shot).chance
    lost = losses(shot.damage_dice, shot.health, shot.armour)
    return {"miss": 1 - hit, **{str(health): hit * chance for health, chance in enumerate(lost)}}


@lru_cache(maxsize=1024)
def _loss_if_hit(damage_dice: int, health: int, armour: int) -> Fraction:
    return sum((lost * chance for lost, chance in enumerate(losses(damage_dice, health, armour))), Fraction())


def expected_loss(shot: Shot) -> Fraction:
    return to_hit(shot).chance * _loss_if_hit(shot.damage_dice, shot.health, shot.armour)
