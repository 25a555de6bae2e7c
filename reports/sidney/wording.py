"""Sidney Street's events in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from reports.card import Line, Note, Span, Strong
from reports.wording.dispatch import dice, tell, working
from rules.dice.rolls import Modifier
from rules.figure_names import Named, respelt, spelt
from rules.sidney import events
from rules.sidney.events import Answer, Fired, Losses, TableRule, Tested
from rules.sidney.firing import Cover, Shot, inches
from rules.sidney.morale import Markers, MoraleTest
from rules.sidney.questions import MoraleRuled, ShotRuled
from rules.sidney.state import FULL_SMOKE
from rules.sidney.turns import ESCAPES_TO_WIN
from rules.text.english import counted, listed, sentence

EFFECTS = {
    Markers.SUPPRESSED: "No advancing, −1 to shoot.",
    Markers.RETIRING: "Must move away, and fires only when fired on.",
    Markers.ROUTING: "Runs straight away, or surrenders if it cannot.",
}
COVERS = {
    Cover.NONE: "in the open",
    Cover.LIGHT: "in light cover",
    Cover.OBSCURED: "obscured",
    Cover.HARD: "in hard cover",
    Cover.HARD_OBSCURED: "in hard cover and obscured",
}
GAME_ENDS_FIRST = "The game ends before the fire drives anyone out."
_REMINDERS = {
    TableRule.ARC: "Check on the table: the arc of fire is 45° each side of a figure's facing.",
    TableRule.NEAREST_ENEMY: "Check on the table: police fire at the nearest enemy, within 45° of their facing.",
    TableRule.SUPPRESSED: "While suppressed, {who} may not end nearer their nearest enemy, except to leave a fire.",
    TableRule.RETIRING: "While retiring, {who} must move away from the enemy.",
    TableRule.ROUTING: "While routing, {who} must move straight away from the enemy.",
    TableRule.MUST_RETIRE: "Retiring, and did not move: {who}. Move them away from the enemy now, if they can go.",
}
_ANSWERS = {
    Answer.SET_OUT: "The figures are set out as the scenario suggests.",
    Answer.READY: "The {who} are ready.",
    Answer.STILL_RUNNING: "{who} kept running.",
    Answer.NO_FREE_SHOT: "The {who} pass up their free shots.",
    Answer.FELL_AT: "{who} fell at {building}.",
    Answer.FELL_IN_THE_OPEN: "{who} fell in the open, so nothing catches fire.",
    Answer.INSIDE: "Inside {building}: {who}.",
    Answer.NOT_INSIDE: "Not inside {building}: {who}.",
    Answer.ALL_INSIDE: "That is everyone inside {building}: {who}.",
}
WAYS = {"up": "upstairs", "down": "downstairs", "outside": "outside"}


def to_hit_working(shot: Shot, band: str, modifiers: Sequence[Modifier], needs: int, plural: bool = False) -> str:
    """Explains the roll that a shot needs: `Pistol at 8 in, long range: 5+. Hard cover −1, so 6.`"""
    weapon = f"{shot.weapon.noun}s" if plural else shot.weapon.noun
    unmodified = needs + sum(modifier.amount for modifier in modifiers)
    text = f"{sentence(weapon)} at {inches(shot.range)}, {band}: {unmodified}+."
    if not modifiers:
        return text
    faces = f"{needs}+" if needs < 6 else str(needs)
    if needs <= 1:
        faces = "it cannot miss"
    return f"{text} {sentence(working(modifiers))}, so {faces}."


def morale_working(test: MoraleTest, modifiers: Sequence[Modifier], needs: int) -> str:
    """Explains the roll that a morale test needs: `Morale, 2 of 6 left: under half strength −1, needs 3+`."""
    reasons = f"{working(modifiers)}, " if modifiers else ""
    return f"Morale, {test.left} of {test.of} left: {reasons}{_verdict(needs)}"


def _verdict(needs: int) -> str:
    if needs > 6:
        return "cannot pass"
    return f"needs {needs}+" if needs > 1 else "cannot fail"


def _working(fired: Fired | ShotRuled, plural: bool = False) -> str:
    return to_hit_working(fired.shot, fired.band, fired.roll.modifiers, fired.roll.needs or 0, plural)


def _shots(shots: Iterable[Fired], named: Sequence[Named]) -> Iterator[Line]:
    """Gives the working once for each run of like shots, and then their dice."""
    for _, run in groupby(shots, key=lambda fired: fired.shot):
        alike = list(run)
        who = spelt((fired.firer for fired in alike), named)
        yield f"{who}: {_working(alike[0], plural=len(alike) > 1)}"
        # Two to a line, so that a phone never breaks a roll from its outcome.
        for start in range(0, len(alike), 2):
            line: list[Span] = []
            for fired in alike[start : start + 2]:
                line += _outcome(fired, named)
            yield tuple(line)


def _outcome(fired: Fired, named: Sequence[Named]) -> tuple[Span, ...]:
    if not fired.roll.succeeded:
        return dice(fired.roll), " miss\u2003"
    hit = f"hit {spelt([fired.target], named)}" if fired.target else "hit"
    return dice(fired.roll), " ", Strong(hit), "\u2003"


def _state_of(markers: Markers) -> str:
    return f"{counted(markers, 'marker')}, {markers.word}"


def morale_test(tested: Tested) -> Iterator[Line]:
    """Gives a test's working, and then its die and what came of it."""
    roll = tested.roll
    yield morale_working(tested.test, roll.modifiers, roll.needs or 0)
    if roll.succeeded:
        yield dice(roll), " passes."
    else:
        yield dice(roll), " ", Strong("fails"), f": {_state_of(tested.markers)}. {EFFECTS[tested.markers]}"


