"""Cards on a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.text import Text

from reports.card import Card, Code, Line, Small, Strong, plain, spans_of
from rules.refusal import Refusal
from storage.schema import Unusable
from terminal.rewording import reworded

_STYLES = {Strong: "bold", Code: "cyan"}


def console(*, stderr: bool = False) -> Console:
    return Console(highlight=False, soft_wrap=True, stderr=stderr)


def _text(line: Line) -> Text:
    parts = ((plain(span), _STYLES.get(type(span), "")) for span in spans_of(line))
    return Text.assemble(*parts, style="dim" if isinstance(line, Small) else "")


def _on(colour: str | None) -> str:
    """As a background, so that it shows on a dark terminal and a light one alike."""
    if colour is None:
        return ""
    return f"bold {'white' if sum(bytes.fromhex(colour[1:])) < 400 else 'black'} on {colour}"


def show(card: Card) -> None:
    out = console()
    for line in card.lines:
        out.print(_text(line))
    for row in card.illustration.text().rows if card.illustration else ():
        out.print(Text.assemble(*((text, _on(colour)) for text, colour in row)))
    if card.footer:
        out.print(Text(card.footer, style="dim"))
    out.print()


def complain(text: str) -> None:
    console(stderr=True).print(Text(text, style="yellow"))


@contextmanager
def one_line_errors(*, reword: bool = False) -> Iterator[None]:
    try:
        yield
    except (Refusal, Unusable) as error:
        raise click.ClickException(reworded(str(error)) if reword else str(error)) from None
