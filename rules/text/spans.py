"""The parts of a sentence that each front end shows in its own way.

A plain `str` is always shown as it is, so nothing that a user types can become one of these.
"""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    """A command to give, by its slash command's name: `Command("game new")`, `Command("do", "what:reload")`."""

    name: str
    options: str = ""

    def __str__(self) -> str:
        return f"/{self.name} {self.options}".rstrip()


@dataclass(frozen=True)
class InDiscord:
    """Words that make sense only in Discord, such as a button's name, and what a terminal says instead."""

    text: str
    otherwise: str = ""

    def __str__(self) -> str:
        return self.text


TextSpan = str | Command | InDiscord
Text = str | tuple[TextSpan, ...]


def spans_in(text: Text) -> tuple[TextSpan, ...]:
    """Gives the spans of `text`, so that it can be made part of a longer one."""
    return (text,) if isinstance(text, str) else text


def as_string(text: Text) -> str:
    """Spells `text` with slash commands and no formatting."""
    return "".join(str(span) for span in spans_in(text))


def listed_spans(spans: Sequence[TextSpan]) -> list[TextSpan]:
    """Joins spans as `a, b and c`."""
    joined: list[TextSpan] = []
    for index, span in enumerate(spans):
        if index:
            joined.append(" and " if index == len(spans) - 1 else ", ")
        joined.append(span)
    return joined
