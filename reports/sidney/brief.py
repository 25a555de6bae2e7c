"""Sidney Street's events on the turn's card: a short line each, with every roll and no working."""

from collections.abc import Iterable, Iterator, Sequence

from reports.card import Line, Span, Strong
from reports.sidney.wording import moved_headline, names_of, rally_headline, when_to_leave
from reports.wording.dispatch import brief, dice
from rules.dice.rolls import Roll
from rules.figure_names import respelt
from rules.sidney import events
from rules.sidney.events import AimedAt, Losses, Tested
from rules.sidney.morale import Markers


def _thrown(rolls: Iterable[Roll]) -> list[Span]:
    return [span for roll in rolls for span in (" ", dice(roll))]


def _tested(unit: str, tests: Sequence[Tested]) -> list[Span]:
    """Gives what came of a unit's morale tests, and then their dice."""
    rolls = [tested.roll for tested in tests]
    markers = tests[-1].markers
    if not all(roll.succeeded for roll in rolls):
        return [Strong(f"{unit} lost their nerve: {markers.word}"), *_thrown(rolls)]
    still = "" if markers is Markers.STEADY else f", still {markers.word}"
    return [f"{unit} kept their nerve{still}", *_thrown(rolls)]


def _morale(losses: Iterable[Losses]) -> Iterator[Line]:
    """Gives one line for all the units that tested, if any did."""
    line: list[Span] = []
    for lost in losses:
        if lost.tests:
            line += [" · ", *_tested(lost.unit, lost.tests)]
    if line:
        yield tuple(line[1:])


def _fallen(losses: Sequence[Losses]) -> str:
    wiped_out = [lost.unit for lost in losses if lost.wiped_out]
    if len(losses) == 1 and wiped_out:
        return f"{names_of(losses)}, the last of them"
    return names_of(losses) + "".join(f"; {unit} wiped out" for unit in wiped_out)


def _target(aimed_at: AimedAt | None, at: str) -> str:
    """Names what a bomb is thrown at, without the square of a door or window."""
    if aimed_at and aimed_at.building and not aimed_at.figure:
        return aimed_at.building
    return at


@brief.register
def _volley(event: events.Volley) -> Iterator[Line]:
    opening = "Free shot: " if event.free else ""
    rolls = _thrown(fired.roll for fired in event.shots)
    if event.losses:
        yield Strong(f"{opening}{event.firers} shot down {_fallen(event.losses)}"), *rolls
    else:
        yield Strong(f"{opening}{event.firers} missed {event.targets}"), *rolls
    yield from _morale(event.losses)


@brief.register
def _morale_called(event: events.MoraleCalled) -> Iterator[Line]:
    yield tuple(_tested(event.unit, [event.tested]))


@brief.register
def _bomb_lit(event: events.BombLit) -> Iterator[Line]:
    yield Strong(f"{event.thrower} lit a petrol bomb")


@brief.register
def _bomb_thrown(event: events.BombThrown) -> Iterator[Line]:
    if event.losses:
        outcome = f"killed {_fallen(event.losses)}"
    else:
        outcome = f"{'hit' if event.fired.roll.succeeded else 'missed'} {_target(event.aimed_at, event.at)}"
    yield Strong(f"The bomb {outcome}"), " ", dice(event.fired.roll)
    yield from _morale(event.losses)


@brief.register
def _fire_started(event: events.FireStarted) -> Iterator[Line]:
    alight = Strong(f"🔥 {event.building} caught fire")
    if event.leave_by and not event.game_ends_first:
        yield alight, f": everyone out by move {event.leave_by}"
    else:
        yield alight


@brief.register
def _smoke_warning(event: events.SmokeWarning) -> Iterator[Line]:
    stairs = f"; {respelt(event.start_down, event.named)} must start down now" if event.start_down else ""
    yield "⚠️ ", Strong(f"{event.inside} must leave {event.building} {when_to_leave(event)}"), stairs


@brief.register
def _overcome(event: events.Overcome) -> Iterator[Line]:
    yield Strong(f"Lost in the fire at {event.building}: {_fallen(event.losses)}")
    yield from _morale(event.losses)


@brief.register
def _ruled_killed(event: events.RuledKilled) -> Iterator[Line]:
    yield Strong(f"Killed by ruling: {_fallen(event.losses)}")
    yield from _morale(event.losses)


@brief.register
def _moved(event: events.Moved) -> Iterator[Line]:
    yield moved_headline(event), f" ({respelt(event.stayed, event.named)} could not)" if event.stayed else ""


@brief.register
def _rally_tested(event: events.RallyTested) -> Iterator[Line]:
    yield rally_headline(event), " ", dice(event.roll)


@brief.register
def _may_stay(event: events.MayStay) -> Iterator[Line]:
    yield f"{event.inside} may stay in {event.building}: the game ends first."
