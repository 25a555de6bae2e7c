"""Stopping and starting the clocks: for a whole game, or for one player's holiday."""

from referee.clocks import deadlines, durations
from referee.clocks.record import Pause, PauseReason
from referee.draft import Draft
from referee.events import Away, Paused, Resumed
from referee.game.record import Game
from referee.journal.entry import EntryKind
from rules.refusal import Refusal
from rules.text.spans import Command


def pause(draft: Draft, reason: PauseReason) -> None:
    clock = draft.running_game.clock
    if clock.paused:
        raise Refusal("The game is paused already. ", Command("game status"), " says why.")
    clock.paused = Pause(since=draft.now, reason=reason)
    draft.record(draft.kind or EntryKind.CLOCK, Paused(reason=reason))


def resume(draft: Draft) -> None:
    clock = draft.running_game.clock
    if not clock.paused:
        raise Refusal("The game is not paused.")
    if clock.paused.reason.is_ordered:
        deadlines.shift(clock, draft.now - clock.paused.since)
        clock.nudges = [nudge for nudge in clock.nudges if nudge.reminder]
    else:  # nobody was watching, and a turn may have had no time left
        clock.deadlines = []
        clock.nudges = []
    clock.paused = None
    clock.idle = 0
    draft.record(draft.kind or EntryKind.CLOCK, Resumed())


def wake(draft: Draft) -> None:
    """Resumes a game that paused itself, before a player's order. Refuses the order if the referee paused it."""
    game = draft.game
    if game.clock.paused is None:
        return
    if game.clock.paused.reason is PauseReason.REFEREE:
        raise Refusal(f"The game is paused. Its referee, {game.referee.name}, can use ", Command("referee resume"), ".")
    check_campaign_is_running(game)
    draft.kind = draft.kind or EntryKind.ORDER
    resume(draft)


def check_campaign_is_running(game: Game) -> None:
    if game.clock.paused and game.clock.paused.reason is PauseReason.CAMPAIGN:
        raise Refusal("The campaign is paused. Its organiser can use ", Command("campaign resume"), ".")


def go_away(typed: str, draft: Draft) -> None:
    """Stops the caller's clock for a length of time, or with `back` starts it again."""
    game, person = draft.running_game, draft.call.by
    own = game.seats_of(person)
    if not own:
        raise Refusal("You have no seat in this game, and so no clock to stop.")
    if not game.clock.pace:
        raise Refusal("This game is untimed, so it will wait for you as it is.")
    is_back = durations.means_back(typed)
    until = draft.now if is_back else draft.now + durations.read(typed)
    for seat_id in own:
        deadlines.hold(game, game.seat(seat_id), until, draft.now)
    draft.record(EntryKind.CLOCK, Away(player=person, until=None if is_back else until, seconds=until - draft.now))
