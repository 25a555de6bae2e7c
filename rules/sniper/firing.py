"""One man's shot."""

from collections import Counter
from fractions import Fraction

from rules.dice.rolls import Check, Roll, roll
from rules.dice.throws import Dice
from rules.model import Frozen
from rules.refusal import Refusal
from rules.sniper.tables import Defence, Harm, Tables, Weapon

PISTOL_REACH_WOUNDED = 10
PISTOL_REACH_PRONE = 22


class Shot(Frozen):
    weapon: Weapon
    range: int
    defence: Defence = Defence.OPEN
    prone: bool = False
    wounded: bool = False
    """Both are the firer's."""


class Fired(Frozen):
    shot: Shot
    strength: int
    divisor: int
    roll: Roll
    effect: Roll | None = None
    harm: Harm = Harm.NONE
    your_tables: bool = False

    @property
    def empties(self) -> bool:
        if self.shot.weapon in (Weapon.RL, Weapon.FT):
            return True
        return self.shot.weapon in (Weapon.MP, Weapon.AR, Weapon.MG) and len(set(self.roll.faces)) == 1


def to_hit(shot: Shot, tables: Tables) -> Check:
    """The roll that `shot` needs. Refuses one that cannot hit."""
    if shot.weapon is Weapon.HG:
        if shot.wounded and shot.range > PISTOL_REACH_WOUNDED:
            raise Refusal(f"A wounded man's pistol reaches {PISTOL_REACH_WOUNDED} hexes, not {shot.range}.")
        if shot.prone and shot.range > PISTOL_REACH_PRONE:
            raise Refusal(f"A prone man's pistol reaches {PISTOL_REACH_PRONE} hexes, not {shot.range}.")
    strength, divisor = tables.strength_at(shot.weapon, shot.range), tables.defence[shot.defence]
    if not strength:
        reach = max((band.to or 0 for band in tables.strength[shot.weapon] if band.strength), default=0)
        raise Refusal(f"Out of range: {shot.range} hexes; a {shot.weapon.noun} reaches {reach}.")
    hits_on = tables.hits_on(strength // divisor)
    if hits_on is None:
        raise Refusal(f"Strength {strength} divided by {divisor} ({shot.defence}) is too weak to hit. Get closer.")
    return Check("hit", "fire", hits_on, ("hit", "miss"), dice=2, or_under=True)


def fire(shot: Shot, tables: Tables, dice: Dice, seat: str, *, sealed: bool = False) -> Fired:
    fired = Fired(
        shot=shot,
        strength=tables.strength_at(shot.weapon, shot.range),
        divisor=tables.defence[shot.defence],
        your_tables=tables.is_yours("strength", shot.weapon) or tables.is_yours("fire") or tables.is_yours("defence"),
        roll=to_hit(shot, tables).roll(dice, seat, sealed=sealed),
    )
    if not fired.roll.succeeded:
        return fired
    effect = roll(dice, "effect", 1, seat, "fire", sealed=sealed)
    harm = tables.fire.effects[effect.total - 1]
    return fired.but(effect=effect.but(outcome=harm.value), harm=harm)


def odds(shot: Shot, tables: Tables) -> dict[str, Fraction]:
    hit, faces = to_hit(shot, tables).chance, Counter(tables.fire.effects)
    return {"miss": 1 - hit, **{harm.value: hit * Fraction(faces[harm], 6) for harm in Harm if faces[harm]}}
