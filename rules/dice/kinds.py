"""Kinds of die: what is thrown for each, and how its faces are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product


@dataclass(frozen=True, slots=True)
class Die:
    """A die that counts as the face it shows."""

    name: str
    """What follows the `d`."""
    sides: int
    lowest: int
    highest: int
    parts: int = 1
    """How many dice are thrown to make one of these."""
    note: str = ""
    """How it is read, if that is not plain."""

    @property
    def values(self) -> Sequence[int]:
        """Lists all that it can count as, each as likely as the next."""
        return range(self.lowest, self.highest + 1)

    def read(self, faces: Sequence[int]) -> Sequence[int]:
        return faces


class DigitDie(Die):
    """Several d6, read as the digits of one number."""

    @property
    def values(self) -> Sequence[int]:
        return [_as_digits(faces) for faces in product(range(1, 7), repeat=self.parts)]

    def read(self, faces: Sequence[int]) -> Sequence[int]:
        return [_as_digits(faces[start : start + self.parts]) for start in range(0, len(faces), self.parts)]


class FateDie(Die):
    def read(self, faces: Sequence[int]) -> Sequence[int]:
        return [face - 2 for face in faces]


def _as_digits(faces: Sequence[int]) -> int:
    return int("".join(map(str, faces)))


FATE = FateDie("F", 3, -1, 1, note="reads a d3's 1, 2 and 3 as −1, 0 and +1")
_SPECIAL = {
    "f": FATE,
    "%": Die("100", 100, 1, 100),
    "66": DigitDie("66", 6, 11, 66, 2, "is one d6 for the tens and one for the units"),
    "666": DigitDie("666", 6, 111, 666, 3, "is one d6 each for the hundreds, tens and units"),
}


@lru_cache(maxsize=64)
def die_named(name: str) -> Die:
    """Gives the die that has this after its `d`: a number, `%` or `F`."""
    name = name.strip().lower().lstrip("0") or "0"
    return _SPECIAL.get(name) or Die(name, int(name), 1, int(name))
