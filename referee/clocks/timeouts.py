"""What happens when a reminder falls due, or time runs out."""

from referee.clocks import credit, deadlines, pauses, pings
from referee.clocks.record import Nudge, PauseReason
from referee.computer import seats as computers
from referee.draft import Draft
from referee.events import Reminded, SeatOffered, TimeRanOut
from referee.game.carrying_out import carry_out
from referee.game.record import Game
from referee.journal.entry import EntryKind
from rules.protocol import Decision
from rules.refusal import Refusal

MISSES_TO_OFFER = 3
MISSES_TO_PAUSE = 2


async def attend(draft: Draft) -> None:
    """Deals with one thing that is due. Refuses if a player got there first."""
    game = draft.running_game
    overdue = _first_overdue(game, draft.now)
    nudges = [nudge for nudge in game.clock.nudges if nudge.at <= draft.now]
    if computers.awaited(game):
        await computers.take_turn(draft)
    elif game.clock.paused or not (overdue or nudges):
        credit.keep(draft)
    elif overdue:
        await _time_out(draft, overdue)
    else:
        await _remind(draft, nudges)


def _first_overdue(game: Game, now: int) -> Decision | None:
    for decision in game.pending:
        deadline = game.clock.deadline(decision.seat, decision.key)
        if deadline and deadline.at <= now:
            return decision
    return None


async def _remind(draft: Draft, nudges: list[Nudge]) -> None:
    if sent := await pings.send(draft, nudges):
        reminded = Reminded(
            names=tuple(dict.fromkeys(draft.game.seat(nudge.seat).name for nudge in sent)),
            reminder=any(nudge.reminder for nudge in sent),
            awaited=any(nudge.key != deadlines.SEATED for nudge in sent),
        )
        draft.record(EntryKind.REMINDER, reminded)


async def _time_out(draft: Draft, decision: Decision) -> None:
    """Closes a decision whose time has run out, and counts the miss."""
    game = draft.game
    seat = game.seat(decision.seat)
    draft.record(EntryKind.DEADLINE, TimeRanOut(name=seat.name, stand_in=seat.stand_in))
    if seat.stand_in:
        await computers.play(draft, decision, "veteran")
    else:
        await carry_out(draft, [decision.lapse or decision.default.order], (seat.id,), alone=True)
    if decision.seconds or game.result:  # letting a standing order answer is no sign of absence
        return
    seat.misses += 1
    seat.missed_in_all += 1
    game.clock.idle += 1
    if seat.misses >= MISSES_TO_OFFER and not seat.offered and seat.player:
        seat.offered = True
        draft.events.append(SeatOffered(seat=seat.id, name=seat.name, player=seat.player, why="missed"))
    if _is_abandoned(game):
        pauses.pause(draft, PauseReason.ABANDONED)


def _is_abandoned(game: Game) -> bool:
    waited_on = [seat for seat in game.seats if seat.misses or (seat.player and seat.player.is_member)]
    return game.clock.idle >= MISSES_TO_PAUSE * len(waited_on)


def pause_unseen(reason: PauseReason, draft: Draft) -> None:
    """Pauses a game whose posts fail. The computer moves first, or nobody could give the order that resumes it."""
    game = draft.running_game
    if computers.awaited(game) and any(player.is_member for player in game.players):
        raise Refusal("The computer is to move.")
    pauses.pause(draft, reason)


def player_gone(user_id: str, draft: Draft) -> None:
    """Offers the seats of someone who has left the server."""
    for seat in draft.game.seats:
        if seat.player and seat.player.id == user_id and not seat.offered:
            seat.offered = True
            draft.record(EntryKind.SEAT, SeatOffered(seat=seat.id, name=seat.name, player=seat.player, why="left"))
    if not draft.events:
        raise Refusal("Their seat is on offer already.")
