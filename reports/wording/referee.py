"""The referee's own events in words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from referee import events
from referee.clocks.durations import spoken
from referee.clocks.record import PauseReason
from referee.game.acts import (
    Act,
    Appointment,
    Concession,
    Correction,
    Joining,
    NewPace,
    Reopening,
    Restatement,
    Rewind,
    RuledOrder,
    TypeDice,
)
from referee.journal.dice import TypedFace
from referee.journal.entry import EntryKind
from reports.card import Code, Line, Moment, Small, Span, Strong, marked, paragraphs
from reports.wording.dispatch import brief, headlines, tell
from reports.wording.orders import in_words
from reports.wording.rulings import stated_in_words
from rules.events import Event
from rules.registry import LESSONS, TITLES
from rules.text.english import counted, listed, sentence
from rules.text.orders import parse_line
from rules.text.spans import Command

_MOST_DESCRIBED = 8
_DEEDS = {
    "fire": "shooting",
    "melee": "hand-to-hand attack",
    "morale": "morale test",
    "interrupt": "shot out of turn",
    "move": "move",
    "table": "map",
    "camp": "order to watch",
    "do": "special action",
    "give": "handing out of kit",
    "set": "correction",
    "done": "end of turn",
    "concede": "concession",
    "mark": "marker",
    "unmark": "lifting of a marker",
    "rule": "ruling",
}

PAUSES = {
    PauseReason.REFEREE: "the referee paused it",
    PauseReason.CAMPAIGN: "its campaign is paused",
    PauseReason.ABANDONED: "nobody is playing",
    PauseReason.CHANNEL_DELETED: "its channel was deleted",
    PauseReason.CANNOT_VIEW: "I lost the View Channel permission here",
    PauseReason.CANNOT_SEND: "I lost the permission to send messages here",
    PauseReason.THREAD_ARCHIVED: "this thread was archived, and I could not reopen it",
    PauseReason.THREAD_LOCKED: "this thread was locked",
    PauseReason.POSTS_REFUSED: "Discord will not let me post here",
    PauseReason.REMOVED: "I was removed from this server",
}


@tell.register
def _game_opened(event: events.GameOpened) -> Iterator[Line]:
    yield Strong(f"{TITLES[event.game]}, on the {event.mode}")
    yield f"{event.scenario}. Referee: ", event.referee


@tell.register
def _trail_opened(event: events.TrailOpened) -> Iterator[Line]:
    yield Small("The dice are fixed in advance by two keys. Their SHA-256:")
    yield Small(event.commitment)
    yield Small(event.sealed_commitment)


@tell.register
def _seat_taken(event: events.SeatTaken) -> Iterator[Line]:
    yield Strong(event.name), ": played by ", event.player, "."


@tell.register
def _seat_left(event: events.SeatLeft) -> Iterator[Line]:
    yield event.player, " leaves. ", Strong(event.name), " is free: ", Command("game join"), " takes the seat."


@tell.register
def _game_started(event: events.GameStarted) -> Iterator[Line]:
    yield Strong(f"{event.title} begins")


@tell.register
def _game_ended(event: events.GameEnded) -> Iterator[Line]:
    yield Strong("The game is ended"), " by ", event.by, ", with no winner."


@tell.register
def _battle_judged(event: events.BattleJudged) -> Iterator[Line]:
    outcome = f"victory for {listed(event.names)}" if event.names else "a draw"
    yield (
        Strong(f"🏁 The campaign {'now ' if event.corrects else ''}counts this as {outcome}"),
        f" ({event.result.way})",
    )


@tell.register
def _seal_broken(event: events.SealBroken) -> Iterator[Line]:
    yield f"The key to {counted(event.sealed_rolls, 'sealed roll')}: ", Code(event.sealed_key)


@tell.register
def _conceded(event: events.Conceded) -> Iterator[Line]:
    yield Strong(f"Conceded: {event.name}")


def typed_faces(faces: Sequence[TypedFace]) -> Code:
    all_d6s = all(typed.sides == 6 for typed in faces)
    parts = []
    for (purpose, sides), run in groupby(faces, lambda typed: (typed.purpose, typed.sides)):
        if purpose:
            parts.append(purpose)
        if not all_d6s:
            parts.append(f"d{sides}")
        parts.append(f"[{' '.join(str(typed.face) for typed in run)}]")
    return Code(" ".join(parts))


@tell.register
def _dice_typed(event: events.DiceTyped) -> Iterator[Line]:
    yield Strong("Typed dice"), " from the referee, ", event.by, ": ", typed_faces(event.faces)
    kinds = listed(dict.fromkeys(f"d{typed.sides}s" for typed in event.faces))
    yield f"The next command that rolls will use them, for its {kinds}."


@tell.register
def _typed_dice_dropped(event: events.TypedDiceDropped) -> Iterator[Line]:
    yield Small(f"Typed faces not used, and dropped: {' '.join(map(str, event.faces))}.")


@tell.register
def _referee_acted(event: events.RefereeActed) -> Iterator[Line]:
    yield Small("By the referee, ", event.by, f", for {listed(event.names)}" if event.names else "")


@tell.register
def _time_ran_out(event: events.TimeRanOut) -> Iterator[Line]:
    yield (
        "⏳ ",
        Strong(f"Time ran out for {event.name}"),
        f", so {'the veteran stood in' if event.stand_in else 'I played the default'}.",
    )


@tell.register
def _referee_looked(event: events.RefereeLooked) -> Iterator[Line]:
    yield "The referee, ", event.by, ", can now see every seat's secrets, and so can take no seat."


@tell.register
def _reminded(event: events.Reminded) -> Iterator[Line]:
    if event.reminder:
        heading = "A reminder, and the only one"
    elif event.awaited:
        heading = "Your turn"
    else:
        heading = "Your seat"
    yield Strong(f"{heading}: {listed(event.names)}")


@tell.register
def _seat_offered(event: events.SeatOffered) -> Iterator[Line]:
    why = {"missed": "keeps missing turns", "left": "has left the server"}.get(event.why, "is gone")
    yield event.player, f" {why}, so ", Strong(f"{event.name} is open to a substitute"), "."


@tell.register
def _paused(event: events.Paused) -> Iterator[Line]:
    yield (
        "⏸ ",
        Strong("The game is paused"),
        f": {PAUSES[event.reason]}. The clocks are stopped, and I will ping nobody.",
    )
    if event.reason is PauseReason.REFEREE:
        yield "To go on: ", Command("referee resume")
    elif not event.reason.is_ordered:
        yield "Any player's next order resumes it."


@tell.register
def _resumed(event: events.Resumed) -> Iterator[Line]:
    yield Strong("The game resumes")


@tell.register
def _away(event: events.Away) -> Iterator[Line]:
    if event.until:
        how_long = f" for {spoken(event.seconds)}" if event.seconds else ""
        yield event.player, " is ", Strong("away"), f"{how_long}. Their clock starts again ", Moment(event.until), "."
    else:
        yield event.player, " is back."


def pace_text(seconds: int | None) -> str:
    return f"{spoken(seconds)} a turn" if seconds else "untimed"


@tell.register
def _pace_set(event: events.PaceSet) -> Iterator[Line]:
    yield f"⏳ The clock: {pace_text(event.seconds)}."


def _entries(first: int, last: int) -> str:
    return f"entry {first}" if first == last else f"entries {first} to {last}"


@tell.register
def _undone(event: events.Undone) -> Iterator[Line]:
    yield "↩ ", Strong(f"Taken back: {_in_short(event.takes_back)}")
    yield from _taken_back(event.takes_back)
    if event.fresh_dice:
        yield "Any rolls stay on record, marked void, and new dice will be drawn."
    yield Small(f"In the log: {_entries(event.entries[0], event.entries[-1])}.")


def _orders(lines: Sequence[str], names: Mapping[str, str]) -> str:
    """Spells some order lines, telling as one a run that differs only in who is ordered."""
    orders = [order for line in lines for order in parse_line(line)]
    told = []
    for _, run in groupby(orders, lambda order: (order.verb, {**order.options, "who": ""})):
        first, *others = run
        who = ", ".join(filter(None, (order.get("who") for order in (first, *others))))
        told.append(in_words(first.but(options={**first.options, "who": who}), names, None))
    return "; ".join(told)


@brief.register
def _taken_from_plot(event: events.PlotRestored) -> Iterator[Line]:
    """Leaves out the plot, which the panel lists."""
    yield "↩ ", Strong("Taken back from your plot"), f" · {_orders(event.changes, event.names)}"


@tell.register
def _plot_restored(event: events.PlotRestored) -> Iterator[Line]:
    yield from _taken_from_plot(event)
    yield f"Your plot is now · {_orders(event.lines, event.names)}" if event.lines else "Your plot is now empty."


def _in_short(entries: Sequence[events.TakenBack]) -> str:
    if not entries:  # as in a released record
        return "the latest play"
    return f"{_deeds(entries[0])}, and all since" if entries[1:] else _deeds(entries[0])


def _taken_back(entries: Sequence[events.TakenBack]) -> Iterator[Line]:
    """Says what each of several entries did. Of a long run it gives the first few and the last."""
    if len(entries) == 1:
        return
    shown = entries if len(entries) <= _MOST_DESCRIBED else entries[: _MOST_DESCRIBED - 1]
    for entry in shown:
        yield f"• {sentence(_deeds(entry))}"
    if len(shown) < len(entries):
        yield f"• and {len(entries) - len(shown)} more, down to:"
        yield f"• {sentence(_deeds(entries[-1]))}"


def _deeds(entry: events.TakenBack) -> str:
    who = listed(entry.names) or "the referee"
    if entry.kind is EntryKind.COMPUTER:
        what = f"the computer's turn for {who}"
    elif entry.kind is EntryKind.DEADLINE:
        what = f"what was played for {who} when time ran out"
    elif entry.shown and (lines := headlines([Event.load(entry.shown)])):
        what = f"“{lines[0].rstrip('.')}”"
    else:
        deeds = _DEEDS | {"done": f"“{entry.closer}”"} if entry.closer else _DEEDS
        whose = f"{who}'" if who.endswith("s") else f"{who}'s"
        what = f"{whose} {listed(deeds.get(verb, f'order to {verb}') for verb in entry.verbs) or 'action'}"
    if entry.ended_round:
        what += f", with all that closed round {entry.ended_round}"
    return what


def _asked(act: Act, takes_back: Sequence[events.TakenBack] = ()) -> tuple[Span, ...]:
    match act:
        case Rewind():
            return (f"take back {_in_short(takes_back)}",)
        case TypeDice():
            return "use real dice for the next roll: ", typed_faces(act.faces)
        case Appointment():
            return "make ", act.referee, " the referee"
        case Joining():
            return (f"join {act.name}, with {listed(act.names)}",)
        case Concession():
            return (f"concede for {act.name}",)
        case Reopening():
            return ("take back the end of the game. Anyone may have read its secrets since",)
        case Restatement():
            return (f"correct entry {act.n} to {stated_in_words(act.stated)}, which changes its result",)
        case Correction(order=order) | RuledOrder(order=order) if order.verb != "set":
            return "give this order as referee: ", Code(str(order))
        case Correction(order=order) | RuledOrder(order=order):
            return (f"set the {order.get('field')} of {order.get('who')} to {order.get('value')}",)
        case NewPace():
            return (f"change the clock to {pace_text(act.seconds)}",)
    return f"hand {act.name} to ", act.to


@tell.register
def _consent_asked(event: events.ConsentAsked) -> Iterator[Line]:
    yield Strong(f"{event.by.name} asks"), " to ", *_asked(event.act, event.takes_back), "."
    yield from _taken_back(event.takes_back)
    yield f"That needs the consent of {listed(person.name for person in event.needs)}. It lapses if play moves on."


@tell.register
def _consent_given(event: events.ConsentGiven) -> Iterator[Line]:
    waiting = f" Still to answer: {listed(p.name for p in event.still_needs)}." if event.still_needs else ""
    yield event.by, f" agrees.{waiting}" if event.agrees else " says no, so the game stands."


@tell.register
def _not_done(event: events.NotDone) -> Iterator[Line]:
    yield "But the rules do not allow me to ", *_asked(event.act), ", so the game stands."


@tell.register
def _referee_replaced(event: events.RefereeReplaced) -> Iterator[Line]:
    yield Strong(f"{event.referee.name} is now the referee"), ", appointed by ", event.by, "."


@tell.register
def _person_removed(event: events.PersonRemoved) -> Iterator[Line]:
    yield Strong(f"Someone was removed from record {event.record}"), ", at their own request."
    yield Small(
        f"That changed {counted(event.entries, 'entry', 'entries')}, and no roll or result. ",
        Command("audit verify", f"game:{event.record}"),
        " says which.",
    )


@tell.register
def _organiser_replaced(event: events.OrganiserReplaced) -> Iterator[Line]:
    yield Strong(f"{event.organiser.name} is now the organiser")


@tell.register
def _noted(event: events.Noted) -> Iterator[Line]:
    yield from paragraphs(Strong("Referee's note"), " from ", event.by, ": ", text=event.text)


@tell.register
def _stand_in_set(event: events.StandInSet) -> Iterator[Line]:
    yield (
        "When ",
        event.player,
        f" misses a turn, {'the veteran will play it' if event.wanted else 'I will play the default'}.",
    )


@tell.register
def _computer_gave_up(event: events.ComputerGaveUp) -> Iterator[Line]:
    yield f"This position is too big for the computer to think through, so I played the default for {event.name}."


@tell.register
def _lesson_learnt(event: events.LessonLearnt) -> Iterator[Line]:
    yield ""
    yield "🎓 ", *marked(LESSONS[event.game].moral)


@tell.register
def _played_on(event: events.PlayedOn) -> Iterator[Line]:
    yield Strong("The lesson is over"), ", and your opponent now plays to win."
