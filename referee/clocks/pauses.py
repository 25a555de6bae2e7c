"""Stopping and starting the clocks: for a whole game, or for one player's holiday."""

from referee.clocks import deadlines, durations
from referee.draft import Draft
from referee.events import Away, Paused, Resumed
from referee.game.record import Pause
from rules.refusal import Refusal
from rules.text.names import fold

BY_REFEREE = "the referee paused it"


def pause(draft: Draft, why: str) -> None:
    game = draft.running_game
    if game.paused:
        raise Refusal(f"The game is paused already: {game.paused.why}.")
    game.paused = Pause(since=draft.now, why=why)
    draft.record(draft.kind or "clock", Paused(why=why, until_someone_acts=why != BY_REFEREE))


def resume(draft: Draft) -> None:
    game = draft.running_game
    if not game.paused:
        raise Refusal("The game is not paused.")
    if game.paused.why == BY_REFEREE:
        deadlines.shift(game, draft.now - game.paused.since)
    else:  # nobody was watching, and a turn may have had no time left
        game.deadlines = []
    game.nudges = [nudge for nudge in game.nudges if nudge.reminder and game.deadlines]
    game.paused, game.idle = None, 0
    draft.record(draft.kind or "clock", Resumed())


def wake(draft: Draft) -> None:
    """Before a player's order: a game that paused itself goes on, and one that its referee paused does not."""
    if paused := draft.game.paused:
        if paused.why == BY_REFEREE:
            raise Refusal(f"The game is paused. Its referee, {draft.game.referee.name}, can use /referee resume.")
        draft.kind = draft.kind or "order"
        resume(draft)


def go_away(typed: str, draft: Draft) -> None:
    game, person = draft.running_game, draft.call.by
    if not (seats := game.seats_of(person)):
        raise Refusal("You have no seat in this game, and so no clock to stop.")
    if not game.pace:
        raise Refusal("This game is untimed, so it will wait for you as it is.")
    until = draft.now + (0 if fold(typed) in ("back", "off") else durations.read(typed))
    for chair in map(game.chair, seats):
        deadlines.hold(game, chair, until, draft.now)
    draft.record("clock", Away(player=person, until=until if until > draft.now else None))


def after_downtime(downtime: int, draft: Draft) -> None:
    deadlines.give_back(draft.game, downtime, draft.now)
