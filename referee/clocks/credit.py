"""Giving a clock back the time for which the bot was absent.

Every draft is credited before its command sees it, and notes how far. So no deadline can be played as missed first,
and no second counts twice.
"""

from collections.abc import Callable

from referee.campaigns.record import Campaign
from referee.clocks.absences import Absences
from referee.clocks.record import Deadline, Nudge
from referee.draft import Draft
from referee.game.record import Game
from rules.refusal import Refusal

AbsentSince = Callable[[int], int]


def give_back(draft: Draft, absences: Absences, guild_id: int) -> None:
    def absent_since(since: int) -> int:
        return absences.seconds(guild_id, since, draft.now)

    if game := draft.maybe_game:
        if game.campaign_channel and game.rules.has_board:  # at a table, neither side can play without the other
            _count_the_wait(game, draft.now, absent_since)
        draft.credited = _to_game(game, absent_since)
        game.clock.credited_to = max(game.clock.credited_to, draft.now)
    elif campaign := draft.maybe_campaign:
        draft.credited = _to_campaign(campaign, absent_since)
        campaign.credited_to = max(campaign.credited_to, draft.now)


def keep(draft: Draft) -> None:
    """Saves a draft for the sake of its credit alone, or refuses if it has none."""
    if not draft.credited:
        raise Refusal("Nothing is due.")


def catch_up(draft: Draft) -> None:
    """Changes nothing, so that a trail is saved with its credit and its waiting counted up to now."""


def _count_the_wait(game: Game, now: int, absent_since: AbsentSince) -> None:
    """Charges the time since the last change to a side, if the game waited for it alone. Holidays are free."""
    clock, seats = game.clock, [game.seat(decision.seat) for decision in game.pending]
    sides = {seat.side for seat in seats}
    if len(sides) == 1 and clock.credited_to and not clock.paused and not all(seat.computer for seat in seats):
        since, side = min(now, max(clock.credited_to, *(seat.away_until for seat in seats))), sides.pop()
        clock.waited_for[side] = clock.waited_for.get(side, 0) + now - since - absent_since(since)


def _to_game(game: Game, absent_since: AbsentSince) -> bool:
    """Moves deadlines and reminders on. A clock that a pause or a holiday had stopped lost nothing."""
    clock = game.clock
    if clock.paused:
        return False
    moved = False
    timers: list[Deadline | Nudge] = [*clock.deadlines, *(nudge for nudge in clock.nudges if nudge.reminder)]
    for timer in timers:
        running_since = clock.credited_to
        if not (isinstance(timer, Deadline) and timer.question):
            running_since = max(running_since, game.seat(timer.seat).away_until)
        if seconds := absent_since(running_since):
            timer.at += seconds
            moved = True
    return moved


def _to_campaign(campaign: Campaign, absent_since: AbsentSince) -> bool:
    if campaign.deadline is None or campaign.paused_at:
        return False
    seconds = absent_since(campaign.credited_to)
    campaign.deadline += seconds
    return seconds > 0
