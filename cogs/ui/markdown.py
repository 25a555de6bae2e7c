"""A card's lines as Discord's markdown, in which plain text can only ever be text."""

import re
from collections.abc import Iterable, Iterator

from cogs.ui.symbols import PLAIN, Symbols
from referee.game.people import Person
from reports.card import (
    ButtonName,
    Code,
    Faces,
    Line,
    Moment,
    Place,
    Prose,
    Small,
    Span,
    Strong,
    number_of,
    plain,
    spans_of,
)
from rules.dice.throws import Throw
from rules.text.spans import Command

_SPECIAL = re.compile(r"[\\*_~|`<]|(?<=\])\(|:(?=//)")
_BLOCK = re.compile(r"^(\s*)(>|#{1,3}\s|-#?\s|\d+\.\s)")
_ADDRESS = re.compile(r"(https?://[^\W_](?:[^\s<>`|*\\()]|\([^\s<>`|*\\()]*\))*(?<![.,;:!?'\"’”]))", re.IGNORECASE)
_ZERO_WIDTH = "\u200b"
_CODE = r"`[^`]*`"
_ELEMENT = re.compile(rf"\\.|{_CODE}|\*\*|<[^>]*>|^_|^-#|[\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff]")

_MOST_DICE_DRAWN = 12

MOST_ELEMENTS = 180
"""Discord's apps stop drawing a message at its 200th. The rest are left for pings and a board."""


def escape(text: str) -> str:
    text = " ".join(text.splitlines())
    return _SPECIAL.sub(r"\\\g<0>", text).replace("@", f"@{_ZERO_WIDTH}")


def _throw(throw: Throw, symbols: Symbols) -> str:
    typed = f" {throw.source}" if throw.source in ("typed", "kept") else ""
    return f"{number_of(throw)}\u00a0{''.join(symbols.dice[face] for face in throw.faces)}{typed}"


def _can_be_drawn(faces: Faces) -> bool:
    """Says whether some throws are all of d6, and few enough to be counted by eye."""
    return all(throw.sides == 6 and 0 < len(throw.faces) <= _MOST_DICE_DRAWN for throw in faces.throws)


def _span(span: Span, symbols: Symbols) -> str:
    match span:
        case Faces(throws) if symbols.dice and _can_be_drawn(span):
            return " + ".join(_throw(throw, symbols) for throw in throws)
        case Command(name, options) if name in symbols.commands:
            mention = f"</{name}:{symbols.commands[name]}>"
            return f"{mention} {_span(Code(options), symbols)}" if options else mention
        case Command() | Faces():
            return _span(Code(str(span)), symbols)
        case Strong(text) | ButtonName(text):
            return f"**{escape(text)}**"
        case Code(text):
            # Nothing can be escaped inside code, so a backtick gives way to its lookalike.
            return "`" + " ".join(text.splitlines()).replace("`", "ˋ").replace("@", f"@{_ZERO_WIDTH}") + "`"
        case Prose(text):
            parts = _ADDRESS.split(text)  # in angle brackets, an address takes no markdown and draws no preview
            return "".join(f"<{part}>" if index % 2 else escape(part) for index, part in enumerate(parts))
        case Person():
            return escape(span.name)  # in an embed, phones show a mention as a bare number
        case Place():
            return f"<#{span.id}>"
        case Moment(at):
            return f"<t:{at}:R>"
    return escape(str(span))


def markdown(line: Line, symbols: Symbols = PLAIN) -> str:
    text = _BLOCK.sub(rf"\1{_ZERO_WIDTH}\2", "".join(_span(span, symbols) for span in spans_of(line)))
    if not isinstance(line, Small) or not text.strip():
        return text
    if symbols.subtext:
        return f"-# {text.strip()}"
    # An underscore in code cannot be escaped, and would end the italics early, so that their own marks show.
    return text if any("_" in code for code in re.findall(_CODE, text)) else f"_{text.strip()}_"


def elements(text: str) -> int:
    """Counts a line's markdown elements: escapes, code, bold, italics, links, times and emoji."""
    marks = _ELEMENT.findall(text)
    return len(marks) - marks.count("**") // 2


def length(text: str) -> int:
    """Measures text in UTF-16 units, the most that Discord could count."""
    return len(text.encode("utf-16-le")) // 2


def pages(lines: Iterable[Line], limit: int, symbols: Symbols = PLAIN) -> list[str]:
    """Lays out all of the text in as few messages as it takes, broken between lines.

    Symbols take more room than plain text, so they are given up if that saves a message.
    """
    lines = list(lines)
    drawn = _pages(lines, limit, symbols)
    return drawn if len(drawn) <= 1 else min(drawn, _pages(lines, limit, Symbols(subtext=symbols.subtext)), key=len)


def _pages(lines: Iterable[Line], limit: int, symbols: Symbols) -> list[str]:
    done: list[list[str]] = [[]]
    room, elements_left = limit, MOST_ELEMENTS
    for line in lines:
        for text in _fitted(line, limit, symbols):
            size, count = length(text), elements(text)
            if size > room or count > elements_left:
                done.append([])
                room, elements_left = limit, MOST_ELEMENTS
            done[-1].append(text)
            room -= size + 1
            elements_left -= count
    texts = ["\n".join(page).strip() for page in done]
    return [text for text in texts if text]


def _fitted(line: Line, limit: int, symbols: Symbols) -> Iterator[str]:
    text = markdown(line, symbols)
    too_ornate = len(text) > MOST_ELEMENTS and elements(text) > MOST_ELEMENTS
    if length(text) <= limit and not too_ornate:
        yield text
        return
    step = limit // 2 - 1  # escaping at most doubles it
    words = plain(line)
    if elements(markdown(words)) > MOST_ELEMENTS:
        step = min(step, MOST_ELEMENTS)
    while words:
        space = words.rfind(" ", step // 2, step)
        end = space + 1 if len(words) > step and space >= 0 else step
        yield markdown(words[:end])
        words = words[end:]


def code_blocks(text: str, limit: int) -> list[str]:
    """Puts Umpire's own fixed-width text in code blocks, split between rows."""
    rows = text.splitlines()
    each = max(1, (limit - 10) // (max(map(len, rows)) + 1))
    return ["```\n" + "\n".join(rows[first : first + each]) + "\n```" for first in range(0, len(rows), each)]
