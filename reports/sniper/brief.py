"""Sniper!'s events on the turn's card: a short line for each, with every roll and no working."""

from collections.abc import Iterator

from reports.card import Line, Span, Strong
from reports.sniper.wording import kit_rolled
from reports.wording.dispatch import brief, dice
from rules.sniper import events
from rules.sniper.men import Condition
from rules.sniper.missions import DEED_WORDS
from rules.sniper.tables import Harm
from rules.text.english import listed

_VERBS = {
    Harm.NONE: "misses",
    Harm.STUNNED: "stuns",
    Harm.WOUNDED: "wounds",
    Harm.INCAPACITATED: "incapacitates",
    Harm.KILLED: "kills",
}


def _attack(by: str, target: str, harm: Harm) -> Span:
    """Gives an attack's outcome. Only one that hurts is bold, so that the eye can pass over the misses."""
    outcome = f"{by} {_VERBS[harm]} {target}"
    return outcome if harm is Harm.NONE else Strong(outcome)


@brief.register
def _shot_fired(event: events.ShotFired) -> Iterator[Line]:
    fired = event.fired
    when = " on the move" if event.opportunity else ""
    effect = (", ", dice(fired.effect)) if fired.effect else ()
    yield _attack(event.firer, event.target, fired.harm), f"{when} ", dice(fired.roll), *effect


@brief.register
def _blow_struck(event: events.BlowStruck) -> Iterator[Line]:
    yield _attack(event.attacker, event.target, event.struck.harm), " hand-to-hand ", dice(event.struck.roll)


@brief.register
def _harmed(event: events.Harmed) -> Iterator[Line]:
    # The attack's own line has told of a wound or a stun, but cannot know that a wound was a man's second.
    if event.condition in (Condition.INCAPACITATED, Condition.KILLED):
        yield Strong(f"{event.who} is down"), f": {event.condition}"


@brief.register
def _panic_checked(event: events.PanicChecked) -> Iterator[Line]:
    panicked = [who for who, roll in event.rolls if not roll.succeeded]
    verb = "panics" if len(panicked) == 1 else "panic"
    spans: list[Span] = [Strong(f"{listed(panicked)} {verb}") if panicked else "No panic"]
    for index, (who, roll) in enumerate(event.rolls):
        spans += [f"{',' if index else ':'} {who} ", dice(roll)]
    yield tuple(spans)


@brief.register
def _kit_rolled(event: events.KitRolled) -> Iterator[Line]:
    yield Strong(kit_rolled(event)), " ", dice(event.blades), ", ", dice(event.tools)


@brief.register
def _ordered(event: events.Ordered) -> Iterator[Line]:
    yield f"{event.who}: {DEED_WORDS[event.deed]}"


@brief.register
def _watching(event: events.Watching) -> Iterator[Line]:
    yield f"Watching: {event.who}"


@brief.register
def _squad_broken(event: events.SquadBroken) -> Iterator[Line]:
    yield Strong(f"Squad broken: {event.squad}")


@brief.register
def _halted(event: events.Halted) -> Iterator[Line]:
    yield f"{event.who} halts at {event.at}, short of {event.goal}"


@brief.register
def _plotted(event: events.Plotted) -> Iterator[Line]:
    """Tells nothing, since the panel lists the plot itself."""
    yield from ()
