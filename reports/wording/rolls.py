"""Free rolls in words."""

from collections.abc import Iterator
from itertools import islice

from referee import events
from referee.game.people import KEYBOARD
from reports.card import Code, Faces, Line, Prose, Small, Span, Strong
from reports.wording.dispatch import tell
from rules.dice.handfuls import Handful
from rules.dice.requests import DiceRolled, Total
from rules.text.english import sentence


def _result(total: Total) -> str:
    if total.passed is None:
        return str(total.value)
    return f"{total.value} ({'pass' if total.passed else 'fail'})"


def _steps(handful: Handful) -> Iterator[Line]:
    throws = iter(handful.throws)
    for step in handful.steps or ():
        faces = Faces(tuple(islice(throws, step.throws)))
        yield f"{sentence(step.what)}: ", faces, f" → {step.gives}" if step.gives else ""


def _handfuls(total: Total) -> Iterator[Span]:
    for handful in total.handfuls:
        faces = Faces(tuple(handful.throws))
        if len(total.handfuls) == 1:
            yield faces
        else:
            yield from (f"{handful.reading} ", faces, f" = {handful.value}\u2003")


def _working(total: Total, number: int | None) -> Iterator[Line]:
    """Shows how a total was made. It has a `number` if it is one of several."""
    if not any(handful.steps for handful in total.handfuls):
        yield *_handfuls(total), f" → {_result(total)}" if number else ""
        return
    if number:
        yield Strong(f"Roll {number}: {_result(total)}")
    for handful in total.handfuls:
        if handful.steps:
            yield from _steps(handful)
        else:
            yield f"{handful.reading}: ", Faces(handful.throws), f" = {handful.value}"


@tell.register
def _dice_rolled(event: DiceRolled) -> Iterator[Line]:
    totals = ", ".join(map(_result, event.totals))
    yield "🎲 ", Strong(totals), " on ", Code(event.reading), Prose(f" · {event.comment}") if event.comment else ""
    for number, total in enumerate(event.totals, 1):
        yield from _working(total, number if len(event.totals) > 1 else None)
    if event.notes:
        yield Small(f"{sentence('; '.join(event.notes))}.")


@tell.register
def _rolled_by(event: events.RolledBy) -> Iterator[Line]:
    if event.secret:
        yield Strong("A secret roll"), " by ", event.by, ". It is on record, and only they can show it."
    else:
        yield Small(event.by, " roll" if event.by == KEYBOARD else " rolls")


@tell.register
def _secret_roll_shown(event: events.SecretRollShown) -> Iterator[Line]:
    yield event.by, " shows ", Strong(f"the secret roll of entry {event.entry}"), "."
    yield "Its key, committed to before the roll: ", Code(event.key)
