"""Deadlines, and the ping and the one reminder that go with each decision."""

from referee.clocks.durations import HOUR
from referee.clocks.record import Clock, Deadline, Nudge
from referee.game.record import Game, Seat, Stage
from rules.protocol import Decision

CONSENT = "consent"
"""The key of a ping that asks for consent, which is no decision of the game's."""

SEATED = "seated"
"""The key of a ping that tells a player of a seat that was given to them."""

AT_ONCE = 1
"""A time long past. A computer's turn is stored as due then, like any deadline, so that a crash cannot lose it."""

_REMIND_AFTER = 3 / 4


def wind(game: Game, now: int) -> None:
    """Gives each new decision its deadline, and forgets all about those now closed."""
    _forget_closed(game)
    for seat in game.seats:
        if seat.away_until <= now:
            seat.away_until = 0
    for decision in game.pending:
        if not game.clock.deadline(decision.seat, decision.key) and not game.seat(decision.seat).computer:
            _start_timing(game, decision, now)


def _forget_closed(game: Game) -> None:
    clock = game.clock
    open_keys = {(decision.seat, decision.key) for decision in game.pending}
    clock.deadlines = [deadline for deadline in clock.deadlines if (deadline.seat, deadline.key) in open_keys]
    if game.proposal and game.pending:
        for person in game.proposal.needs:
            open_keys.update((seat_id, CONSENT) for seat_id in game.seats_of(person))
    if game.stage is not Stage.OVER:
        open_keys.update((seat.id, SEATED) for seat in game.seats if seat.player)
    clock.nudges = [nudge for nudge in clock.nudges if (nudge.seat, nudge.key) in open_keys]


def _time_allowed(clock: Clock, decision: Decision) -> int | None:
    """Gives a decision's seconds. A question that holds up someone else's turn gets only a part of a turn's."""
    if decision.seconds and clock.pace:
        return min(clock.pace, max(decision.seconds, clock.pace // 4))
    return decision.seconds or clock.pace


def _start_timing(game: Game, decision: Decision, now: int) -> None:
    clock, seat, key = game.clock, decision.seat, decision.key
    length = _time_allowed(clock, decision)
    if not length:
        return
    start = clock.paused.since if clock.paused else now
    is_question = bool(decision.seconds)
    if not is_question:
        start = max(start, game.seat(seat).away_until)
        clock.nudges.append(Nudge(seat=seat, key=key, at=start + int(length * _REMIND_AFTER), reminder=True))
    clock.deadlines.append(Deadline(seat=seat, key=key, at=start + length, length=length, question=is_question))


def set_pace(game: Game, seconds: int | None, now: int) -> None:
    """Changes the time for a turn, and starts every open one afresh."""
    clock = game.clock
    clock.pace = seconds
    clock.deadlines = []
    clock.nudges = [nudge for nudge in clock.nudges if not nudge.reminder]
    wind(game, now)


def time_left(game: Game, now: int) -> dict[str, int]:
    """Gives the seconds left on each seat's turn, not counting a holiday."""
    if game.clock.paused:
        now = game.clock.paused.since
    turns = [deadline for deadline in game.clock.deadlines if not deadline.question]
    return {turn.seat: turn.at - max(now, game.seat(turn.seat).away_until) for turn in turns}


def reopen(game: Game, left: dict[str, int], now: int) -> None:
    """Gives each turn that an undo has reopened the time that it had left, and no second reminder."""
    clock = game.clock
    running = time_left(game, now)
    wind(game, now)
    for seat_id, fresh in time_left(game, now).items():
        if seat_id in left and seat_id not in running:
            shift(clock, min(0, left[seat_id] - fresh), seat_id)
            clock.nudges = [nudge for nudge in clock.nudges if nudge.seat != seat_id or nudge.at > now]


def shift(clock: Clock, seconds: int, seat_id: str | None = None) -> None:
    """Moves the deadlines and reminders of one seat, or with None of all."""
    timers: list[Deadline | Nudge] = [*clock.deadlines, *(nudge for nudge in clock.nudges if nudge.reminder)]
    for timer in timers:
        if seat_id in (None, timer.seat):
            timer.at += seconds


def hold(game: Game, seat: Seat, until: int, now: int) -> None:
    """Sets when a seat's holiday ends."""
    clock = game.clock
    if not any(deadline.question for deadline in clock.deadlines if deadline.seat == seat.id):
        shift(clock, until - max(now, seat.away_until), seat.id)
    clock.nudges = [nudge for nudge in clock.nudges if nudge.seat != seat.id or nudge.reminder]
    seat.away_until = until


def put_off(clock: Clock, nudge: Nudge, until: int) -> None:
    """Delays a ping for quiet hours. In a slow game the turn then lasts until its player could have woken to it."""
    clock.nudges = [other for other in clock.nudges if other is not nudge]
    deadline = clock.deadline(nudge.seat, nudge.key)
    if deadline and deadline.length >= HOUR:
        grace = deadline.length // (8 if nudge.reminder else 2)
        shift(clock, max(0, until + grace - deadline.at), nudge.seat)
    clock.nudges.append(Nudge(seat=nudge.seat, key=nudge.key, at=until, reminder=nudge.reminder))


def next_due(game: Game) -> int | None:
    """Gives when the game next needs attention that no player will ask for."""
    if game.clock.paused or game.lesson_is_over:
        return None
    if any(game.seat(decision.seat).computer for decision in game.pending):
        return AT_ONCE
    timers: list[Deadline | Nudge] = [*game.clock.deadlines, *game.clock.nudges]
    return min((timer.at for timer in timers), default=None)