def consequences(losses: Iterable[Losses]) -> str:
    """Gives the end of a headline: which units were wiped out or took markers, if any."""
    changes = []
    for lost in losses:
        if lost.wiped_out:
            changes.append(f"{lost.unit} wiped out")
        elif lost.markers_after != lost.markers_before:
            changes.append(f"{lost.unit} {lost.markers_after.word}")
    return f"; {listed(changes)}" if changes else ""


def fallen_in(losses: Iterable[Losses]) -> list[str]:
    return [who for lost in losses for who in lost.figures]


def names_of(losses: Iterable[Losses]) -> str:
    """Names the fallen with their units: `Constables 2a-b and Guards 4c`."""
    return listed(spelt(lost.figures, lost.named, lost.unit) for lost in losses)


def morale_tests(losses: Sequence[Losses]) -> Iterator[Line]:
    for lost in losses:
        if len(losses) > 1 and lost.tests:
            yield f"{lost.unit}:"
        for tested in lost.tests:
            yield from morale_test(tested)


@tell.register
def _volley(event: events.Volley) -> Iterator[Line]:
    fallen = fallen_in(event.losses)
    outcome = f"{counted(len(fallen), 'hit')} ({spelt(fallen, event.named)} fell)" if fallen else "no hits"
    opening = "Free shot: " if event.free else ""
    yield Strong(f"{opening}{event.firers} fired on {event.targets}: {outcome}{consequences(event.losses)}")
    yield from _shots(event.shots, event.named)
    if event.no_shot:
        yield f"No legal shot, so still to fire: {respelt(event.no_shot, event.named)}."
    yield from morale_tests(event.losses)


@tell.register
def _morale_called(event: events.MoraleCalled) -> Iterator[Line]:
    outcome = "passed" if event.tested.roll.succeeded else f"failed, now {event.tested.markers.word}"
    yield Strong(f"Morale test for {event.unit}: {outcome}")
    yield from morale_test(event.tested)


@tell.register
def _bomb_lit(event: events.BombLit) -> Iterator[Line]:
    yield Strong(f"{event.thrower} lit a petrol bomb, to throw at {event.at}")


@tell.register
def _bomb_thrown(event: events.BombThrown) -> Iterator[Line]:
    outcome = "it burst" if event.fired.roll.succeeded else "a miss"
    if fallen := fallen_in(event.losses):
        outcome += f" ({spelt(fallen, event.named)} fell)"
    yield Strong(f"{event.thrower} threw at {event.at}: {outcome}{consequences(event.losses)}")
    yield from _shots([event.fired], event.named)
    yield from morale_tests(event.losses)


@tell.register
def _bomb_dropped(event: events.BombDropped) -> Iterator[Line]:
    yield Strong(f"The bomb went off where {event.thrower} stood")


@tell.register
def _fire_started(event: events.FireStarted) -> Iterator[Line]:
    yield Strong(f"🔥 {event.building} is on fire: smoke 1 of {FULL_SMOKE}")
    if event.game_ends_first:
        deadline = GAME_ENDS_FIRST
    elif event.leave_by:
        deadline = f"After four more moves everyone must get out, so by move {event.leave_by}."
    else:
        deadline = "After four more moves everyone must get out."
    yield f"Those inside are obscured, and nobody may enter. {deadline}"


@tell.register
def _smoke_thickened(event: events.SmokeThickened) -> Iterator[Line]:
    yield f"🔥 {event.building}: smoke {event.smoke} of {FULL_SMOKE}."


