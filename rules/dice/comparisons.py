"""A number to be met, by one die or by a total."""

import operator
from collections.abc import Callable
from typing import NamedTuple

_SIGNS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}
_WORDS = {">=": "{} or more", ">": "more than {}", "<=": "{} or less", "<": "less than {}", "=": "{}"}
_OPPOSITES = {">=": "<", ">": "<=", "<=": ">", "<": ">="}


class Comparison(NamedTuple):
    sign: str
    target: int

    def __str__(self) -> str:
        return f"{self.sign}{self.target}"

    @property
    def words(self) -> str:
        return _WORDS[self.sign].format(self.target)

    @property
    def brief(self) -> str:
        """Spells it as a wargamer would: `4+`."""
        return f"{self.target}+" if self.sign == ">=" else str(self)

    @property
    def opposite(self) -> "Comparison | None":
        """Gives the comparison that every other number meets. An exact number has none."""
        return None if self.sign == "=" else Comparison(_OPPOSITES[self.sign], self.target)

    def met_by(self, value: int) -> bool:
        return _SIGNS[self.sign](value, self.target)

    def divides(self, least: int, most: int) -> bool:
        """Says whether some of the numbers from `least` to `most` meet it, and others do not."""
        if self.sign == "=":
            return least <= self.target <= most and least < most
        return self.met_by(least) != self.met_by(most)
