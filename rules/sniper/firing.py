"""One man's shot."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from rules.dice.rolls import Check, Roll, roll
from rules.dice.throws import Dice
from rules.facts import Added
from rules.model import Frozen
from rules.refusal import Refusal
from rules.rulings import Ruling, as_modifiers
from rules.sniper.columns import Column
from rules.sniper.defences import Cover, Defence, Multiple, spelt_multiple
from rules.sniper.harm import Harm
from rules.sniper.modifiers import in_words
from rules.sniper.tables import Tables, Weapon

PISTOL_REACH_WOUNDED = 10
PISTOL_REACH_PRONE = 22


class Shot(Frozen):
    weapon: Weapon
    range: int
    defence: Cover = Defence.OPEN
    prone: bool = False
    """Whether the firer is prone."""
    wounded: bool = False
    """Whether the firer is wounded."""


class Reading(Frozen):
    """Where a roll was looked up in a results table."""

    column: str
    total: int
    """What the dice count as, after any rulings."""


class Fired(Frozen):
    shot: Shot
    strength: int
    divisor: Multiple
    roll: Roll
    effect: Roll | None = None
    harm: Harm = Harm.NONE
    your_tables: bool = False
    reading: Added[Reading | None] = None

    @property
    def empties(self) -> bool:
        """Says whether the weapon must now be reloaded: always an RL or FT, and an automatic on a double."""
        if self.shot.weapon in (Weapon.RL, Weapon.FT):
            return True
        automatic = self.shot.weapon in (Weapon.MP, Weapon.AR, Weapon.MG)
        faces = self.roll.faces
        double = len(faces) > 1 and faces[0] == faces[1]  # a results table may roll one die, or more than two
        return automatic and double


def to_hit(shot: Shot, tables: Tables, rulings: Sequence[Ruling] = ()) -> Check | Column:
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
    if results := tables.fire.results:
        column = Column(results, results.column_for(strength // divisor), tuple(as_modifiers(rulings)))
        if column.chance:
            return column
        if Column(results, column.place).chance:
            raise Refusal(f"With {in_words(rulings)}, no roll on the {column.heading} column can hit.")
        raise _too_weak(shot, strength, divisor)
    hits_on = tables.hits_on(strength // divisor)
    if hits_on is None:
        raise _too_weak(shot, strength, divisor)
    modifiers = tuple(as_modifiers(rulings, low_is_good=True))
    check = Check("hit", "fire", hits_on, ("hit", "miss"), modifiers, dice=2, or_under=True)
    if check.needs < check.dice:
        raise Refusal(f"With {in_words(rulings)}, that shot needs {check.needs} or less on 2d6, and cannot hit.")
    return check


def _too_weak(shot: Shot, strength: int, divisor: Fraction) -> Refusal:
    divided = f"Strength {strength} divided by {spelt_multiple(divisor)} ({shot.defence})"
    return Refusal(f"{divided} is too weak to hit. Get closer.")


def uses_your_tables(shot: Shot, tables: Tables) -> bool:
    """Says whether any table that a shot is worked out on is the players' own."""
    return tables.is_yours("strength", shot.weapon) or tables.is_yours("fire") or tables.is_yours("defence")


def fire(
    shot: Shot, tables: Tables, dice: Dice, seat: str, rulings: Sequence[Ruling] = (), *, sealed: bool = False
) -> Fired:
    """Rolls to hit, and after a hit rolls for its effect. On a results table one roll settles both."""
    check = to_hit(shot, tables, rulings)
    fired = Fired(
        shot=shot,
        strength=tables.strength_at(shot.weapon, shot.range),
        divisor=tables.defence[shot.defence],
        your_tables=uses_your_tables(shot, tables),
        roll=check.roll(dice, seat, sealed=sealed),
    )
    if isinstance(check, Column):
        total = fired.roll.total
        return fired.but(harm=check.harm_of(total), reading=Reading(column=check.heading, total=check.counts_as(total)))
    if not fired.roll.succeeded:
        return fired
    effect = roll(dice, "effect", 1, seat, "fire", sealed=sealed)
    harm = tables.fire.effects[effect.total - 1]
    return fired.but(effect=effect.but(outcome=harm.value), harm=harm)


def odds(shot: Shot, tables: Tables, rulings: Sequence[Ruling] = ()) -> dict[str, Fraction]:
    """Gives the chance of a miss, and of each harm that a hit can do."""
    check = to_hit(shot, tables, rulings)
    hit = check.chance
    if isinstance(check, Column):
        harms = {harm.value: chance for harm, chance in check.harms().items() if harm is not Harm.NONE}
        return {"miss": 1 - hit, **harms}
    faces = Counter(tables.fire.effects)
    chances = {"miss": 1 - hit}
    for harm in Harm:
        if faces[harm]:
            chances[harm.value] = hit * Fraction(faces[harm], 6)
    return chances
