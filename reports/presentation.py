"""All that one game gives Umpire to show it by. Its events' wording is registered with `tell` as it is imported."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reports.card import Line, Markup
from reports.panel.screen import Guide
from reports.pictures.campaign.style import STAFF_MAP, MapStyle
from reports.pictures.scene import Focus, Look, Pieces, Scene
from reports.wording.dispatch import Strike, briefly
from rules.events import Event


class Scenery(NamedTuple):
    """How a game describes its board."""

    scene: Callable[[Any, Focus], Scene]
    pieces: Callable[[Any], Pieces]
    """The part of a view's scene that play changes. It is asked after every order, so it must be quick."""


class Summary(NamedTuple):
    """How a game is summed up in a line or two. Each takes a seat as "you", or None for an onlooker."""

    name: str | None
    """Short enough for a phone's notification: `Frag`. With None, each game goes by its own title."""
    how_to_win: Callable[[Any], str]
    """Of a scenario, for the lobby."""
    headline: Callable[[Any, str | None], str]
    """Of a view, its turn and goal: `Move 4 of 12 · Get 3 men to an exit (0 so far)`."""
    score: Callable[[Any, str | None], str]
    """Of a view, who is winning: `You: 4 of 8 · Authorities: 9 of 12`."""
    news: Callable[[Sequence[Event], Any, str], str]
    """Of public events and the onlooker's view after them, for a ping: `Bolt wounded you. You lead 2–1.`"""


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
    turn_word: str = "turn"
    """What the game calls one of its rounds."""
    summary: Summary | None = None
    guides: Mapping[str, Guide] = field(default_factory=dict)
    """By mode, how it is played on the panel. Without one, the panel lists the ruleset's offers."""
    scenery: Scenery | None = None
    """None if the game has no pictures."""
    look: Callable[[Any, str], Look] | None = None
    """A side's tokens on an uploaded map, given a view. With None the sides take `LOOKS` in their order."""
    map_style: MapStyle = STAFF_MAP
    """How its campaigns' maps look."""
    turn_lines: Callable[[Sequence[Event]], list[Line]] = briefly
    """The turn's card, for a game whose events read better together than one by one."""
    strikes: Callable[[Event], Iterable[Strike]] = lambda event: ()
    """The attacks in an event, for the battle report."""
    own_names: Callable[[Any], Mapping[str, str]] = lambda state: {}
    """By id, the name of each figure who has one."""
    secrets: Callable[[Any], Iterable[Line]] = lambda view: ()
    """What only a view's own seat knows."""
    own_topics: Callable[[Any], Mapping[str, Sequence[Line]]] = lambda setting: {}
    """By title, the rules that come with a scenario or a state, for `/rules`."""
    proofs: Callable[[Any], Iterable[Line]] = lambda scenario: ()
    """What a file's author can check it by."""
