"""A situation put to Umpire with no game set up. It has exact odds, and can be rolled."""

from abc import abstractmethod
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from rules.dice.throws import Dice
from rules.events import Event
from rules.forms import Form
from rules.model import Frozen
from rules.orders import Order, Verb
from rules.refusal import Misread
from rules.text.orders import parse_line

ASKER = "asker"
"""The seat that such a roll is put down to."""


class Hope(NamedTuple):
    """The outcomes that whoever asks is hoping for."""

    outcomes: tuple[str, ...]
    to: str
    """What they do, as in "a chance to frag"."""


class Question(Frozen):
    game: ClassVar[str]
    form: ClassVar[Form]

    @classmethod
    def topic(cls) -> str:
        """Gives the words that a query begins with, such as `sidney fire`."""
        return f"{cls.game} {cls.form.name}"

    @classmethod
    @abstractmethod
    def read(cls, order: Order, tables: Any = None) -> Self:
        """Makes the question from what was typed for its form's options. `tables` are a game's own, if it has any."""

    @classmethod
    def from_line(cls, options: str, tables: Any = None) -> Self:
        """Makes the question from what follows its topic on a line."""
        grammar = {cls.form.name: Verb(None, cls.form.option_names, takes_who=False)}
        order, *more = parse_line(f"{cls.form.name} {options}", grammar)
        if more:
            raise Misread("Ask one query at a time.")
        return cls.read(order, tables)

    @property
    @abstractmethod
    def values(self) -> tuple[object, ...]:
        """Gives a value for each of its form's options, as briefly as `read` takes it."""

    @property
    def query(self) -> str:
        """Spells the question as a line. Options at their defaults are left out, so that it fits a button."""
        options: dict[str, object] = {}
        for option, value in zip(self.form.options, self.values, strict=True):
            if value is True:
                options[option.name] = "yes"
            elif value or option.required:
                options[option.name] = value
        return str(Order.of(self.topic(), **options))

    @property
    def hope(self) -> Hope | None:
        return None

    @abstractmethod
    def odds(self) -> dict[str, Fraction]:
        """Gives the exact chance of each outcome."""

    @abstractmethod
    def roll(self, dice: Dice) -> Event:
        """Settles the question once."""
