"""The referee's words are written for Discord. These are the same for someone at a prompt."""

import re
from dataclasses import replace

from reports.card import Card, Code, Line, Small, Span, Strong, spans_of
from rules.text.spans import Command, InDiscord
from terminal.commands import COMMANDS

_PHRASES = {
    r"[Pp]ress Start, or use ": "Type ",
    r"Tap a ready-made one[^,]*,": "Type /game start for ready-made ones,",
    r" to play by tapping, or use ": " for your panel. Play with ",
    r"Press $": "Type ",
    r" in (?:this|the) channel": "",
    r"There is no order called (“.*?”)\. Try .*": r"There is no order called \1. /help lists them.",
    r"you get buttons": "you are asked",
    r"with mode:board": "on the board",
    r"\buse (file|tables): for it": r"use --\1 for it",
}
_SLASH = re.compile(
    rf"(?<![\w/])/(?:(?:game|roster|referee) |audit (?=log|export|verify|luck))?({'|'.join(COMMANDS)})\b"
)


def reworded(text: str, mark: str = "`") -> str:
    for phrase, instead in _PHRASES.items():
        text = re.sub(phrase, instead, text)
    return _SLASH.sub(rf"{mark}\1{mark}", text)


def _span(span: Span) -> Span:
    match span:
        case Strong("My turn"):
            return Code("turn")
        case Code(text):
            return Code(reworded(text, ""))
        case str() | Command():
            return reworded(str(span))
        case InDiscord():
            return span.otherwise
    return span


def _line(line: Line) -> Line:
    spans = tuple(map(_span, spans_of(line)))
    return Small(*spans) if isinstance(line, Small) else spans


def for_the_prompt(card: Card) -> Card:
    return replace(card, lines=[_line(line) for line in card.lines])
