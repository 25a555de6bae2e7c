"""What a shot is worth, in frags, from the exact odds."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.dice.rolls import Modifier
from rules.frag import combat
from rules.frag.cards import WeaponCard
from rules.frag.fighter import Aim, Fighter, Weapon
from rules.frag.firing import Shot, losses, to_hit
from rules.frag.state import Arena
from rules.refusal import allowed

WOUNDS = 0.6
"""All of a fighter's Health, short of the frag: he may heal, or someone else may finish him."""
ROUND = 0.03
"""What a round would be worth later, so that none is spent on a forlorn hope."""
SPARE_ATTACK = 0.2
"""One left after a frag, for another target or for camping. So he fires his best shot first."""
LONGEST_SHOT = 40
USUAL_RANGE = 7
"""Most shots are no longer than this."""
ENOUGH_ROUNDS = 3
"""More than these make a weapon no stronger."""


class Way(NamedTuple):
    """A way to use a weapon. The pistol is among them."""

    card: WeaponCard
    scope: int
    head_shot: bool
    modifiers: tuple[Modifier, ...] = ()

    @property
    def aim(self) -> Aim:
        return Aim(head_shot=True) if self.head_shot else Aim(weapon=self.card.name)

    def shot(self, accuracy: int, distance: int) -> Shot:
        """Makes a shot at nobody in particular, as the roll to hit and the damage dice ignore the target."""
        return Shot(
            weapon=self.card,
            accuracy=accuracy,
            range=distance,
            health=1,
            scope=self.scope,
            head_shot=self.head_shot,
            modifiers=self.modifiers,
        )


class Choice(NamedTuple):
    worth: float
    way: Way | None = None
    hit: float = 0.0


Choices = tuple[Choice, ...]
"""The best shot at each range, from 0."""

NO_SHOT = Choice(0.0)


def choices(
    arena: Arena, attacker: Fighter, target: Fighter, attacks: int, spare: Iterable[WeaponCard] = ()
) -> Choices:
    """Finds his best first shot at each range, with the worth of all his `attacks`.

    `spare` are weapons that he could play first.
    """
    ways = []
    for weapon in (*attacker.weapons, *map(Weapon.of, spare)):
        if weapon.loaded:
            marked = combat.modifiers(arena, attacker, target, weapon.card) if arena.markers else ()
            ways.append(Way(weapon.card, weapon.scope, head_shot=False, modifiers=marked))
            if weapon.card.head_shot:
                ways.append(Way(weapon.card, weapon.scope, head_shot=True, modifiers=marked))
    distinct = tuple(dict.fromkeys(ways))
    return _choices(distinct, attacker.accuracy, attacks, target.health, target.armour)


def at(table: Choices, distance: int) -> Choice:
    """Looks up the best shot at a range."""
    return table[distance] if distance < len(table) else NO_SHOT


def strength(weapon: Weapon, accuracy: int) -> float:
    """Rates a weapon with no target in mind: its damage over the usual ranges, and the rounds to do it with."""
    way = Way(weapon.card, weapon.scope, head_shot=weapon.card.head_shot is not None)
    damage_dice, hits = _reach(way, accuracy)
    usual_hits = sum(hits[1 : USUAL_RANGE + 1])
    rounds = ENOUGH_ROUNDS if weapon.ammo is None else min(weapon.ammo, ENOUGH_ROUNDS)
    return damage_dice * (2 + usual_hits) * rounds


@lru_cache(maxsize=512)
def _reach(way: Way, accuracy: int) -> tuple[int, tuple[float, ...]]:
    """Gives a way's damage dice, and its chance to hit at each range at which it can, from 0."""
    chances = []
    for distance in range(LONGEST_SHOT + 1):
        shot = way.shot(accuracy, max(1, distance))
        if not allowed(to_hit, shot):
            break
        chances.append(float(to_hit(shot).chance))
    return way.shot(accuracy, 1).damage_dice, tuple(chances)


@lru_cache(maxsize=4096)
def _choices(ways: tuple[Way, ...], accuracy: int, attacks: int, health: int, armour: int) -> Choices:
    if not attacks:
        return ()
    # His later attacks, by the Health that this one takes.
    later = [_choices(ways, accuracy, attacks - 1, health - lost, armour) for lost in range(health)]
    frag_worth = 1 + SPARE_ATTACK * (attacks - 1)
    best: list[Choice] = []
    for way in ways:
        damage_dice, hits = _reach(way, accuracy)
        *wound_chances, frag_chance = map(float, losses(damage_dice, health, armour))
        ammunition = ROUND if way.card.rounds else 0
        for distance, hit in enumerate(hits):
            if_hit = frag_chance * frag_worth + _worth_of_wounds(wound_chances, later, distance)
            if_missed = at(later[0], distance).worth
            worth = hit * if_hit + (1 - hit) * if_missed - ammunition
            if distance == len(best):
                best.append(NO_SHOT)
            if worth > best[distance].worth:
                best[distance] = Choice(worth, way, hit)
    return tuple(best)


def _worth_of_wounds(chances: list[float], later: list[Choices], distance: int) -> float:
    """Weighs the hits that fall short of a frag, with the attacks that follow. Both lists are by Health lost."""
    health = len(chances)
    worth = 0.0
    for lost, chance in enumerate(chances):
        wounds = WOUNDS * lost / health
        worth += chance * (wounds + (1 - wounds) * at(later[lost], distance).worth)
    return worth
