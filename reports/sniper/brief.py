"""Sniper!'s events on the turn's card: a short line for each, with every roll and no working."""

from collections.abc import Iterator, Sequence

from reports.card import Line, Small, Span, Strong
from reports.sniper.wording import kit_rolled
from reports.wording.dispatch import brief, dice
from rules.dice.rolls import Roll
from rules.events import Event
from rules.sniper import events
from rules.sniper.harm import Harm
from rules.sniper.men import Condition
from rules.sniper.missions import DEED_WORDS
from rules.text.english import listed
from rules.text.names import runs

_VERBS = {
    Harm.NONE: "misses",
    Harm.STUNNED: "stuns",
    Harm.WOUNDED: "wounds",
    Harm.INCAPACITATED: "incapacitates",
    Harm.KILLED: "kills",
}
_QUIET_TURN = "No shots or blows. Moves and other orders are secret."
_SEALED = "A sealed roll has no number yet. Its key is shown when the game ends, so that anyone can check it."


def turn_lines(happened: Sequence[Event]) -> list[Line]:
    """Gives a card's lines, with what can be told only from several events together."""
    lines: list[Line] = []
    harms = set()
    previous = None
    for event in _panic_first(happened):
        if isinstance(event, events.ShotFired):
            harms.add((event.target, event.fired.harm.value))
        elif isinstance(event, events.BlowStruck):
            harms.add((event.target, event.struck.harm.value))
        elif isinstance(event, events.Harmed) and (event.who, event.condition.value) in harms:
            continue  # the attack's own line has said so
        elif isinstance(event, events.TurnBegan) and isinstance(previous, events.HandedIn):
            lines.append(_QUIET_TURN)
        lines += brief(event)
        previous = event
    if any(roll.throws[0].source == "sealed" for roll in map(_attack_roll, happened) if roll):
        lines.append(Small(_SEALED))
    return lines


def _attack_roll(event: Event) -> Roll | None:
    if isinstance(event, events.ShotFired):
        return event.fired.roll
    return event.struck.roll if isinstance(event, events.BlowStruck) else None


def _panic_first(happened: Sequence[Event]) -> list[Event]:
    """Puts each panic check before the mission that it was rolled for. The tabletop records it after."""
    ordered: list[Event] = []
    for event in happened:
        place = len(ordered)
        if isinstance(event, events.PanicChecked) and not event.called:
            place = _start_of_mission(ordered, event)
        ordered.insert(place, event)
    return ordered


def _start_of_mission(earlier: Sequence[Event], check: events.PanicChecked) -> int:
    number = check.rolls[0][1].throws[0].number
    for place, roll in enumerate(map(_attack_roll, earlier)):
        if roll and roll.throws[0].number > number:
            return place
    anyone_acted = any(roll.succeeded for _, roll in check.rolls)
    rolls_nothing = events.Moved | events.Watching | events.Ordered | events.DeedDone
    if anyone_acted and earlier and isinstance(earlier[-1], rolls_nothing):
        return len(earlier) - 1
    return len(earlier)


def _attack(by: str, target: str, harm: Harm) -> Span:
    """Gives an attack's outcome. Only one that hurts is bold, so that the eye can pass over the misses."""
    outcome = f"{by} {_VERBS[harm]} {target}"
    return outcome if harm is Harm.NONE else Strong(outcome)


@brief.register
def _shot_fired(event: events.ShotFired) -> Iterator[Line]:
    fired = event.fired
    when = " on the move" if event.opportunity else ""
    effect = (", effect ", dice(fired.effect)) if fired.effect else ()
    attack = _attack(event.named(event.firer), event.named(event.target), fired.harm)
    yield attack, f"{when} ", dice(fired.roll), *effect


@brief.register
def _blow_struck(event: events.BlowStruck) -> Iterator[Line]:
    yield (
        _attack(event.named(event.attacker), event.named(event.target), event.struck.harm),
        " hand-to-hand ",
        dice(event.struck.roll),
    )


@brief.register
def _harmed(event: events.Harmed) -> Iterator[Line]:
    # The attack's own line has told of a wound or a stun, but cannot know that a wound was a man's second.
    if event.condition in (Condition.INCAPACITATED, Condition.KILLED):
        yield Strong(f"{event.named(event.who)} is down"), f": {event.condition}"


@brief.register
def _panic_checked(event: events.PanicChecked) -> Iterator[Line]:
    panicked = [who for who, roll in event.rolls if not roll.succeeded]
    spans: list[Span] = ["No panic"]
    if len(panicked) == 1:
        spans = [Strong(f"{event.named(panicked[0])} panics"), " and loses his mission"]
    elif panicked:
        spans = [Strong(f"{runs(panicked)} panic"), " and lose their missions"]
    if panicked and len(event.rolls) == 1:
        yield *spans, " ", dice(event.rolls[0][1])
        return
    opening = ". Rolls:" if panicked else ":"
    for index, (who, roll) in enumerate(event.rolls):
        spans += [f"{',' if index else opening} {who} ", dice(roll)]
    yield tuple(spans)


@brief.register
def _kit_rolled(event: events.KitRolled) -> Iterator[Line]:
    yield Strong(kit_rolled(event)), " ", dice(event.blades), ", ", dice(event.tools)


@brief.register
def _ordered(event: events.Ordered) -> Iterator[Line]:
    yield f"{event.named(event.who)}: {DEED_WORDS[event.deed]}"


@brief.register
def _watching(event: events.Watching) -> Iterator[Line]:
    yield f"Watching: {event.named(event.who)}"


@brief.register
def _squad_broken(event: events.SquadBroken) -> Iterator[Line]:
    yield Strong(f"Squad broken: {event.squad}"), ". Half are down, so the rest panic more easily."


@brief.register
def _halted(event: events.Halted) -> Iterator[Line]:
    yield f"{event.named(event.who)} halts at {event.at}, short of {event.goal}"


@brief.register
def _plotted(event: events.Plotted) -> Iterator[Line]:
    """Tells nothing, since the panel lists the plot itself."""
    yield from ()


@brief.register
def _set_down(event: events.SetDown) -> Iterator[Line]:
    yield listed(f"{event.named(who)} at {place}" for who, place, _ in event.men)


@brief.register
def _squad_mended(event: events.SquadMended) -> Iterator[Line]:
    yield Strong(f"No longer broken: {event.squad}")
