"""All that one game gives Umpire to show it by. Its events' wording is registered with `tell` as it is imported."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from reports.card import Line, Markup
from reports.pictures.scene import Focus, Pieces, Scene
from reports.wording.dispatch import Strike
from rules.events import Event


class Scenery(NamedTuple):
    """How a game describes its board."""

    scene: Callable[[Any, Focus], Scene]
    pieces: Callable[[Any], Pieces]
    """The part of a view's scene that play changes. It is asked after every order, so it must be quick."""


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
    scenery: Scenery | None = None
    """None if the game has no pictures."""
    strikes: Callable[[Event], Iterable[Strike]] = lambda event: ()
    """The attacks in an event, for the battle report."""
    secrets: Callable[[Any], Iterable[Line]] = lambda view: ()
    """What only a view's own seat knows."""
