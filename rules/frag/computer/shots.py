"""What a shot is worth, in frags, from the exact odds."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.frag.cards import WeaponCard
from rules.frag.firing import Shot, losses, to_hit
from rules.frag.state import Aim, Fighter, Weapon
from rules.refusal import allowed

WOUNDS = 0.6
"""All of a fighter's Health, short of the frag: he may heal, or someone else may finish him."""
ROUND = 0.03
"""What a round would be worth later, so that none is spent on a forlorn hope."""
SPARE_ATTACK = 0.2
"""One left after a frag, for another target or for camping. So he fires his best shot first."""
LONGEST_SHOT = 40


class Way(NamedTuple):
    """A way to use a weapon. The pistol is among them."""

    card: WeaponCard
    scope: int
    head_shot: bool

    @property
    def aim(self) -> Aim:
        return Aim(head_shot=True) if self.head_shot else Aim(weapon=self.card.name)

    def shot(self, accuracy: int, distance: int) -> Shot:
        """The target is left open, as the roll to hit and the damage dice do not depend on him."""
        return Shot(
            weapon=self.card, accuracy=accuracy, range=distance, health=1, scope=self.scope, head_shot=self.head_shot
        )


class Choice(NamedTuple):
    worth: float
    way: Way | None = None
    hit: float = 0.0


Choices = tuple[Choice, ...]
"""The best shot at each range, from 0."""

NO_SHOT = Choice(0.0)


def choices(attacker: Fighter, target: Fighter, attacks: int, spare: Iterable[WeaponCard] = ()) -> Choices:
    """The worth is that of all his `attacks`. `spare` are weapons that he could play first."""
    loaded = [weapon for weapon in (*attacker.weapons, *map(Weapon.of, spare)) if weapon.ammo != 0]
    ways = dict.fromkeys(
        Way(weapon.card, weapon.scope, head_shot)
        for weapon in loaded
        for head_shot in ((False, True) if weapon.card.head_shot else (False,))
    )
    return _choices(tuple(ways), attacker.profile.accuracy, attacks, target.health, target.armour)


def at(table: Choices, distance: int) -> Choice:
    return table[distance] if distance < len(table) else NO_SHOT


@lru_cache(maxsize=512)
def _reach(way: Way, accuracy: int) -> tuple[int, tuple[float, ...]]:
    """Its damage dice, and the chance to hit at each range at which it can."""
    chances: list[float] = []
    while len(chances) <= LONGEST_SHOT and allowed(to_hit, shot := way.shot(accuracy, max(1, len(chances)))):
        chances.append(float(to_hit(shot).chance))
    return way.shot(accuracy, 1).damage_dice, tuple(chances)


@lru_cache(maxsize=4096)
def _choices(ways: tuple[Way, ...], accuracy: int, attacks: int, health: int, armour: int) -> Choices:
    if not attacks:
        return ()
    then = [_choices(ways, accuracy, attacks - 1, health - lost, armour) for lost in range(health)]
    best: list[Choice] = []
    for way in ways:
        damage_dice, hits = _reach(way, accuracy)
        *wounds, frag = map(float, losses(damage_dice, health, armour))
        best += [NO_SHOT] * (len(hits) - len(best))
        for distance, hit in enumerate(hits):
            if_hit = frag * (1 + SPARE_ATTACK * (attacks - 1)) + sum(
                chance * (WOUNDS * lost / health + (1 - WOUNDS * lost / health) * at(then[lost], distance).worth)
                for lost, chance in enumerate(wounds)
            )
            worth = hit * if_hit + (1 - hit) * at(then[0], distance).worth - (ROUND if way.card.rounds else 0)
            if worth > best[distance].worth:
                best[distance] = Choice(worth, way, hit)
    return tuple(best)


def strength(weapon: Weapon, accuracy: int) -> float:
    """For choosing between weapons with no target in mind: damage over the usual ranges, and rounds to do it with."""
    damage_dice, hits = _reach(Way(weapon.card, weapon.scope, bool(weapon.card.head_shot)), accuracy)
    return damage_dice * (2 + sum(hits[1:8])) * min(3, 3 if weapon.ammo is None else weapon.ammo)
