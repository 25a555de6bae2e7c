"""A card: what Umpire says, before it is Discord's markdown or a terminal's colours.

A plain `str` is always shown as it is. Formatting and mentions exist only as the types below,
so nothing that a user types can become either.
"""

import gzip
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from PIL.Image import Image

from referee.game.people import Person
from rules.text.spans import TextSpan


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Moment:
    """A time, shown in each reader's own zone."""

    at: int


@dataclass(frozen=True)
class Place:
    """A link to a channel or thread."""

    id: int


Span = TextSpan | Strong | Code | Person | Moment | Place


@dataclass(frozen=True)
class Small:
    spans: tuple[Span, ...]

    def __init__(self, *spans: Span) -> None:
        object.__setattr__(self, "spans", spans)


class Note(Small):
    """Small print that reads as well at the foot of the card as where it stands."""


_PHONE_WIDTH = 36


@dataclass(frozen=True)
class Grid:
    """A board in fixed-width text: rows of pieces, each with the colour that a terminal gives it."""

    rows: tuple[tuple[tuple[str, str | None], ...], ...]

    def __str__(self) -> str:
        return "\n".join("".join(text for text, _ in row).rstrip() for row in self.rows)

    def keyed(self, meanings: Mapping[str, str]) -> "Grid":
        """With a key to those of the marks that are on it, in lines no wider than the board or a phone."""
        shown = {text.strip() for row in self.rows for text, _ in row}
        width, lines = max(_PHONE_WIDTH, len(self.rows[0][0][0])), list[str]()
        for entry in (f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in shown):
            if lines and len(lines[-1]) + len(entry) + 2 <= width:
                lines[-1] += f"  {entry}"
            else:
                lines.append(entry)
        return Grid((*self.rows, *(((line, None),) for line in lines)))


@dataclass(frozen=True)
class Illustration:
    """A board, drawn only when it is known which form is wanted, and off the event loop."""

    picture: Callable[[], Image]
    alt: str
    text: Callable[[], Grid]


@dataclass(frozen=True)
class Menu:
    title: str
    id: str
    choices: tuple[tuple[str, str], ...]
    """Each label with its order line."""


Line = Span | tuple[Span, ...] | Small


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None
    """Only a picture has it."""

    @classmethod
    def fitted(cls, name: str, data: bytes) -> "File":
        """Gzipped if two like it would pass Discord's 10 MB."""
        return cls(name, data) if len(data) <= 4 * 2**20 else cls(f"{name}.gz", gzip.compress(data, mtime=0))


@dataclass
class Card:
    lines: list[Line]
    colour: int = 0x7F8C8D
    footer: str = ""
    buttons: list[Button] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    menus: list[Menu] = field(default_factory=list)
    illustration: Illustration | None = None
    pings: tuple[str, ...] = ()


def spans_of(line: Line) -> tuple[Span, ...]:
    if isinstance(line, Small):
        return line.spans
    return line if isinstance(line, tuple) else (line,)


def plain(line: Line) -> str:
    return "".join(_plain(span) for span in spans_of(line))


def _plain(span: Span) -> str:
    match span:
        case Strong(text) | Code(text):
            return text
        case Person():
            return span.name
        case Place():
            return f"channel {span.id}"
        case Moment(at):
            return f"{datetime.fromtimestamp(at, UTC):%d %b %Y %H:%M} UTC"
    return str(span)


def marked(text: str) -> tuple[Span, ...]:
    """Umpire's own text with `code` and **strong** words. Never pass it anything that a user wrote."""
    parts = filter(None, re.split(r"(`[^`]+`|\*\*[^*]+\*\*)", text))
    return tuple(Code(p[1:-1]) if p[0] == "`" else Strong(p[2:-2]) if p[:2] == "**" else p for p in parts)
