"""A situation put to Umpire with no game set up. It has exact odds, and can be rolled."""

from abc import abstractmethod
from fractions import Fraction
from typing import ClassVar, Self

from rules.dice.throws import Dice
from rules.events import Event
from rules.model import Frozen
from rules.orders import Order

ASKER = "asker"
"""The seat that such a roll is put down to."""


class Question(Frozen):
    topic: ClassVar[str]
    options: ClassVar[tuple[str, ...]]

    @classmethod
    @abstractmethod
    def read(cls, order: Order) -> Self: ...

    @property
    @abstractmethod
    def values(self) -> tuple[object, ...]:
        """One for each of `options`, as briefly as `read` takes it."""

    @abstractmethod
    def odds(self) -> dict[str, Fraction]: ...

    @abstractmethod
    def roll(self, dice: Dice) -> Event: ...
