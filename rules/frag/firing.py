"""One attack: the roll to hit, then damage against defence."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from rules.dice.chances import totals
from rules.dice.rolls import Check, Modifier, Roll, roll
from rules.dice.throws import Dice
from rules.facts import Added
from rules.frag.cards import WeaponCard, dice_counted
from rules.model import Frozen
from rules.refusal import Refusal
from rules.text.english import listed, signed


class Shot(Frozen):
    """Everything that the odds of one attack depend on."""

    weapon: WeaponCard
    accuracy: int
    range: int
    health: int
    """The target's, now."""
    armour: int = 0
    scope: int = 0
    head_shot: bool = False
    modifiers: Added[tuple[Modifier, ...]] = ()
    """What rulings add to the total of the dice to hit."""

    @property
    def hit_dice(self) -> int:
        return max(1, self.accuracy + self.weapon.hit_dice + self.scope)

    @property
    def range_counts(self) -> Fraction:
        """Gives what each square of range adds to the roll needed."""
        return Fraction(1) if self.head_shot else self.weapon.range_counts

    @property
    def damage_dice(self) -> int:
        if self.head_shot and self.weapon.head_shot:
            return self.weapon.head_shot
        return self.weapon.damage


class Damage(Frozen):
    damage: Roll
    defence: Roll
    lost: int
    """Health."""


def to_hit(shot: Shot) -> Check:
    """Gives the roll that `shot` needs. Refuses one that cannot hit."""
    if shot.head_shot and not shot.weapon.head_shot:
        raise Refusal(f"A head shot takes a sniper rifle, not the {shot.weapon.name}.")
    if shot.weapon.adjacent_only and shot.range > 1:
        raise Refusal(f"The {shot.weapon.name} reaches only an adjacent fighter, and the range is {shot.range}.")
    base = ceil(shot.range * shot.range_counts)
    check = Check("hit", "attacks", base, ("hit", "miss"), shot.modifiers, dice=shot.hit_dice)
    if not check.chance:
        raise _out_of_reach(shot)
    return check


def _out_of_reach(shot: Shot) -> Refusal:
    highest = 6 * shot.hit_dice + sum(modifier.amount for modifier in shot.modifiers)
    reach = int(highest / shot.range_counts)
    what = "A head shot" if shot.head_shot else f"The {shot.weapon.name}"
    rulings = [f"{modifier.reason} {signed(modifier.amount)}" for modifier in shot.modifiers]
    reaches = f"{reach} at most" if reach > 0 else "nobody"
    return Refusal(
        f"{what} cannot hit at range {shot.range}. "
        f"With {listed([dice_counted(shot.hit_dice), *rulings])} it reaches {reaches}."
    )


def health_lost(damage: int, defence: int, health: int) -> int:
    """Divides damage by defence, rounding down. Nobody loses more Health than he has."""
    return min(damage // defence, health)


def roll_damage(dice: Dice, damage_dice: int, health: int, armour: int, attacker: str, target: str) -> Damage:
    """Rolls a hit's damage against the target's defence. `attacker` and `target` are the seats that roll."""
    damage = roll(dice, "damage", damage_dice, attacker, "damage")
    defence = roll(dice, "defence", health + armour, target, "damage")
    lost = health_lost(damage.total, defence.total, health)
    return Damage(damage=damage, defence=defence.but(outcome=f"{lost} Health lost"), lost=lost)


def fire(shot: Shot, dice: Dice, attacker: str, target: str) -> tuple[Roll, Damage | None]:
    """Rolls to hit, and after a hit for damage. `attacker` and `target` are the seats that roll."""
    hit = to_hit(shot).roll(dice, attacker)
    if not hit.succeeded:
        return hit, None
    return hit, roll_damage(dice, shot.damage_dice, shot.health, shot.armour, attacker, target)


@lru_cache(maxsize=1024)
def losses(damage_dice: int, health: int, armour: int) -> tuple[Fraction, ...]:
    """Gives the chance that a hit costs 0, 1, … Health."""
    ways = [0] * (health + 1)
    for damage, damage_ways in totals(damage_dice):
        for defence, defence_ways in totals(health + armour):
            ways[health_lost(damage, defence, health)] += damage_ways * defence_ways
    return tuple(Fraction(count, sum(ways)) for count in ways)


def odds(shot: Shot) -> dict[str, Fraction]:
    """Gives the chance of a `miss`, and of a hit that costs `0`, `1`, … Health."""
    hit = to_hit(shot).chance
    chances = {"miss": 1 - hit}
    for lost, chance in enumerate(losses(shot.damage_dice, shot.health, shot.armour)):
        chances[str(lost)] = hit * chance
    return chances


@lru_cache(maxsize=1024)
def _loss_if_hit(damage_dice: int, health: int, armour: int) -> Fraction:
    return sum((lost * chance for lost, chance in enumerate(losses(damage_dice, health, armour))), Fraction())


def expected_loss(shot: Shot) -> Fraction:
    """Gives the Health that `shot` takes on average, misses included."""
    return to_hit(shot).chance * _loss_if_hit(shot.damage_dice, shot.health, shot.armour)
