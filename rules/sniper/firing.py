"""One man's shot."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from rules.dice.rolls import Check, Roll, roll
from rules.dice.throws import Dice
from rules.model import Frozen
from rules.refusal import Refusal
from rules.rulings import Ruling, as_modifiers
from rules.sniper.modifiers import in_words
from rules.sniper.tables import Defence, Harm, Tables, Weapon

PISTOL_REACH_WOUNDED = 10
PISTOL_REACH_PRONE = 22


class Shot(Frozen):
    weapon: Weapon
    range: int
    defence: Defence = Defence.OPEN
    prone: bool = False
    """Whether the firer is prone."""
    wounded: bool = False
    """Whether the firer is wounded."""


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
        """Says whether the weapon must now be reloaded: always an RL or FT, and an automatic on a double."""
        if self.shot.weapon in (Weapon.RL, Weapon.FT):
            return True
        automatic = self.shot.weapon in (Weapon.MP, Weapon.AR, Weapon.MG)
        double = len(set(self.roll.faces)) == 1
        return automatic and double


def to_hit(shot: Shot, tables: Tables, rulings: Sequence[Ruling] = ()) -> Check:
    """Gives the roll that `shot` needs. Refuses one that cannot hit."""
    if shot.weapon is Weapon.HG:
        if shot.wounded and shot.range > PISTOL_REACH_WOUNDED:
            raise Refusal(f"A wounded man's pistol reaches {PISTOL_REACH_WOUNDED} hexes, not {shot.range}.")
        if shot.prone and shot.range > PISTOL_REACH_PRONE:
            raise Refusal(f"A prone man's pistol reaches {PISTOL_REACH_PRONE} hexes, not {shot.range}.")
    strength = tables.strength_at(shot.weapon, shot.range)
    if not strength:
        reach = max((band.to or 0 for band in tables.strength[shot.weapon] if band.strength), default=0)
        raise Refusal(f"Out of range: {shot.range} hexes; the {shot.weapon.noun} reaches {reach}.")
    divisor = tables.defence[shot.defence]
    hits_on = tables.hits_on(strength // divisor)
    if hits_on is None:
        raise Refusal(f"Strength {strength} divided by {divisor} ({shot.defence}) is too weak to hit. Get closer.")
    modifiers = tuple(as_modifiers(rulings, low_is_good=True))
    check = Check("hit", "fire", hits_on, ("hit", "miss"), modifiers, dice=2, or_under=True)
    if check.needs < check.dice:
        raise Refusal(f"With {in_words(rulings)}, that shot needs {check.needs} or less on 2d6, and cannot hit.")
    return check


def fire(
    shot: Shot, tables: Tables, dice: Dice, seat: str, rulings: Sequence[Ruling] = (), *, sealed: bool = False
) -> Fired:
    """Rolls to hit, and after a hit rolls for its effect."""
    your_tables = tables.is_yours("strength", shot.weapon) or tables.is_yours("fire") or tables.is_yours("defence")
    fired = Fired(
        shot=shot,
        strength=tables.strength_at(shot.weapon, shot.range),
        divisor=tables.defence[shot.defence],
        your_tables=your_tables,
        roll=to_hit(shot, tables, rulings).roll(dice, seat, sealed=sealed),
    )
    if not fired.roll.succeeded:
        return fired
    effect = roll(dice, "effect", 1, seat, "fire", sealed=sealed)
    harm = tables.fire.effects[effect.total - 1]
    return fired.but(effect=effect.but(outcome=harm.value), harm=harm)


def odds(shot: Shot, tables: Tables, rulings: Sequence[Ruling] = ()) -> dict[str, Fraction]:
    """Gives the chance of a miss, and of each harm that a hit can do."""
    hit = to_hit(shot, tables, rulings).chance
    faces = Counter(tables.fire.effects)
    chances = {"miss": 1 - hit}
    for harm in Harm:
        if faces[harm]:
            chances[harm.value] = hit * Fraction(faces[harm], 6)
    return chances
