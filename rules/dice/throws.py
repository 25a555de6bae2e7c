"""Where faces come from."""

from typing import Literal, Protocol

from rules.model import Frozen

Source = Literal["open", "sealed", "typed", "secret", "kept"]
"""A kept throw has the faces of one that a correction voided."""


class Throw(Frozen):
    """Dice that left one hand together."""

    number: int
    source: Source
    purpose: str
    sides: int
    faces: tuple[int, ...]


class Dice(Protocol):
    def throw(self, purpose: str, count: int = 1, sides: int = 6, *, sealed: bool = False) -> list[Throw]:
        """Throws `count` dice: one throw, or two where a referee typed some faces and the rest were rolled.

        A sealed throw comes back numbered 0, because its true number would tell whoever sees it
        how many sealed rolls came before.
        """


def faces_of(throws: list[Throw] | tuple[Throw, ...]) -> tuple[int, ...]:
    return throws[0].faces if len(throws) == 1 else tuple(face for throw in throws for face in throw.faces)
