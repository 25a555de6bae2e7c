"""The exact chance of every total of a dice expression."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import comb

from rules.dice.chances import count_ways
from rules.dice.expressions import ARITHMETIC, COMPARISONS, MOST_EXPLOSIONS, Bracket, Expression, Number, Pool
from rules.refusal import Refusal

MOST_TOTALS = 20_000
_BUDGET = 4_000_000
"""Roughly, additions of big numbers: about a second."""
_LONGEST_FRACTION = 10**4000
"""Python will not write out a number of more than 4,300 digits."""
_TOO_MANY = "That has too many outcomes to work out exactly. Use fewer dice or fewer sides."

Ways = dict[int, int]


def chances(expression: Expression) -> dict[int, Fraction]:
    ways = _Counter().ways(expression)
    in_all = sum(ways.values())
    if in_all > _LONGEST_FRACTION:
        raise Refusal(_TOO_MANY)
    return {total: Fraction(count, in_all) for total, count in sorted(ways.items()) if count}


def chance_of_total(pool: Pool) -> Fraction:
    """Gives the chance that the dice meet their number when added up, and not one by one."""
    assert pool.counts
    sign, target = pool.counts
    totals = chances(replace(pool, counts=None))
    return sum((chance for total, chance in totals.items() if COMPARISONS[sign](total, target)), Fraction())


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
        count = pool.count
        self.spend(pool.sides)
        faces = [10 * a + b for a in range(1, 7) for b in range(1, 7)] if pool.d66 else range(1, pool.sides + 1)
        if pool.counts:
            good = sum(COMPARISONS[pool.counts[0]](face, pool.counts[1]) for face in faces)
            return {n: comb(count, n) * good**n * (len(faces) - good) ** (count - n) for n in range(count + 1)}
        self.spend(0, pool.bounds[1] - pool.bounds[0])
        if pool.keep:
            return self.kept(sorted(faces, reverse=pool.keep[0] == "kh"), count, pool.keep[1])
        if not pool.explodes and not pool.d66:
            self.spend(count * count * pool.sides // 2)
            return dict(enumerate(count_ways(count, pool.sides), count))
        one = _exploding(pool.sides) if pool.explodes else dict.fromkeys(faces, 1)
        ways = one
        for _ in range(count - 1):
            ways = self.joined(ways, "+", one)
        return ways

    def kept(self, faces: list[int], count: int, keep: int) -> Ways:
        """Deals out the faces best first. Once `keep` dice are placed, the rest may show anything no better."""
        done: Ways = Counter()
        partial: list[Ways] = [{0: 1}, *({} for _ in range(keep - 1))]
        for index, face in enumerate(faces):
            self.spend(4 * keep * (count + sum(map(len, partial))))
            worse = len(faces) - index - 1
            dealt: list[Ways] = [Counter() for _ in range(keep)]
            for placed, sums in enumerate(partial):
                free, wanted = count - placed, keep - placed
                enough = sum(comb(free, n) * worse ** (free - n) for n in range(wanted, free + 1))
                too_few = [comb(free, n) for n in range(wanted)]
                for total, ways in sums.items():
                    done[total + wanted * face] += ways * enough
                    for n, choices in enumerate(too_few):
                        dealt[placed + n][total + n * face] += ways * choices
            partial = dealt
        return done


def _exploding(sides: int) -> Ways:
    ways = {
        again * sides + face: sides ** (MOST_EXPLOSIONS - again)
        for again in range(MOST_EXPLOSIONS + 1)
        for face in range(1, sides)
    }
    return {**ways, (MOST_EXPLOSIONS + 1) * sides: 1}
