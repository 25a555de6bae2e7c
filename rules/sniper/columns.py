"""A roll on one column of a results table. The odds shown and the roll made both come from here."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from rules.dice.chances import totals
from rules.dice.rolls import Modifier, Roll, roll
from rules.dice.throws import Dice
from rules.sniper.harm import Harm
from rules.sniper.results import Results


@dataclass(frozen=True)
class Column:
    results: Results
    place: int
    modifiers: tuple[Modifier, ...] = ()
    """The rulings, with a plus for the better."""

    @property
    def heading(self) -> str:
        return self.results.columns[self.place]

    def counts_as(self, total: int) -> int:
        """Gives the total that is looked up: with +2 the best within 2 of the dice's, and with −2 the worst.

        Adding to the dice would not do, since a table may be best low, best high, or best at both ends.
        """
        shift = sum(modifier.amount for modifier in self.modifiers)
        nearest_first = sorted(range(total - abs(shift), total + abs(shift) + 1), key=lambda near: abs(near - total))
        pick = max if shift > 0 else min
        return pick(nearest_first, key=lambda near: self.results.harm_at(near, self.place).severity)

    def harm_of(self, total: int) -> Harm:
        return self.results.harm_at(self.counts_as(total), self.place)

    def harms(self) -> dict[Harm, Fraction]:
        """Gives the chance of each result that can come up."""
        ways: Counter[Harm] = Counter()
        for total, count in totals(*self.results.dice):
            ways[self.harm_of(total)] += count
        return {harm: Fraction(ways[harm], ways.total()) for harm in Harm if ways[harm]}

    @property
    def chance(self) -> Fraction:
        """Gives the chance of any harm."""
        return 1 - self.harms().get(Harm.NONE, Fraction())

    def roll(self, dice: Dice, seat: str, *, sealed: bool = False) -> Roll:
        count, sides = self.results.dice
        made = roll(dice, "hit", count, seat, "fire", sides=sides, sealed=sealed)
        harm = self.harm_of(made.total)
        return made.but(
            modifiers=self.modifiers, result=harm.value, outcome="miss" if harm is Harm.NONE else harm.value
        )
