"""Whom to ping, and when."""

from collections.abc import Iterable

from referee import clocks, preferences
from referee.draft import Draft
from referee.game import Nudge
from rules.protocol import Decision


async def send(draft: Draft, nudges: Iterable[Nudge]) -> list[Nudge]:
    """Pings each seat's player with this entry, or puts that off until they wake. Gives those not put off."""
    game, sent = draft.game, []
    for nudge in list(nudges):
        holder = game.holder(nudge.seat)
        wishes = await preferences.of(draft.db, holder.id) if holder and holder.id.isdecimal() else None
        if wishes and (waking := wishes.next_waking(draft.now)) > draft.now:
            clocks.put_off(game, nudge, waking)
            continue
        game.nudges = [other for other in game.nudges if other is not nudge]
        if holder and wishes and wishes.pings:
            sent.append(nudge)
            draft.pings.append(holder.id)
    return sent


async def newly_awaited(draft: Draft, waiting: list[Decision]) -> None:
    """Those whom the game has just begun to wait for, other than the caller."""
    game, known = draft.game, {(decision.seat, decision.key) for decision in waiting}
    mine = game.seats_of(draft.call.by)
    fresh = [d for d in game.pending if (d.seat, d.key) not in known and d.seat not in mine]
    if not game.paused:
        await send(draft, (Nudge(seat=decision.seat, key=decision.key, at=draft.now) for decision in fresh))
