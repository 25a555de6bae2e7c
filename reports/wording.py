"""The referee's own events in words."""

from collections.abc import Iterator
from itertools import groupby

from referee import events
from reports.card import Code, Line, Note, Small, Strong
from reports.telling import tell
from rules.prose import counted, listed
from rules.registry import TITLES


@tell.register
def _game_opened(event: events.GameOpened) -> Iterator[Line]:
    yield Strong(f"{TITLES[event.game]}, on the {event.mode}")
    yield f"{event.scenario}. Referee: ", event.referee


@tell.register
def _trail_opened(event: events.TrailOpened) -> Iterator[Line]:
    yield Note("Two secret keys fix the dice in advance. Their SHA-256:")
    yield Note(f"open {event.commitment}")
    yield Note(f"sealed {event.sealed_commitment}")


@tell.register
def _seat_taken(event: events.SeatTaken) -> Iterator[Line]:
    yield event.player, " plays ", Strong(event.name), "."


@tell.register
def _seat_left(event: events.SeatLeft) -> Iterator[Line]:
    yield event.player, " leaves. ", Strong(event.name), " is free: ", Code("/game join"), " takes the seat."


@tell.register
def _game_started(event: events.GameStarted) -> Iterator[Line]:
    yield Strong(f"{event.title} begins")


@tell.register
def _game_ended(event: events.GameEnded) -> Iterator[Line]:
    yield Strong("The game is ended"), " by ", event.by, ", with no winner."


@tell.register
def _seal_broken(event: events.SealBroken) -> Iterator[Line]:
    yield Note(f"The key to {counted(event.sealed_rolls, 'sealed roll')}: {event.sealed_key}")


@tell.register
def _conceded(event: events.Conceded) -> Iterator[Line]:
    yield Strong(f"Conceded: {event.name}")


@tell.register
def _dice_typed(event: events.DiceTyped) -> Iterator[Line]:
    runs = groupby(event.faces, lambda typed: typed.purpose)
    faces = " ".join(f"{purpose or ''} [{' '.join(str(t.face) for t in run)}]".strip() for purpose, run in runs)
    yield Strong("Typed dice"), " from the referee, ", event.by, ": ", Code(faces)
    yield "The next command that rolls will use them."


@tell.register
def _typed_dice_dropped(event: events.TypedDiceDropped) -> Iterator[Line]:
    yield Small(f"Typed faces not used, and dropped: {' '.join(map(str, event.faces))}.")


@tell.register
def _referee_acted(event: events.RefereeActed) -> Iterator[Line]:
    yield Small("By the referee, ", event.by, f", for {listed(event.names)}" if event.names else "")


@tell.register
def _time_ran_out(event: events.TimeRanOut) -> Iterator[Line]:
    yield "⏳ ", Strong(f"Time ran out for {event.name}"), ", so I played the default."


@tell.register
def _referee_looked(event: events.RefereeLooked) -> Iterator[Line]:
    yield "The referee, ", event.by, ", can now see every seat's secrets, and so can take no seat."
