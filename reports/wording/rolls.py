"""Free rolls in words."""

from collections.abc import Iterator

from referee import events
from referee.game.people import KEYBOARD
from reports.card import Code, Faces, Line, Small, Span, Strong
from reports.wording.dispatch import tell
from rules.dice.notation import DiceRolled, Total


def _handfuls(total: Total) -> Iterator[Span]:
    for handful in total.handfuls:
        faces = Faces(tuple(handful.throws))
        if len(total.handfuls) == 1:
            yield faces
        else:
            yield from (f"{handful.reading} ", faces, f" = {handful.value}\u2003")


@tell.register
def _dice_rolled(event: DiceRolled) -> Iterator[Line]:
    totals = ", ".join(str(total.value) for total in event.totals)
    yield "🎲 ", Strong(totals), " on ", Code(event.reading), f" · {event.comment}" if event.comment else ""
    for total in event.totals:
        yield *_handfuls(total), f" → {total.value}" if len(event.totals) > 1 else ""
    if event.notes:
        yield Small(f"{'; '.join(event.notes)}.")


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