def when_to_leave(warning: events.SmokeWarning) -> str:
    """Gives the deadline in moves, as the fire's first card does."""
    if warning.turns_left <= 1:
        return "in this move"
    if warning.leave_by:
        return f"by move {warning.leave_by}"
    moves_between = warning.turns_left - 2  # all but this one and the one to leave in
    return f"after {counted(moves_between, 'more move')}" if moves_between else "by the next move"


@tell.register
def _smoke_warning(event: events.SmokeWarning) -> Iterator[Line]:
    when = when_to_leave(event)
    yield "⚠️ ", Strong(f"{event.inside} must leave {event.building} {when}"), ", or be lost."
    if event.start_down:
        yield f"Must start down now: {respelt(event.start_down, event.named)}."


@tell.register
def _may_stay(event: events.MayStay) -> Iterator[Line]:
    yield f"{event.inside} may stay in {event.building}: the game ends before the fire drives anyone out."


@tell.register
def _overcome(event: events.Overcome) -> Iterator[Line]:
    yield Strong(f"Lost in the fire at {event.building}: {names_of(event.losses)}{consequences(event.losses)}")
    yield from morale_tests(event.losses)


def moved_headline(event: events.Moved) -> Strong:
    if not event.to:
        return Strong(f"{event.who} moved")
    return Strong(f"{event.who} moved {WAYS.get(event.to, f'to {event.to}')}")


@tell.register
def _moved(event: events.Moved) -> Iterator[Line]:
    cover = f", {COVERS[event.cover]}" if event.cover else ""
    yield moved_headline(event), f" (at most {event.inches} in){cover}."
    if event.stayed:
        yield f"Could not make that move: {respelt(event.stayed, event.named)}."


@tell.register
def _escaped(event: events.Escaped) -> Iterator[Line]:
    yield Strong(f"{event.who} escaped"), f": {event.in_all} away, of the {ESCAPES_TO_WIN} needed."


@tell.register
def _surrendered(event: events.Surrendered) -> Iterator[Line]:
    yield Strong(f"{event.who} surrendered"), ": captured, and out of the game."


@tell.register
def _fled(event: events.Fled) -> Iterator[Line]:
    yield Strong(f"{event.who} routed off the table"), ": a loss, not an escape."


@tell.register
def _arrived(event: events.Arrived) -> Iterator[Line]:
    yield Strong(f"Reinforcements: {event.unit}")


@tell.register
def _turn_ended(event: events.TurnEnded) -> Iterator[Line]:
    yield f"The {event.side.title()} ended their turn."


@tell.register
def _turn_began(event: events.TurnBegan) -> Iterator[Line]:
    yield Strong(f"Move {event.move} of {event.of}: {event.side.title()} to play")


@tell.register
def _reminder(event: events.Reminder) -> Iterator[Line]:
    text = _REMINDERS[event.rule].format(who=event.who)
    yield text if event.rule is TableRule.MUST_RETIRE else Note(text)


@tell.register
def _answered(event: events.Answered) -> Iterator[Line]:
    yield _ANSWERS[event.answer].format(who=event.who or "nobody", building=event.building)


@tell.register
def _shot_ruled(event: ShotRuled) -> Iterator[Line]:
    yield Strong(f"Sidney Street: a {event.roll.outcome}")
    yield _working(event)
    yield dice(event.roll), f" {event.roll.outcome}"


@tell.register
def _morale_ruled(event: MoraleRuled) -> Iterator[Line]:
    outcome = "passes" if event.roll.succeeded else "fails, and takes a marker"
    yield Strong(f"Sidney Street: the unit {outcome}")
    yield morale_working(event.test, event.roll.modifiers, event.roll.needs or 0)
    yield dice(event.roll), f" {event.roll.outcome}"


@tell.register
def _snipers_picked(event: events.SnipersPicked) -> Iterator[Line]:
    yield Strong(f"Picked as snipers: {respelt(event.who, event.named)}")


def rally_headline(event: events.RallyTested) -> Strong:
    outcome = "rallied: now" if event.roll.succeeded else "did not rally: still"
    return Strong(f"{event.unit} {outcome} {event.markers.word}")


@tell.register
def _rally_tested(event: events.RallyTested) -> Iterator[Line]:
    reasons = f"{working(event.roll.modifiers)}, " if event.roll.modifiers else ""
    yield rally_headline(event), "."
    yield f"Rally, a house rule: {reasons}{_verdict(event.roll.needs or 0)} ", dice(event.roll)
