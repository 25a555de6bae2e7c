"""One blow in hand-to-hand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from rules.dice.rolls import Modifier, Roll, roll
from rules.dice.throws import Dice
from rules.model import Frozen
from rules.refusal import Refusal
from rules.rulings import Ruling, as_modifiers
from rules.sniper.harm import Harm
from rules.sniper.modifiers import in_words
from rules.sniper.tables import Tables, Weapon

Column = Literal["rifle", "machine_pistol", "other"]


class Blow(Frozen):
    weapon: Weapon | None = None
    """The firearm in hand."""
    blade: bool = False
    """Fixed to a rifle, or in the hand of an unarmed man."""
    tool: bool = False

    @property
    def column(self) -> Column:
        """Gives the column of the hand-to-hand table that it is rolled on."""
        if self.weapon in (Weapon.R, Weapon.AR):
            return "rifle"
        if self.tool or self.weapon is Weapon.MP:
            return "machine_pistol"
        return "other"


class Struck(Frozen):
    blow: Blow
    roll: Roll
    harm: Harm
    your_tables: bool = False


def modifiers(blow: Blow, rulings: Sequence[Ruling] = ()) -> Iterator[Modifier]:
    """Gives what is added to the die, where low is good."""
    if blow.weapon is Weapon.HG:
        yield Modifier(-1, "pistol")
    elif blow.blade and blow.weapon is Weapon.R:
        yield Modifier(-1, "fixed bayonet")
    elif blow.blade and blow.weapon is None and not blow.tool:
        yield Modifier(-1, "blade in hand")
    yield from as_modifiers(rulings, low_is_good=True)


def row_of(face: int, added: Iterable[Modifier]) -> int:
    """Gives the row of the table for a die, which a ruling cannot take off either end."""
    return max(0, min(6, face + sum(modifier.amount for modifier in added)))


def harm_of(blow: Blow, face: int, tables: Tables, rulings: Sequence[Ruling] = ()) -> Harm:
    """Looks up what a blow does when the die shows `face`."""
    column: tuple[Harm, ...] = getattr(tables.melee, blow.column)
    return column[row_of(face, modifiers(blow, rulings))]


def check(blow: Blow, tables: Tables, rulings: Sequence[Ruling]) -> None:
    """Refuses a blow that rulings leave no chance of doing harm."""
    if rulings and odds(blow, tables, rulings)[Harm.NONE] == 1:
        raise Refusal(f"With {in_words(rulings)}, that blow can do no harm.")


def strike(
    blow: Blow, tables: Tables, dice: Dice, seat: str, rulings: Sequence[Ruling] = (), *, sealed: bool = False
) -> Struck:
    """Rolls for a blow."""
    die = roll(dice, "melee", 1, seat, "hand-to-hand", sealed=sealed)
    harm = harm_of(blow, die.total, tables, rulings)
    die = die.but(modifiers=tuple(modifiers(blow, rulings)), outcome=harm.value)
    return Struck(blow=blow, roll=die, harm=harm, your_tables=tables.is_yours("melee", blow.column))


def odds(blow: Blow, tables: Tables, rulings: Sequence[Ruling] = ()) -> dict[str, Fraction]:
    """Gives the chance of each harm."""
    faces = Counter(harm_of(blow, face, tables, rulings) for face in range(1, 7))
    return {harm.value: Fraction(faces[harm], 6) for harm in Harm}
