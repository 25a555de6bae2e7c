"""A playsheet's events in words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from reports.card import Line, Small, Span, Strong
from reports.wording.dispatch import Strike, brief, dice, tell
from rules.events import Event
from rules.playsheet.events import Batch, Change, Moved, Rolled, Ruled, Tested, TurnBegan, attacks_in
from rules.playsheet.phrases import key
from rules.playsheet.sheet import FIRE, MELEE
from rules.text.english import listed, percent, sentence
from rules.text.names import runs

_ON_A_LINE = 4


def outcome(changes: Sequence[Change]) -> list[str]:
    """Sums changes up: who fell, how each counter ends, and any words for the referee."""
    parts = []
    gone = {each for change in changes if change.kind in ("casualty", "destroyed") for each in change.ids}
    casualties = sorted((change for change in changes if change.kind == "casualty"), key=lambda change: change.name)
    for name, own in groupby(casualties, lambda change: change.name):
        parts.append(f"{name} lost {runs(each for change in own for each in change.ids)}")
    parts += [f"{change.name} destroyed" for change in changes if change.kind == "destroyed"]
    parts += [f"{change.name} restored" for change in changes if change.kind == "restored"]
    last = {(c.name, c.counter): c for c in changes if c.kind == "counter" and not gone.issuperset(c.ids)}
    alike: dict[str, list[Change]] = {}
    for change in last.values():
        alike.setdefault(change.text, []).append(change)
    for text, own_changes in alike.items():
        singles = [change.ids[0] for change in own_changes if len(change.ids) == 1]
        names = runs(singles) if len(singles) == len(own_changes) > 1 else listed(change.name for change in own_changes)
        parts.append(f"{names} {text}")
    return parts


def chances(odds: Mapping[str, Fraction]) -> str:
    """Lists the outcomes that can happen. A table's `1S` or `2` is kept apart from its chance."""
    is_plain = all(re.fullmatch("[a-z ]{3,}|-", outcome, re.IGNORECASE) for outcome in odds)
    between, after = (" ", ", ") if is_plain else (": ", " · ")
    return after.join(f"{_called(outcome)}{between}{percent(chance)}" for outcome, chance in odds.items() if chance)


def _called(outcome: str) -> str:
    return "no effect" if outcome == "-" else outcome


def _words(changes: Sequence[Change]) -> Iterator[Line]:
    for text in dict.fromkeys(change.text for change in changes if change.kind == "words"):
        yield f"📣 {sentence(text).removesuffix('.')}."


def _headline(event: Tested) -> Strong:
    verbs = {FIRE: f"fired on {event.target}", MELEE: f"fought {event.target}"}
    verb = verbs.get(key(event.test), f"tested {event.test}{f' against {event.target}' if event.target else ''}")
    called = [rolled.outcome for batch in event.batches if batch.is_called for rolled in batch.rolled]
    otherwise = "see below" if any(change.kind == "words" for change in event.changes) else "no effect"
    plainly = called[0] if len(set(called)) == 1 and not event.target else otherwise
    return Strong(f"{event.who} {verb}: {'; '.join(outcome(event.changes)) or plainly}")


def _rolled(rolled: Rolled, *, is_opposed: bool) -> list[Span]:
    spans: list[Span] = []
    for place, roll in enumerate(rolled.rolls):
        spans += [dice(roll), " v " if is_opposed and place % 2 == 0 else " "]
    if rolled.total is not None and not is_opposed:
        spans.append(f"= {rolled.total}: ")
    return [*spans, _called(rolled.outcome)]


def _rolls(batch: Batch, a_line: int) -> Iterator[tuple[Span, ...]]:
    if not any(rolled.rolls for rolled in batch.rolled):
        outcomes = [rolled.outcome for rolled in batch.rolled]
        yield (f"{len(outcomes)} × {outcomes[0]}" if len(outcomes) > 1 else outcomes[0],)
        return
    for first in range(0, len(batch.rolled), a_line):
        each = [_rolled(rolled, is_opposed=batch.is_opposed) for rolled in batch.rolled[first : first + a_line]]
        yield tuple(span for spans in each for span in (*spans, ", "))[:-1]


def _working(batches: Sequence[Batch]) -> Iterator[Line]:
    for batch in batches:
        yield Small(f"{sentence(batch.test)}, {batch.name}: {batch.terms}")
        yield from _rolls(batch, 1 if batch.is_opposed else _ON_A_LINE)


def _in_brief(batches: Sequence[Batch]) -> Iterator[Line]:
    for (test, is_called), run in groupby(batches, lambda batch: (batch.test, batch.is_called)):
        rolls = [spans for batch in run for spans in _rolls(batch, len(batch.rolled))]
        joined = [span for spans in rolls for span in (*spans, ", ")][:-1]
        yield ("" if is_called else f"{sentence(test)}: ", *joined)


@tell.register
def _tested(event: Tested) -> Iterator[Line]:
    yield _headline(event)
    yield from _working(event.batches)
    yield from _words(event.changes)
    if event.skipped:
        yield Small(f"Could not take part: {runs(event.skipped)}. {event.text}".strip())
    if event.out_of_turn:
        yield Small("This was out of turn.")


@brief.register
def _tested_in_brief(event: Tested) -> Iterator[Line]:
    yield _headline(event), " (out of turn)" if event.out_of_turn else ""
    yield from _in_brief(event.batches)
    yield from _words(event.changes)


@tell.register
def _ruled(event: Ruled) -> Iterator[Line]:
    yield Strong(f"By ruling: {'; '.join(outcome(event.changes))}")
    yield from _working(event.batches)
    yield from _words(event.changes)


@tell.register
def _moved(event: Moved) -> Iterator[Line]:
    allowance = f" (at most {event.allowance})" if event.allowance else ""
    yield Strong(f"{event.who} moved"), f"{allowance}{f', ending in {event.cover}' if event.cover else ''}."


@tell.register
def _turn_began(event: TurnBegan) -> Iterator[Line]:
    if changes := outcome(event.changes):
        yield f"As the turn ends: {'; '.join(changes)}."
    yield from _working(event.batches)
    yield from _words(event.changes)
    if not event.is_too_late:
        phase = f", {event.phase}" if event.phase else ""
        yield Strong(f"Turn {event.turn} of {event.of}{phase}: {event.name} to play")


def strikes(event: Event) -> Iterator[Strike]:
    return (Strike(each.by, each.at, each.hit, downed=each.downed) for each in attacks_in(event))


def losses_in(events: Sequence[Event]) -> list[str]:
    changes = [change for event in events if isinstance(event, Tested | Ruled | TurnBegan) for change in event.changes]
    return [each for change in changes if change.kind in ("casualty", "destroyed") for each in change.ids]
