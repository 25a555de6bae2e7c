"""Whom to ping, and when."""

from collections.abc import Iterable

from referee.clocks import deadlines, quiet_hours
from referee.clocks.record import Nudge
from referee.draft import Draft
from referee.game.people import Person
from referee.game.record import Game
from rules.protocol import Decision


async def send(draft: Draft, nudges: Iterable[Nudge]) -> list[Nudge]:
    """Pings each seat's player with this entry, or puts that off until they wake. Gives the pings sent."""
    game = draft.game
    sent = []
    for nudge in nudges:
        game.clock.nudges = [other for other in game.clock.nudges if other is not nudge]
        player = game.player_of(nudge.seat)
        if player is None or not player.is_member:
            continue
        wishes = await quiet_hours.preferences_of(draft.db, player.id)
        if not wishes.pings:
            continue
        waking = wishes.next_waking(max(draft.now, _back_from_holiday(game, nudge)))
        if waking > draft.now:
            deadlines.put_off(game.clock, nudge, waking)
        else:
            sent.append(nudge)
            draft.pings.append(player.id)
    return sent


def _back_from_holiday(game: Game, nudge: Nudge) -> int:
    """Gives when the seat's holiday ends, if this is a ping that can wait for that."""
    deadline = game.clock.deadline(nudge.seat, nudge.key)
    return game.seat(nudge.seat).away_until if deadline and not deadline.question else 0


async def for_consent(draft: Draft, people: Iterable[Person]) -> None:
    """Pings those whose consent is asked, in place of any earlier request's pings."""
    game = draft.game
    game.clock.nudges = [nudge for nudge in game.clock.nudges if nudge.key != deadlines.CONSENT]
    for person in people:
        if own := game.seats_of(person):
            await send(draft, [Nudge(seat=own[0], key=deadlines.CONSENT, at=draft.now)])


async def seated(draft: Draft, seat_id: str) -> None:
    """Pings a player whom someone else has seated. If play waits for the seat, this is its turn's ping."""
    decision = draft.game.decision_of(seat_id)
    deadlines.wind(draft.game, draft.now)  # so that quiet hours can move the seat's new deadline
    await send(draft, [Nudge(seat=seat_id, key=decision.key if decision else deadlines.SEATED, at=draft.now)])


async def those_awake(draft: Draft, user_ids: Iterable[str]) -> dict[str, int]:
    """Pings those who are awake, and gives when each of the others wakes."""
    asleep = {}
    for user_id in user_ids:
        wishes = await quiet_hours.preferences_of(draft.db, user_id)
        if not wishes.pings:
            continue
        waking = wishes.next_waking(draft.now)
        if waking > draft.now:
            asleep[user_id] = waking
        else:
            draft.pings.append(user_id)
    return asleep


async def newly_awaited(draft: Draft, waiting_before: list[Decision]) -> None:
    """Pings those whom the game has just begun to wait for, other than the caller."""
    game = draft.game
    if game.clock.paused:
        return
    known = {(decision.seat, decision.key) for decision in waiting_before}
    own = game.seats_of(draft.call.by)
    fresh = [d for d in game.pending if (d.seat, d.key) not in known and d.seat not in own]
    await send(draft, [Nudge(seat=decision.seat, key=decision.key, at=draft.now) for decision in fresh])
