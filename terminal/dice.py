"""`umpire roll`, `umpire odds` and `umpire verify`. None of them needs a database."""

import json
import sys
from pathlib import Path
from typing import BinaryIO

import click

from referee.journal import verify as verifying
from referee.journal.trail import Head, fresh_key
from referee.scenarios import loading
from reports.card import Card
from reports.cards import exports
from reports.cards.odds import odds_card
from reports.wording.dispatch import told
from rules.dice import notation
from rules.dice.requests import reading, roll_request
from rules.odds import read_query
from rules.refusal import Refusal
from terminal.check import A_FILE, user_file
from terminal.piped import piped_lines
from terminal.printing import complain, one_line_errors, show

_AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_ANY_WORDS = {"ignore_unknown_options": True}  # so that -1+d6 is dice, not an option


def _refuse(refusal: Refusal, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"refused": str(refusal)}))
    else:
        complain(str(refusal))


@click.command(context_settings=_ANY_WORDS)
@click.argument("dice", nargs=-1, required=True)
@_AS_JSON
def roll(dice: tuple[str, ...], as_json: bool) -> None:
    """Roll DICE, such as 2d6+1, 4d6kh3 or "6d6 4+"."""
    try:
        requests = notation.read(" ".join(dice))
    except Refusal as refusal:
        _refuse(refusal, as_json)
        sys.exit(1)
    head = Head.opened(fresh_key)
    source = head.dice(head.last_hash)
    rolled = [roll_request(request, source) for request in requests]
    if as_json:
        totals = [total for event in rolled for total in event.totals]
        answer = {
            "reading": reading(requests),
            "totals": [total.value for total in totals],
            "comment": "; ".join(request.comment for request in requests if request.comment),
            "passed": [total.passed for total in totals],
        }
        click.echo(json.dumps(answer))
    else:
        show(Card(told(rolled)))


@click.command(context_settings=_ANY_WORDS, short_help="The exact odds of some dice, a shot or a test.")
@click.argument("query", nargs=-1, required=True)
@click.option("--file", type=A_FILE, help="A playsheet, whose tests QUERY then names, or a game's own tables.")
@_AS_JSON
def odds(query: tuple[str, ...], file: Path | None, as_json: bool) -> None:
    """The exact odds of QUERY, such as "dice 3d" or "sidney fire weapon:rifle range:8 cover:hard".

    With - it answers a query a line from standard input, and a refusal is just that line's answer.
    """
    many = query == ("-",)
    try:
        ask = loading.asker(user_file(file)) if file else read_query
    except Refusal as refusal:
        _refuse(refusal, as_json)
        sys.exit(1)
    lines = map(str.strip, piped_lines()) if many else [" ".join(query)]
    for line in filter(None, lines):
        try:
            question = ask(line)
            chances = question.odds()
        except Refusal as refusal:
            if many and not as_json:
                click.echo(f"refused: {refusal}")
            else:
                _refuse(refusal, as_json)
            if not many:
                sys.exit(1)
            continue
        if as_json:
            click.echo(json.dumps({"outcomes": {outcome: str(chance) for outcome, chance in chances.items()}}))
        elif many:
            click.echo(", ".join(f"{outcome} {chance}" for outcome, chance in chances.items()))
        else:
            show(odds_card(question, chances, attach=False))


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Check an exported record. Exits with 1, naming the first bad entry, if it does not hold."""
    with one_line_errors():
        show(exports.verdict_card(verifying.verify(verifying.read_export(file.read(verifying.LARGEST_FILE + 1)))))
