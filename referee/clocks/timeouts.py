"""What happens when a reminder falls due, or time runs out."""

from referee.clocks import deadlines, pauses, pings
from referee.computer import seats as computers
from referee.draft import Draft
from referee.events import Reminded, SeatOffered, TimeRanOut
from referee.game import orders as turns
from referee.game.record import Game
from rules.protocol import Decision
from rules.refusal import Refusal

MISSES_TO_OFFER = 3
MISSES_TO_PAUSE = 2


async def attend(draft: Draft) -> None:
    """Deals with one thing that is due. Refuses if a player got there first."""
    game = draft.running_game
    if computers.awaited(game):
        await computers.take_turn(draft)
        return
    overdue = [d for d in game.pending if (deadline := game.deadline(d.seat, d.key)) and deadline.at <= draft.now]
    nudges = [nudge for nudge in game.nudges if nudge.at <= draft.now]
    if game.paused or not (overdue or nudges):
        raise Refusal("Nothing is due.")
    if overdue:
        await _lapse(draft, overdue[0])
    elif sent := await pings.send(draft, nudges):
        names = tuple(dict.fromkeys(game.chair(nudge.seat).name for nudge in sent))
        reminder, awaited = any(nudge.reminder for nudge in sent), any(nudge.key != deadlines.SEATED for nudge in sent)
        draft.record("reminder", Reminded(names=names, reminder=reminder, awaited=awaited))


async def _lapse(draft: Draft, decision: Decision) -> None:
    game = draft.game
    chair = game.chair(decision.seat)
    draft.record("deadline", TimeRanOut(name=chair.name, stand_in=chair.stand_in))
    if chair.stand_in:
        await computers.play(draft, decision, "veteran")
    else:
        turns.carry_out(draft, [decision.lapse or decision.default.order], (chair.id,), alone=True)
    if decision.seconds or game.state.result:  # letting a standing order answer is no sign of absence
        return
    chair.misses, chair.missed_in_all, game.idle = chair.misses + 1, chair.missed_in_all + 1, game.idle + 1
    if chair.misses >= MISSES_TO_OFFER and not chair.offered and chair.player:
        chair.offered = True
        draft.events.append(SeatOffered(seat=chair.id, name=chair.name, player=chair.player, why="missed"))
    if _abandoned(game):
        pauses.pause(draft, "nobody is playing")


def _abandoned(game: Game) -> bool:
    people = [chair for chair in game.chairs if chair.misses or (chair.player and chair.player.id.isdecimal())]
    return game.idle >= MISSES_TO_PAUSE * len(people)


def player_gone(user_id: str, draft: Draft) -> None:
    chairs = [chair for chair in draft.game.chairs if chair.player and chair.player.id == user_id and not chair.offered]
    if not chairs:
        raise Refusal("Their seat is on offer already.")
    for chair in chairs:
        assert chair.player
        chair.offered = True
        draft.record("seat", SeatOffered(seat=chair.id, name=chair.name, player=chair.player, why="left"))
