"""A card's lines as Discord's markdown, in which plain text can only ever be text."""

import re
from collections.abc import Iterable, Iterator

from referee.game.people import Person
from reports.card import ButtonName, Code, Line, Moment, Place, Small, Span, Strong, plain, spans_of
from rules.text.spans import Command

_SPECIAL = re.compile(r"[\\*_~|`<]|(?<=\])\(|:(?=//)")
_BLOCK = re.compile(r"^(\s*)(>|#{1,3}\s|-#?\s|\d+\.\s)")
_ZERO_WIDTH = "\u200b"


def escape(text: str) -> str:
    text = " ".join(text.splitlines())
    return _SPECIAL.sub(r"\\\g<0>", text).replace("@", f"@{_ZERO_WIDTH}")


def _span(span: Span) -> str:
    match span:
        case Command():
            return _span(Code(str(span)))
        case Strong(text) | ButtonName(text):
            return f"**{escape(text)}**"
        case Code(text):
            # Nothing can be escaped inside code, so a backtick gives way to its lookalike.
            return "`" + " ".join(text.splitlines()).replace("`", "ˋ").replace("@", f"@{_ZERO_WIDTH}") + "`"
        case Person():
            return escape(span.name)  # in an embed, phones show a mention as a bare number
        case Place():
            return f"<#{span.id}>"
        case Moment(at):
            return f"<t:{at}:R>"
    return escape(str(span))


def markdown(line: Line) -> str:
    text = _BLOCK.sub(rf"\1{_ZERO_WIDTH}\2", "".join(map(_span, spans_of(line))))
    return f"_{text.strip()}_" if isinstance(line, Small) else text


def length(text: str) -> int:
    """Measures text in UTF-16 units, the most that Discord could count."""
    return len(text.encode("utf-16-le")) // 2


def pages(lines: Iterable[Line], limit: int) -> list[str]:
    """Lays out all of the text in as few messages as it takes, broken between lines."""
    done: list[list[str]] = [[]]
    room = limit
    for line in lines:
        for text in _fitted(line, limit):
            if length(text) > room:
                done.append([])
                room = limit
            done[-1].append(text)
            room -= length(text) + 1
    texts = ["\n".join(page).strip() for page in done]
    return [text for text in texts if text]


def _fitted(line: Line, limit: int) -> Iterator[str]:
    text = markdown(line)
    if length(text) <= limit:
        yield text
        return
    step = limit // 2 - 1  # escaping at most doubles it
    words = plain(line)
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
