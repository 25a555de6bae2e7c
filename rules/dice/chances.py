"""Exact chances of dice totals."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate


def count_ways(count: int, sides: int = 6) -> tuple[int, ...]:
    """Counts the ways that `count` dice make each total, from the least up."""
    row = [1]
    for _ in range(count):
        # Each total is a window of the row before, so running sums make a die cost one pass.
        sums = [0] * sides + list(accumulate(row + [0] * (sides - 1)))
        row = [high - low for high, low in zip(sums[sides:], sums, strict=False)]
    return tuple(row)


_ways = lru_cache(maxsize=256)(count_ways)


def totals(count: int, sides: int = 6) -> Iterator[tuple[int, int]]:
    return enumerate(_ways(count, sides), count)


@lru_cache(maxsize=1024)
def at_least(needs: int, count: int = 1, sides: int = 6) -> Fraction:
    return Fraction(sum(n for total, n in totals(count, sides) if total >= needs), sides**count)
