"""A game's own commands, declared once for Discord and the terminal alike."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.model import Frozen
from rules.orders import Verb


@dataclass(frozen=True)
class Option:
    name: str
    about: str
    kind: type[str | int | bool] = str
    required: bool = False
    values: tuple[str, ...] = ()
    """What autocomplete suggests."""
    from_tables: Callable[[Frozen | None], Iterable[str]] | None = None
    """What it suggests instead, given any tables of the players' own."""
    names_a_seat: bool = False
    """Autocomplete suggests the seats of the channel's game instead."""
    has_commas: bool = False
    """In a force's text box, any option after it then needs its label."""


@dataclass(frozen=True)
class Form:
    name: str
    about: str
    options: tuple[Option, ...]
    """The required ones come first."""

    @property
    def option_names(self) -> tuple[str, ...]:
        return tuple(option.name for option in self.options)

    @property
    def verb(self) -> Verb:
        """Gives its grammar as an order line, in which the first option needs no name."""
        main, *named = self.option_names
        return Verb(main, tuple(named), takes_who=False)
