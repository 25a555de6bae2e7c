"""All that Umpire does unasked: deadlines, reminders and campaigns. It sleeps until the next, and never polls."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from cogs.runtime import battle_reports
from cogs.runtime.campaign_runner import CampaignRunner
from cogs.runtime.outbox import UNDELIVERED, Outbox
from referee.campaigns import running as campaigns
from referee.clocks import pauses, timeouts
from referee.draft import Call
from referee.game.people import UMPIRE
from referee.game.record import Game, Stage
from referee.journal.entry import EntryKind
from referee.play import Play, Played
from rules.refusal import Refusal
from storage import trails, uptime
from storage.database import NotSaved
from storage.trails import TrailKind, TrailRow

log = logging.getLogger("umpire")

_REST_AFTER_FAULT = 300
_NEVER = 2.0**62
_A_BLINK = 15
"""Seconds. Discord asks for a reconnection every few hours, which is not worth rewriting every deadline for."""


class Scheduler:
    def __init__(self, client: discord.Client, play: Play, outbox: Outbox) -> None:
        self._client = client
        self._play = play
        self._outbox = outbox
        self.campaigns = CampaignRunner(client, play, outbox)
        self._sleeper: asyncio.Task[None] | None = None
        self._set_for = -_NEVER
        self._in_hand: set[asyncio.Task[None]] = set()
        self._busy: set[int] = set()
        self._resting: dict[int, float] = {}
        """Trails whose deadline hit a fault, and when to try them again."""
        self._cut_off: dict[int, float] = {}
        """Shards that have lost the gateway, and since when. Their players can send nothing, so their clocks wait."""
        self._giving_back = asyncio.Lock()
        play.watchers.append(self._watch)

    async def start(self) -> None:
        """Gives players back the time that the bot was down, and then sees to whatever is due."""
        db, now = self._play.db, self._play.clock()
        await self._give_back(int(now - (await uptime.last_seen(db) or now)))
        with suppress(NotSaved):  # a full disk must not stop the clocks for good
            await uptime.note(db, now)
        self._set_for = _NEVER
        await self.ring()
        await self.tend_campaigns()

    def lose_gateway(self, shard: int) -> None:
        self._cut_off.setdefault(shard, self._play.clock())

    async def regain_gateway(self, shard: int) -> None:
        if (since := self._cut_off.pop(shard, None)) is not None and self._set_for != -_NEVER:
            if (downtime := int(self._play.clock() - since)) > _A_BLINK:
                await self._give_back(downtime, shard)
            await self.ring()

    @property
    def last_in_touch(self) -> float:
        return min(self._cut_off.values(), default=self._play.clock())

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._client.shard_count or 1)

    async def _give_back(self, downtime: int, shard: int | None = None) -> None:
        async with self._giving_back:
            for row in await trails.due(self._play.db, _NEVER) if downtime > 0 else ():
                if shard in (None, self._shard_of(row.guild_id)):
                    give_back = pauses.after_downtime if row.kind is TrailKind.GAME else campaigns.after_downtime
                    call = Call(row.guild_id, row.channel_id, UMPIRE)
                    await self._guarded(row.id, self._play.change(call, partial(give_back, downtime), on=row.id))

    async def stop(self) -> None:
        self._set_for = -_NEVER
        if self._sleeper:
            self._sleeper.cancel()
        await asyncio.gather(*self._in_hand, return_exceptions=True)

    async def tend_campaigns(self) -> None:
        for guild_id, channel_id in await trails.campaign_channels(self._play.db):
            if self._shard_of(guild_id) not in self._cut_off and not self._giving_back.locked():
                await self._guarded(channel_id, self.campaigns.advance(guild_id, channel_id))

    def _watch(self, played: Played) -> None:
        row, game = played.row, played.game
        if row.due_at is not None:
            self._set(row.due_at)
        if game and game.result and played.entry and played.entry.kind is not EntryKind.ROLL:
            self._spawn(self._guarded(row.id, self._report(row, game)))
        if game and game.campaign_channel and game.stage is Stage.OVER:
            self._spawn(self._guarded(row.id, self.campaigns.advance(row.guild_id, game.campaign_channel)))

    async def _report(self, row: TrailRow, game: Game) -> None:
        card = await battle_reports.report(self._play.db, self._play.work(row.guild_id), row.channel_id, game)
        await self._outbox.tell(row.channel_id, card)

    def _set(self, at: float) -> None:
        if at < self._set_for:
            if self._sleeper:
                self._sleeper.cancel()
            self._set_for, self._sleeper = at, asyncio.create_task(self._sleep(at))

    async def _sleep(self, until: float) -> None:
        await asyncio.sleep(max(0, until - self._play.clock()))
        self._set_for, self._sleeper = _NEVER, None
        self._spawn(self.ring())  # a task of its own, so that an earlier deadline never cancels work in hand

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._in_hand.add(task := asyncio.create_task(work))
        task.add_done_callback(self._in_hand.discard)

    async def ring(self) -> None:
        now = self._play.clock()
        self._resting = {trail: until for trail, until in self._resting.items() if until > now}
        if (later := await trails.next_due(self._play.db, now)) is not None:
            self._set(later)
        async with self._giving_back:
            due = [row for row in await trails.due(self._play.db, now) if self._may_attend(row)]
        self._busy.update(row.id for row in due)
        await asyncio.gather(*(self._guarded(row.id, self._attend(row)) for row in due))
        for until in self._resting.values():
            self._set(until)

    def _may_attend(self, row: TrailRow) -> bool:
        waiting = row.id in self._resting or row.id in self._busy
        return not waiting and self._shard_of(row.guild_id) not in self._cut_off

    async def _guarded(self, trail_id: int, work: Coroutine[Any, Any, object]) -> None:
        """Does some work, and rests its trail after a fault, so that one broken game stops no other."""
        try:
            await work
        except Refusal:
            return
        except Exception:
            log.exception("Trail %s could not be moved on", trail_id)
            self._resting[trail_id] = self._play.clock() + _REST_AFTER_FAULT

    async def _attend(self, row: TrailRow) -> None:
        call = Call(row.guild_id, row.channel_id, UMPIRE, game_id=row.id)
        try:
            if row.kind is TrailKind.CAMPAIGN:
                if row.running:
                    await self.campaigns.advance(row.guild_id, row.channel_id)
                else:
                    await self._outbox.announce(await self._play.change(call, campaigns.tell_the_rest, on=row.id))
                return
            while True:  # until it refuses, because nothing more is due
                played = await self._play.change(call, timeouts.attend)
                await self._outbox.announce(played)
                if played.game and played.entry and played.entry.kind is EntryKind.DEADLINE:
                    await self._look_for_leavers(call, played.game)
        finally:
            self._busy.discard(row.id)

    async def _look_for_leavers(self, call: Call, game: Game) -> None:
        """Offers the seats of those who have left the server. Nobody tells us, so a missed deadline is when we ask."""
        guild = self._client.get_guild(call.guild_id)
        for player in {seat.player.id for seat in game.seats if seat.player and seat.misses and not seat.offered}:
            with suppress(*UNDELIVERED):
                try:
                    if guild:
                        await guild.fetch_member(int(player))
                except discord.NotFound:
                    await self._outbox.announce(await self._play.change(call, partial(timeouts.player_gone, player)))
