"""A referee's rulings and reinforcements in Sidney Street, in words."""

from collections.abc import Iterator

from reports.card import Line, Small, Strong
from reports.sidney.wording import consequences, morale_tests, names_of
from reports.wording.dispatch import tell
from rules.figure_names import change_in_words, spelt
from rules.sidney import events
from rules.text.names import unit_of


@tell.register
def _ruled_killed(event: events.RuledKilled) -> Iterator[Line]:
    yield Strong(f"Killed by ruling: {names_of(event.losses)}{consequences(event.losses)}")
    yield from morale_tests(event.losses)


@tell.register
def _ruled_restored(event: events.RuledRestored) -> Iterator[Line]:
    yield Strong(f"Restored by ruling: {event.who}")


@tell.register
def _bomb_put_out(event: events.BombPutOut) -> Iterator[Line]:
    yield f"With his target gone, {event.thrower} keeps his bomb, his move and his shot."


@tell.register
def _reinforced(event: events.Reinforced) -> Iterator[Line]:
    yield Strong(f"Reinforcements for the {event.side.title()}: {event.unit}"), f", {event.summary}."
    yield Small(f"Unit {unit_of(event.ids[0])}: {spelt(event.ids, event.named)}.")


@tell.register
def _figures_named(event: events.FiguresNamed) -> Iterator[Line]:
    names = dict.fromkeys(event.ids) | {each.figure: each.name for each in event.named}
    yield Strong(event.unit), f" {change_in_words(names)}."
