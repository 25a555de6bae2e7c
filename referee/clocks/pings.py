"""Whom to ping, and when."""

from collections.abc import Iterable

from referee.clocks import deadlines, quiet_hours
from referee.draft import Draft
from referee.game.people import Person
from referee.game.record import Nudge
from rules.protocol import Decision


async def send(draft: Draft, nudges: Iterable[Nudge]) -> list[Nudge]:
    """Pings each seat's player with this entry, or puts that off until they wake. Gives those not put off."""
    game, sent = draft.game, []
    for nudge in list(nudges):
        holder = game.holder(nudge.seat)
        wishes = await quiet_hours.of(draft.db, holder.id) if holder and holder.id.isdecimal() else None
        deadline = game.deadline(nudge.seat, nudge.key)
        back = game.chair(nudge.seat).away_until if deadline and not deadline.question else 0
        if wishes and wishes.pings and (waking := wishes.next_waking(max(draft.now, back))) > draft.now:
            deadlines.put_off(game, nudge, waking)
            continue
        game.nudges = [other for other in game.nudges if other is not nudge]
        if holder and wishes and wishes.pings:
            sent.append(nudge)
            draft.pings.append(holder.id)
    return sent


async def for_consent(draft: Draft, people: Iterable[Person]) -> None:
    game = draft.game
    game.nudges = [nudge for nudge in game.nudges if nudge.key != deadlines.CONSENT]
    seats = [seat for person in people for seat in game.seats_of(person)[:1]]
    await send(draft, (Nudge(seat=seat, key=deadlines.CONSENT, at=draft.now) for seat in seats))


async def seated(draft: Draft, seat: str) -> None:
    """For a player whom someone else has seated. If play waits for the seat, this is its turn's ping."""
    key = next((decision.key for decision in draft.game.pending if decision.seat == seat), deadlines.SEATED)
    deadlines.wind(draft.game, draft.now)  # so that quiet hours can move the seat's new deadline
    await send(draft, [Nudge(seat=seat, key=key, at=draft.now)])


async def those_awake(draft: Draft, user_ids: Iterable[str]) -> dict[str, int]:
    """Pings them, and gives when each of the others wakes."""
    asleep = {}
    for user_id in user_ids:
        if (wishes := await quiet_hours.of(draft.db, user_id)).pings:
            if (waking := wishes.next_waking(draft.now)) > draft.now:
                asleep[user_id] = waking
            else:
                draft.pings.append(user_id)
    return asleep


async def newly_awaited(draft: Draft, waiting: list[Decision]) -> None:
    """Those whom the game has just begun to wait for, other than the caller."""
    game, known = draft.game, {(decision.seat, decision.key) for decision in waiting}
    mine = game.seats_of(draft.call.by)
    fresh = [d for d in game.pending if (d.seat, d.key) not in known and d.seat not in mine]
    if not game.paused:
        await send(draft, (Nudge(seat=decision.seat, key=decision.key, at=draft.now) for decision in fresh))
