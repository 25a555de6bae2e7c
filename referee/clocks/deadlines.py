"""Deadlines, and the ping and the one reminder that go with each decision."""

from referee.clocks.durations import HOUR
from referee.game.record import Chair, Deadline, Game, Nudge, Stage
from rules.protocol import Decision

CONSENT = "consent"
"""The key of a ping that asks for consent, which is no decision of the game's."""

SEATED = "seated"
"""The key of a ping that tells a player of a seat that was given to them."""

_REMIND_AFTER = 3 / 4


def _allowed(game: Game, decision: Decision) -> int | None:
    """A question that holds up someone else's turn gets only a part of a turn's time."""
    if decision.seconds and game.pace:
        return min(game.pace, max(decision.seconds, game.pace // 4))
    return decision.seconds or game.pace


def wind(game: Game, now: int) -> None:
    """Gives each new decision its deadline, and forgets all about those now closed."""
    pending = {(decision.seat, decision.key): decision for decision in game.pending}
    game.deadlines = [deadline for deadline in game.deadlines if (deadline.seat, deadline.key) in pending]
    asked = [seat for person in game.proposal.needs for seat in game.seats_of(person)] if game.proposal else []
    awaited = {*pending, *((seat, CONSENT) for seat in asked if pending)}
    awaited |= {(chair.id, SEATED) for chair in game.chairs if chair.player and game.stage is not Stage.OVER}
    game.nudges = [nudge for nudge in game.nudges if (nudge.seat, nudge.key) in awaited]
    for chair in game.chairs:
        chair.away_until = chair.away_until if chair.away_until > now else 0
    for (seat, key), decision in pending.items():
        if (length := _allowed(game, decision)) and not (game.deadline(seat, key) or game.chair(seat).computer):
            start = game.paused.since if game.paused else now
            if not decision.seconds:
                start = max(start, game.chair(seat).away_until)
                game.nudges.append(Nudge(seat=seat, key=key, at=start + int(length * _REMIND_AFTER), reminder=True))
            question = bool(decision.seconds)
            game.deadlines.append(Deadline(seat=seat, key=key, at=start + length, length=length, question=question))


def time_left(game: Game, now: int) -> dict[str, int]:
    """On each seat's turn, not counting a holiday."""
    now = game.paused.since if game.paused else now
    return {d.seat: d.at - max(now, game.chair(d.seat).away_until) for d in game.deadlines if not d.question}


def reopen(game: Game, left: dict[str, int], now: int) -> None:
    """A turn that is reopened gets the time that it had left, and no second reminder."""
    running = time_left(game, now)
    wind(game, now)
    for seat, fresh in time_left(game, now).items():
        if seat in left and seat not in running:
            shift(game, min(0, left[seat] - fresh), seat)
            game.nudges = [nudge for nudge in game.nudges if nudge.seat != seat or nudge.at > now]


def shift(game: Game, seconds: int, seat: str | None = None) -> None:
    timers: list[Deadline | Nudge] = [*game.deadlines, *(nudge for nudge in game.nudges if nudge.reminder)]
    for timed in timers:
        if seat in (None, timed.seat):
            timed.at += seconds


def hold(game: Game, chair: Chair, until: int, now: int) -> None:
    """Sets when a seat's holiday ends."""
    if not any(deadline.question for deadline in game.deadlines if deadline.seat == chair.id):
        shift(game, until - max(now, chair.away_until), chair.id)
    game.nudges = [nudge for nudge in game.nudges if nudge.seat != chair.id or nudge.reminder]
    chair.away_until = until


def give_back(game: Game, downtime: int, now: int) -> None:
    """The downtime is known only roughly, so nobody ends up with more than a full allowance."""
    for deadline in list(game.deadlines):
        full = max(now, game.chair(deadline.seat).away_until) + deadline.length
        shift(game, max(0, min(downtime, full - deadline.at)), deadline.seat)


def put_off(game: Game, nudge: Nudge, until: int) -> None:
    """For quiet hours. In a slow game the turn does not run out before its player could have woken to it."""
    game.nudges = [other for other in game.nudges if other is not nudge]
    deadline = game.deadline(nudge.seat, nudge.key)
    if deadline and deadline.length >= HOUR:
        grace = deadline.length // (8 if nudge.reminder else 2)
        shift(game, max(0, until + grace - deadline.at), nudge.seat)
    game.nudges.append(Nudge(seat=nudge.seat, key=nudge.key, at=until, reminder=nudge.reminder))


def next_due(game: Game) -> int | None:
    times = [deadline.at for deadline in game.deadlines] + [nudge.at for nudge in game.nudges]
    if any(chair.computer for chair in game.chairs) and any(game.chair(d.seat).computer for d in game.pending):
        times.append(1)  # at once, and stored like any deadline, so that a crash cannot lose the computer's turn
    return None if game.paused else min(times, default=None)
