"""What an uploaded map needs to know of a game. Every part has a default, so a ruleset gives only what differs."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_CEILING, Decimal
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from rules.events import Event
from rules.grids.cells import Cell


class Unit(NamedTuple):
    """What a game measures in."""

    one: str
    many: str

    def of(self, length: Decimal | int) -> str:
        """Spells a length: `7.5 in`, or `1 hex`."""
        return f"{Decimal(length).normalize():f} {self.one if length == 1 else self.many}"


INCHES = Unit("in", "in")


class Parties(NamedTuple):
    """The ids of the figures who carry out an action, and of those whom it is aimed at."""

    who: tuple[str, ...] = ()
    target: tuple[str, ...] = ()


def _ids(action: object, field: str) -> tuple[str, ...]:
    ids = getattr(action, field, ())
    return ids if isinstance(ids, tuple) else ()


def crow_flies(a: Cell, b: Cell) -> Decimal:
    """Gives the squares between two centres, in a straight line."""
    return Decimal((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2).sqrt()


class Surveyor:
    unit: ClassVar[Unit] = INCHES
    """A map has a scale only if this is inches. Otherwise a square is one of them."""
    ranged_verbs: ClassVar[tuple[str, ...]] = ("fire", "interrupt")
    """The orders whose `range` is measured if it is left out."""
    spends_points: ClassVar[bool] = False
    """Whether a move that states no `points` is to spend its length, or all that are left if that is less."""

    def length(self, a: Cell, b: Cell, scale: Decimal) -> Decimal:
        """Measures between two squares. It rounds up to a tenth, so that a range just beyond a band stays beyond it."""
        return (crow_flies(a, b) * scale).quantize(Decimal("0.1"), ROUND_CEILING)

    def parties(self, view: Any, seat: str, action: object) -> Parties:
        """Gives the figures of an action: those that a move would move, or that a range is measured between."""
        return Parties(_ids(action, "who"), _ids(action, "target"))

    def allowance(self, view: Any, figure: str) -> Decimal | int | None:
        """Gives how far a figure may move now: 0 if he may not, or None if the game does not say."""
        return None

    def square_cost(self, view: Any) -> int:
        """Gives the points that a move spends on each square, in a game that spends them."""
        return 1

    def movers(self, view: Any, ordered: Sequence[str], events: Sequence[Event]) -> Sequence[str]:
        """Gives those who did move, of some who were ordered to. `view` is from before the move."""
        return [figure for figure in ordered if self.allowance(view, figure) != 0]

    def shots(self, view: Any, event: Event) -> Iterable[tuple[str, str, bool]]:
        """Gives each attack in an event, for the picture: by whom, at whom, and whether it hit."""
        return ()

    def cut_short(self, view: Any, action: object) -> Fraction | None:
        """Gives how much of his last move the target had made, if an action stops him part of the way."""
        return None
