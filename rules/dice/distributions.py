"""The exact chance of every total of a dice expression."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import comb, gcd, log10

from rules.dice.chances import count_ways
from rules.dice.comparisons import Comparison
from rules.dice.expressions import ARITHMETIC, Bracket, Expression, Number
from rules.dice.kinds import Die
from rules.dice.pools import MOST_EXPLOSIONS, Pool
from rules.refusal import Refusal

MOST_TOTALS = 20_000
_BUDGET = 4_000_000
"""Roughly, additions of big numbers: about a second."""
_MOST_DIGITS = 4000
"""Python will not write out a number of more than 4,300 digits."""
_TOO_MANY = "That has too many outcomes to work out exactly. Use fewer dice or fewer sides."

Ways = dict[int, int]


def chances(expression: Expression) -> dict[int, Fraction]:
    ways, in_all = _counted(expression)
    return {total: Fraction(count, in_all) for total, count in sorted(ways.items()) if count}


def chance_of_passing(expression: Expression, test: Comparison) -> Fraction:
    ways, in_all = _counted(expression)
    return Fraction(sum(count for total, count in ways.items() if test.met_by(total)), in_all)


def _counted(expression: Expression) -> tuple[Ways, int]:
    """Counts the ways to make each total, and the ways in all."""
    ways = _Counter().ways(expression)
    in_all = sum(ways.values())
    if log10(in_all) > _MOST_DIGITS:
        raise Refusal(_TOO_MANY)
    return ways, in_all


class _Counter:
    def __init__(self) -> None:
        self._left = _BUDGET

    def spend(self, work: int, totals: int = 0) -> None:
        self._left -= work
        if self._left < 0 or totals > MOST_TOTALS:
            raise Refusal(_TOO_MANY)

    def ways(self, expression: Expression) -> Ways:
        match expression:
            case Number(value):
                return {value: 1}
            case Bracket(inner, negated):
                return {-total if negated else total: count for total, count in self.ways(inner).items()}
            case Pool():
                return self.pool(expression)
        return self.joined(self.ways(expression.left), expression.sign, self.ways(expression.right))

    def joined(self, left: Ways, sign: str, right: Ways) -> Ways:
        self.spend(4 * len(left) * len(right))
        ways: Ways = Counter()
        operate = ARITHMETIC[sign]
        for a, a_ways in left.items():
            for b, b_ways in right.items():
                ways[operate(a, b)] += a_ways * b_ways
        self.spend(0, len(ways))
        return ways

    def pool(self, pool: Pool) -> Ways:
        self.spend(0, 0 if pool.counts else pool.bounds[1] - pool.bounds[0])
        if pool.is_plain:
            self.spend(pool.die.sides + pool.count * pool.count * pool.die.sides // 2)
            return dict(enumerate(count_ways(pool.count, pool.die.sides), pool.bounds[0]))
        counts = pool.counts

        def score(value: int) -> int:
            return int(counts.met_by(value)) if counts else value

        if not pool.keep:
            # No die affects another, so each can be followed through every stage by itself.
            one = self.one_die(pool, lambda face: score(pool.limited(face)))
            return self.summed(self.staged(one, pool), pool.count)
        one = self.one_die(pool, pool.limited)
        _check_length(one, pool.count)
        best_first = [(score(value), one[value]) for value in sorted(one, reverse=pool.keep[0] == "kh")]
        return self.staged(self.kept(best_first, pool.count, pool.keep[1]), pool)

    def faces(self, die: Die, reroll: Comparison | None) -> Ways:
        """Counts the ways that one die ends on each face, once any re-roll is made."""
        values = die.values
        self.spend(len(values) * (6 if reroll else 1))
        if not reroll:
            return dict.fromkeys(values, 1)
        again = sum(map(reroll.met_by, values))
        return {value: again if reroll.met_by(value) else again + len(values) for value in values}

    def one_die(self, pool: Pool, worth: Callable[[int], int]) -> Ways:
        """Counts the ways that one die, with all that it earns by exploding, is worth each amount."""
        first = self.faces(pool.die, pool.reroll)
        if not pool.explodes:
            self.spend(len(first))
            return _gathered(first.items(), worth)
        extra = self.faces(pool.die, None)
        ways = _gathered(extra.items(), worth)
        # From the last extra die, which cannot explode, back to the first die.
        for faces in [extra] * (MOST_EXPLOSIONS - 1) + [first]:
            self.spend(2 * len(faces))
            in_all = sum(ways.values())
            stops = _gathered(((face, n * in_all) for face, n in faces.items() if face < pool.explodes), worth)
            goes_on = _gathered(((face, n) for face, n in faces.items() if face >= pool.explodes), worth)
            ways = Counter(stops) + Counter(self.joined(goes_on, "+", ways))
        return ways

    def staged(self, passes: Ways, pool: Pool) -> Ways:
        """Takes the number of dice that passed through the pool's further rolls."""
        if not pool.stages:
            return passes
        chance = Fraction(1)
        for stage in pool.stages:
            faces = self.faces(pool.die, stage.reroll)
            chance *= Fraction(sum(n for face, n in faces.items() if stage.lets_through(face)), sum(faces.values()))
        one = {0: chance.denominator - chance.numerator, 1: chance.numerator}
        most = max(passes)
        self.spend(20 * most * most)
        ways: Ways = Counter()
        for passed, n in passes.items():
            # Dice that are not rolled still multiply the ways, so that all are counted out of one number.
            weight = n * chance.denominator ** (most - passed)
            for through, m in _binomial(one, passed).items():
                ways[through] += weight * m
        return ways

    def summed(self, one: Ways, count: int) -> Ways:
        shared = gcd(*one.values())
        one = {value: ways // shared for value, ways in one.items()}
        _check_length(one, count)
        if one.keys() <= {0, 1}:
            return _binomial(one, count)
        ways = one
        for _ in range(count - 1):
            ways = self.joined(ways, "+", one)
        return ways

    def kept(self, faces: list[tuple[int, int]], count: int, keep: int) -> Ways:
        """Deals out the faces best first, each a score with its ways.

        Once `keep` dice are placed, the rest may show anything no better.
        """
        done: Ways = Counter()
        partial: list[Ways] = [{0: 1}, *({} for _ in range(keep - 1))]
        worse = sum(weight for _, weight in faces)
        for score, weight in faces:
            self.spend(4 * keep * (count + sum(map(len, partial))))
            worse -= weight
            dealt: list[Ways] = [Counter() for _ in range(keep)]
            for placed, sums in enumerate(partial):
                free, wanted = count - placed, keep - placed
                too_few = [comb(free, n) * weight**n for n in range(wanted)]
                enough = (weight + worse) ** free - sum(ways * worse ** (free - n) for n, ways in enumerate(too_few))
                for total, ways in sums.items():
                    done[total + wanted * score] += ways * enough
                    for n, choices in enumerate(too_few):
                        dealt[placed + n][total + n * score] += ways * choices
            partial = dealt
        return done


def _gathered(faces: Iterable[tuple[int, int]], worth: Callable[[int], int]) -> Ways:
    ways: Ways = defaultdict(int)
    for face, count in faces:
        ways[worth(face)] += count
    return ways


def _binomial(one: Ways, count: int) -> Ways:
    """Adds up dice that are each worth 0 or 1."""
    bad, good = one.get(0, 0), one.get(1, 0)
    return {n: comb(count, n) * good**n * bad ** (count - n) for n in range(count + 1)}


def _check_length(one: Ways, count: int) -> None:
    """Refuses, before the work is done, dice whose fractions would be too long to write."""
    if count * log10(sum(one.values())) > _MOST_DIGITS:
        raise Refusal(_TOO_MANY)
