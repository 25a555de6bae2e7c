"""Waking for stored deadlines. It sleeps until the next one rather than polling."""

import asyncio
import logging

from cogs.delivery import Courier
from referee import lapses
from referee.draft import Call
from referee.game import UMPIRE
from referee.play import Play
from rules.refusal import Refusal
from storage import trails

log = logging.getLogger("umpire")

_REST_AFTER_FAULT = 300


class Alarm:
    def __init__(self, play: Play, courier: Courier) -> None:
        self._play = play
        self._courier = courier
        self._sleeper: asyncio.Task[None] | None = None
        self._set_for: float | None = None
        self._ringing: set[asyncio.Task[None]] = set()
        self._resting: dict[int, float] = {}
        """Games whose deadline hit a fault, and when to try them again."""

    def set(self, at: float) -> None:
        if self._set_for is None or at < self._set_for:
            if self._sleeper:
                self._sleeper.cancel()
            self._set_for, self._sleeper = at, asyncio.create_task(self._sleep(at))

    async def _sleep(self, until: float) -> None:
        await asyncio.sleep(max(0, until - self._play.clock()))
        self._set_for = self._sleeper = None
        # A task of its own, so that an earlier deadline never cancels work in hand.
        self._ringing.add(task := asyncio.create_task(self.ring()))
        task.add_done_callback(self._ringing.discard)

    async def ring(self) -> None:
        now = self._play.clock()
        self._resting = {game: until for game, until in self._resting.items() if until > now}
        due = [row for row in await trails.due(self._play.db, now) if row.id not in self._resting]
        await asyncio.gather(*(self._attend(Call(row.guild_id, row.channel_id, UMPIRE, game_id=row.id)) for row in due))
        for at in (await trails.next_due(self._play.db, now), *self._resting.values()):
            if at is not None:
                self.set(at)

    async def _attend(self, call: Call) -> None:
        try:
            await self._courier.announce(await self._play.change(call, lapses.lapse))
        except Refusal:
            return
        except Exception:
            log.exception("The deadline of game %s failed", call.game_id)
            self._resting[call.game_id or 0] = self._play.clock() + _REST_AFTER_FAULT

    async def stop(self) -> None:
        self._set_for = float("-inf")
        if self._sleeper:
            self._sleeper.cancel()
        await asyncio.gather(*self._ringing, return_exceptions=True)
