"""Rulings, whispers and teams in words."""

from collections.abc import Iterator, Mapping

from referee import events
from reports.card import Line, Small, Strong, paragraphs
from reports.wording.dispatch import brief, tell
from rules.events import MarkerPlaced, MarkerRemoved
from rules.rulings import Marker, RollKind
from rules.text.english import listed, signed

_BEARS_ON: dict[RollKind, str] = {
    "fire": "to their shots",
    "fired at": "to shots at them",
    "melee": "to their blows",
    "morale": "to their morale",
}


def marker_in_words(marker: Marker, turn_word: str = "turn") -> str:
    """Says what a marker does: `barricade, −1 to shots at them, until move 4 ends`."""
    parts = [marker.label]
    if marker.on:
        parts.append(f"{signed(marker.amount)} {_BEARS_ON[marker.on]}")
    if marker.until is not None:
        parts.append(f"until {turn_word} {marker.until} ends")
    return ", ".join(parts)


def stated_in_words(stated: Mapping[str, str]) -> str:
    return listed(f"{option.replace('_', ' ')} {value}" for option, value in stated.items())


@tell.register
def _marker_placed(event: MarkerPlaced) -> Iterator[Line]:
    yield "🚩 ", Strong(f"Marker on {event.marker.called}"), f": {marker_in_words(event.marker)}."


@tell.register
def _marker_removed(event: MarkerRemoved) -> Iterator[Line]:
    yield Strong(f"Marker {'expired' if event.expired else 'taken off'}"), f": {event.label}, on {event.who}."


@tell.register
@brief.register
def _modifier_stated(event: events.ModifierStated) -> Iterator[Line]:
    yield f"{signed(event.amount)} for {event.why}: stated by ", event.by, "."


@tell.register
def _restated(event: events.Restated) -> Iterator[Line]:
    yield Strong(f"Entry {event.entry} is corrected"), " by ", event.by, f": {stated_in_words(event.stated)}."
    yield Small("It and all since are played again below, with the dice that were rolled.")


@tell.register
def _game_reopened(event: events.GameReopened) -> Iterator[Line]:
    yield Strong("The game goes on"), ": ", event.by, " took back its end."
    yield Small(f"The sealed key was given out, so there is a new one. Its SHA-256: {event.sealed_commitment}")


@tell.register
def _whispered(event: events.Whispered) -> Iterator[Line]:
    yield "🤫 ", Strong(f"A whisper for {event.name}"), " from the referee, ", event.by, "."


@tell.register
def _secret_words(event: events.SecretWords) -> Iterator[Line]:
    yield from paragraphs(Strong(f"{event.by.name}, in secret"), ": ", text=event.text)


@tell.register
def _plot_handed_in(event: events.PlotHandedIn) -> Iterator[Line]:
    yield Strong(f"Sealed plot from {event.name}"), f". Still to come: {listed(event.names)}." if event.names else "."


@tell.register
def _plots_revealed(event: events.PlotsRevealed) -> Iterator[Line]:
    for plot in event.plots:
        yield from paragraphs(Strong(plot.name), ": ", text=plot.text)


@tell.register
def _units_assigned(event: events.UnitsAssigned) -> Iterator[Line]:
    yield event.player, " now commands ", Strong(listed(event.names)), "."


@tell.register
def _part_finished(event: events.PartFinished) -> Iterator[Line]:
    yield f"{'Back in play' if event.taken_back else 'Finished, and waiting for the team'}: {event.name}."


@tell.register
def _switch_set(event: events.SwitchSet) -> Iterator[Line]:
    yield Strong(f"{event.label}: {'on' if event.on else 'off'}")
