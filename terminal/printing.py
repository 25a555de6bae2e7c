"""Cards and refusals on a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.text import Text

from reports.card import ButtonName, Card, Code, Faces, Line, Small, Span, Strong, plain, spans_of
from reports.pictures import boards
from rules.refusal import Refusal
from rules.text.spans import Command, InDiscord
from storage.schema import Unusable
from terminal.commands import typed_as

_STYLES = {Strong: "bold", Code: "cyan", Faces: "cyan", Command: "cyan", ButtonName: "cyan"}


def console(*, stderr: bool = False) -> Console:
    return Console(highlight=False, soft_wrap=True, stderr=stderr)


def _spelt(span: Span) -> str:
    match span:
        case ButtonName(_, command) | (Command() as command):
            return f"`{typed_as(command)}`"
        case InDiscord(_, otherwise):
            return otherwise
    return plain(span)


def reason_of(refusal: Refusal) -> str:
    """Spells a refusal for someone at a prompt."""
    return "".join(_spelt(span) for span in refusal.spans)


def _text(line: Line) -> Text:
    parts = ((_spelt(span), _STYLES.get(type(span), "")) for span in spans_of(line))
    return Text.assemble(*parts, style="dim" if isinstance(line, Small) else "")


def _on(colour: str | None) -> str:
    """Gives the style of text on a colour, which as a background shows on a dark terminal and a light one alike."""
    if colour is None:
        return ""
    is_dark = sum(bytes.fromhex(colour[1:])) < 400
    return f"bold {'white' if is_dark else 'black'} on {colour}"


def show(card: Card) -> None:
    out = console()
    board = boards.as_text(card.illustration) if card.illustration else None
    for line in card.lines:
        out.print(_text(line))
    if board:
        for row in board.rows:
            out.print(Text.assemble(*((text, _on(colour)) for text, colour in row)))
    if card.footer:
        out.print(Text(card.footer, style="dim"))
    out.print()


def complain(text: str) -> None:
    console(stderr=True).print(Text(text, style="yellow"))


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Ends the command with a message and no traceback, if it is refused or its database is unusable."""
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(reason_of(refusal)) from None
    except Unusable as error:
        raise click.ClickException(str(error)) from None
