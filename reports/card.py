"""A card: what Umpire says, before it is Discord's markdown or a terminal's colours.

A plain `str` is always shown as it is. Formatting and mentions exist only as the types below,
so nothing that a user types can become either.
"""

import gzip
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from referee.game.people import Person
from reports import button_ids
from reports.button_ids import ButtonId
from reports.pictures.scene import Focus, Scene
from rules.campaigns.plan import Plan
from rules.campaigns.theatre import Theatre
from rules.dice.throws import Throw
from rules.protocol import Position
from rules.text.spans import Command, InDiscord, TextSpan


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Prose:
    """A line of someone's note. It is shown as any plain string is, but that its web addresses work."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Faces:
    """Some throws, each with its number and its faces. Discord draws a d6's faces as dice."""

    throws: tuple[Throw, ...]

    def __str__(self) -> str:
        return " + ".join(f"{number_of(throw)} {faces_in_brackets(throw)}" for throw in self.throws)


def number_of(throw: Throw) -> str:
    """Gives a throw's number. A sealed one has none that anyone may know."""
    return "sealed" if throw.source == "sealed" else f"#{throw.number}"


def faces_in_brackets(throw: Throw) -> str:
    if throw.source == "secret":
        return "secret"
    shown = f"[{' '.join(map(str, throw.faces))}]"
    return f"{shown} {throw.source}" if throw.source in ("typed", "kept") else shown


@dataclass(frozen=True)
class Moment:
    """A time, shown in each reader's own zone."""

    at: int


@dataclass(frozen=True)
class Place:
    """A link to a channel or thread."""

    id: int


@dataclass(frozen=True)
class ButtonName:
    """A button that a sentence names, with the command that a terminal has in its place."""

    label: str
    command: Command


MY_TURN = ButtonName("My turn", Command("game turn"))
TAP_OR_TYPE = (
    InDiscord("Press ", "Type "),
    MY_TURN,
    InDiscord(" to play by tapping, or use ", " for your panel. Play with "),
)

Span = TextSpan | ButtonName | Strong | Code | Prose | Faces | Person | Moment | Place


@dataclass(frozen=True)
class Small:
    spans: tuple[Span, ...]

    def __init__(self, *spans: Span) -> None:
        object.__setattr__(self, "spans", spans)


class Note(Small):
    """Small print that reads as well at the foot of the card as where it stands."""


PHONE_WIDTH = 36


@dataclass(frozen=True)
class Grid:
    """A board in fixed-width text: rows of pieces, each with the colour that a terminal gives it."""

    rows: tuple[tuple[tuple[str, str | None], ...], ...]

    def __str__(self) -> str:
        return "\n".join("".join(text for text, _ in row).rstrip() for row in self.rows)

    def keyed(self, meanings: Mapping[str, str]) -> "Grid":
        """Adds a key to those of the marks that are on it, in lines no wider than the board or a phone."""
        shown = {text.strip() for row in self.rows for text, _ in row}
        heading, _ = self.rows[0][0]
        width = max(PHONE_WIDTH, len(heading))
        lines: list[str] = []
        for entry in (f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in shown):
            if lines and len(lines[-1]) + len(entry) + 2 <= width:
                lines[-1] += f"  {entry}"
            else:
                lines.append(entry)
        return Grid((*self.rows, *(((line, None),) for line in lines)))


@dataclass(frozen=True)
class Board:
    """The board that a card is to show. Making one draws nothing."""

    game: str
    view: Position
    focus: Focus = field(default_factory=Focus)
    scene: Scene | None = None
    """That of an uploaded map, in place of the game's own."""


@dataclass(frozen=True)
class CampaignMap:
    """The map of a campaign that a card is to show. Making one draws nothing."""

    plan: Plan
    theatre: Theatre
    forces: Sequence[tuple[str, int]]
    """By force, its name and its number of men."""
    caption: str
    """Such as `Turn 2 of 6`."""
    battles: Sequence[int] = ()
    """The areas that are being fought over, or were this turn."""
    arrows: Sequence[tuple[int, int, int]] = ()
    """A force, the area that it leaves and the one that it makes for: marches, or a side's own secret orders."""
    chosen: int | None = None
    """The force whose order is being picked."""
    small: bool = False
    """It is for a panel, whose words say what the strip and the key would."""


Line = Span | tuple[Span, ...] | Small
Markup = str | tuple[Span, ...]
"""Umpire's own text, for `marked` to read."""
Style = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Button:
    label: str
    id: ButtonId
    style: Style = "secondary"
    enabled: bool = True

    @property
    def fits(self) -> bool:
        """Says whether its id is short enough for Discord."""
        return len(str(self.id)) <= button_ids.LONGEST


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None
    """Only a picture has it."""

    @classmethod
    def fitted(cls, name: str, data: bytes) -> "File":
        """Makes a file, gzipped if two like it would pass Discord's 10 MB."""
        return cls(name, data) if len(data) <= 4 * 2**20 else cls(f"{name}.gz", gzip.compress(data, mtime=0))


@dataclass
class Card:
    lines: list[Line]
    colour: int = 0x7F8C8D
    footer: str = ""
    buttons: list[Button] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    illustration: Board | CampaignMap | None = None
    pings: tuple[str, ...] = ()
    ping_words: str = ""
    """What follows the mentions."""


def spans_of(line: Line) -> tuple[Span, ...]:
    if isinstance(line, Small):
        return line.spans
    return line if isinstance(line, tuple) else (line,)


def plain(line: Line) -> str:
    """Spells a line with no formatting."""
    return "".join(_plain(span) for span in spans_of(line))


def _plain(span: Span) -> str:
    match span:
        case Strong(text) | Code(text):
            return text
        case ButtonName(label):
            return label
        case Person():
            return span.name
        case Place():
            return f"channel {span.id}"
        case Moment(at):
            return f"{datetime.fromtimestamp(at, UTC):%d %b %Y %H:%M} UTC"
    return str(span)


def split_lines(spans: Iterable[TextSpan]) -> list[Line]:
    """Breaks a refusal, which may have several lines, at its line ends."""
    lines: list[list[Span]] = [[]]
    for span in spans:
        first, *others = span.split("\n") if isinstance(span, str) else [span]
        lines[-1].append(first)
        lines += [[other] for other in others]
    return [tuple(line) for line in lines]


def paragraphs(*lead: Span, text: str) -> list[Line]:
    """Gives someone's note line for line, with `lead` before the first."""
    first, *others = text.split("\n")
    return [(*lead, Prose(first)), *map(Prose, others)]


def marked(text: Markup) -> tuple[Span, ...]:
    """Reads `/commands`, `code` and **strong** words in Umpire's own text. Never pass it what a user wrote."""
    spans: list[Span] = []
    for span in spans_of(text):
        if isinstance(span, str):
            spans += [_marked_up(part) for part in re.split(r"(`[^`]+`|\*\*[^*]+\*\*)", span) if part]
        else:
            spans.append(span)
    return tuple(spans)


def _marked_up(part: str) -> Span:
    if command := re.fullmatch(r"`/(?P<name>[a-z]+(?: [a-z]+(?=[ `]))*) ?(?P<options>.*)`", part):
        return Command(command["name"], command["options"])
    if part.startswith("`"):
        return Code(part[1:-1])
    if part.startswith("**"):
        return Strong(part[2:-2])
    return part
