"""Events and questions into lines. Each game registers its own with `tell` and `explain`."""

from collections.abc import Iterable, Iterator
from functools import singledispatch
from typing import NamedTuple

from reports.card import Faces, Line, Small, Span, Strong, plain, spans_of
from rules.dice.rolls import Modifier, Roll
from rules.events import Corrected, Event, GameWon, RosterChanged
from rules.questions import Question
from rules.text.english import listed, signed


class Strike(NamedTuple):
    """One attack, for the battle report. Figures go by their ids, since their names may change in mid-game."""

    by: str
    """Empty for a fall that is told apart from its attack, as from a second wound."""
    target: str
    hit: bool
    downed: bool


@singledispatch
def tell(event: Event) -> Iterator[Line]:
    """Puts an event into words: the outcome first, then the working."""
    raise TypeError(f"{event.kind} has no wording")


@singledispatch
def brief(event: Event) -> Iterator[Line]:
    """Puts an event on the turn's card: a line for each action, the outcome first, with every roll and no working.

    An event that registers nothing is told in full, but for its small print.
    """
    return (line for line in tell(event) if line and not isinstance(line, Small))


@singledispatch
def explain(question: Question) -> Iterator[Line]:
    """Gives the heading of a question's odds, and the working that leads to them."""
    yield Strong(question.form.about)


def told(events: Iterable[Event]) -> list[Line]:
    return [line for event in events for line in tell(event)]


def briefly(events: Iterable[Event]) -> list[Line]:
    return [line for event in events for line in brief(event)]


def headlines(events: Iterable[Event]) -> list[str]:
    """Gives the lines that lead with an outcome, or all but the small print if none does."""
    lines = [line for line in told(events) if line and not isinstance(line, Small)]
    leading = [line for line in lines if any(isinstance(span, Strong) for span in spans_of(line)[:2])]
    return [plain(line) for line in leading or lines]


def dice(roll: Roll) -> Faces:
    """Gives a roll's numbers and faces."""
    return Faces(tuple(roll.throws))


def summed(roll: Roll) -> tuple[Span, ...]:
    return (dice(roll), f" = {roll.total}") if len(roll.faces) > 1 else (dice(roll),)


def working(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(f"{modifier.reason} {signed(modifier.amount)}" for modifier in modifiers)


@tell.register
def _game_won(event: GameWon) -> Iterator[Line]:
    outcome = f"Victory for {listed(event.names)}" if event.names else "A draw"
    yield ""
    yield Strong(f"🏁 {outcome}: {event.result.way}")


@tell.register
def _corrected(event: Corrected) -> Iterator[Line]:
    yield Strong(f"Correction to {event.who}: {event.field} set to {event.value}")


@tell.register
def _roster_changed(event: RosterChanged) -> Iterator[Line]:
    yield Strong(event.who), f" {event.change}."
