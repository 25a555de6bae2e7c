"""The ways that figures went and the shots that they fired, kept for the picture. No rule reads them."""

from collections.abc import Iterable
from typing import Any, Self

from rules.grids.cells import Cell
from rules.model import Frozen


class Leg(Frozen):
    seat: str
    who: str
    cells: tuple[Cell, ...]


class LineOfFire(Frozen):
    seat: str
    """In whose turn it was fired."""
    by: str = ""
    at: str = ""
    """Empty for a shot at a place. A state stored by release 0.1 names neither end."""
    start: Cell
    end: Cell
    hit: bool


class Traces(Frozen):
    """Each seat's latest turn."""

    legs: tuple[Leg, ...] = ()
    shots: tuple[LineOfFire, ...] = ()

    def with_legs(self, legs: Iterable[Leg]) -> Self:
        return self.but(legs=(*self.legs, *legs))

    def with_shots(self, shots: Iterable[LineOfFire]) -> Self:
        return self.but(shots=(*self.shots, *shots))

    def with_step(self, who: str, start: Cell, end: Cell) -> Self:
        """Adds a step by a seat's only figure, to his last leg if it goes on from there."""
        if self.legs and (last := self.legs[-1]).who == who and last.cells[-1] == start:
            return self.but(legs=(*self.legs[:-1], last.but(cells=(*last.cells, end))))
        return self.with_legs([Leg(seat=who, who=who, cells=(start, end))])

    def without(self, seat: str) -> Self:
        """Forgets a seat's last turn, as its next begins."""
        legs = tuple(leg for leg in self.legs if leg.seat != seat)
        return self.but(legs=legs, shots=tuple(shot for shot in self.shots if shot.seat != seat))

    @property
    def struck(self) -> set[str]:
        """The figures that were hit."""
        return {shot.at for shot in self.shots if shot.hit}


def from_bare_shots(shots: Iterable[Any], seat: str) -> list[dict[str, object]]:
    """Upgrades shots that were stored as from, to and whether they hit."""
    return [{"seat": seat, "start": start[:2], "end": end[:2], "hit": hit} for start, end, hit in shots]
