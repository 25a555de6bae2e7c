"""All that one game gives Umpire to show it by. Its events' wording is registered with `tell` as it is imported."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from reports.card import Illustration, Line, Markup
from reports.wording.dispatch import Strike
from rules.events import Event


@dataclass(frozen=True)
class Presentation:
    colour: int
    roster: Callable[[Any, str], Iterable[Line]]
    """A seat's forces in a scenario."""
    situation: Callable[[Any], Iterable[Line]]
    """Where a view stands as a whole."""
    forces: Callable[[Any, str], Iterable[Line]]
    """A seat's forces in a view."""
    roster_help: Markup
    orders_help: Mapping[str, tuple[Markup, ...]]
    """By mode. The first line is shown when a game starts."""
    illustrate: Callable[[Any, str | None], Illustration | None] = lambda view, around: None
    """A view of the board, zoomed in around a place if one is named."""
    strikes: Callable[[Event], Iterable[Strike]] = lambda event: ()
    """The attacks in an event, for the battle report."""
    secrets: Callable[[Any], Iterable[Line]] = lambda view: ()
    """What only a view's own seat knows."""
    whole_board: str | None = None
    """What `illustrate` must be told to show it all."""
