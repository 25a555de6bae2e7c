"""All that Umpire does unasked: deadlines, reminders and campaigns. It sleeps until the next is due."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from cogs.runtime.campaign_runner import CampaignRunner
from cogs.runtime.channels import has_left
from cogs.runtime.outbox import Outbox
from referee.clocks import credit, timeouts
from referee.clocks.absences import Absences
from referee.draft import Call
from referee.game.people import UMPIRE
from referee.game.record import Game, Stage
from referee.journal.entry import EntryKind
from referee.play import Play, Played
from rules.refusal import Refusal
from storage import trails
from storage.database import NotSaved
from storage.trails import TrailKind, TrailRow
from storage.uptime import EVERYWHERE, Shard

log = logging.getLogger("umpire")

_REST_AFTER_FAULT = 300
_NEVER = 2.0**62
_A_BLINK = 15
"""Seconds. Discord asks for a reconnection every few hours, which is not worth showing in every deadline at once."""


class Scheduler:
    def __init__(self, client: discord.Client, play: Play, outbox: Outbox, absences: Absences) -> None:
        self._client = client
        self._play = play
        self._outbox = outbox
        self._absences = absences
        self.campaigns = CampaignRunner(client, play, outbox)
        self._sleeper: asyncio.Task[None] | None = None
        self._heart: asyncio.Task[None] | None = None
        self._running = False
        self._set_for = _NEVER
        self._in_hand: set[asyncio.Task[None]] = set()
        self._busy: set[int] = set()
        self._resting: dict[int, float] = {}
        """Trails whose deadline hit a fault, and when to try them again."""
        play.watchers.append(self._watch)

    async def start(self, beat_seconds: int) -> None:
        """Ends the absence that the bot started in, and sees to whatever is due."""
        self._running = True
        self._heart = asyncio.create_task(self._keep_beating(beat_seconds))
        self._absences.regain(EVERYWHERE, self._now)
        await self.beat()
        self._come_back()

    async def stop(self) -> None:
        self._running = False
        self._absences.lose(EVERYWHERE, self._now)  # no more orders are taken
        for task in (self._sleeper, self._heart):
            if task:
                task.cancel()
        await asyncio.gather(*self._in_hand, return_exceptions=True)

    def lose_gateway(self, number: int) -> None:
        self._absences.lose(self._shard(number), self._now)

    def regain_gateway(self, number: int) -> None:
        if self._absences.regain(self._shard(number), self._now) > _A_BLINK:
            self._come_back()
        elif self._running:
            self._spawn(self.ring())

    def _shard(self, number: int) -> Shard:
        return Shard(number, self._client.shard_count or 1)

    @property
    def _now(self) -> int:
        return int(self._play.clock())

    async def _keep_beating(self, seconds: int) -> None:
        while True:
            await asyncio.sleep(seconds)
            try:
                await self.beat()
            except Exception:
                log.exception("The heartbeat failed")

    async def beat(self) -> None:
        """Notes that the bot is up. If that cannot be saved then neither can an order, and the clocks wait."""
        with suppress(NotSaved):
            if await self._absences.beat(self._now):
                self._come_back()

    def _come_back(self) -> None:
        """Starts afresh after an absence, in which the sleeper's timer may have stood still."""
        if self._running:
            self._set_for = _NEVER
            self._resting = {}
            for work in (self.ring(), self.tend_campaigns(), self._show_credit()):
                self._spawn(work)

    async def _show_credit(self) -> None:
        """Stores each clock's credit, only so that cards which merely look at a game show its true deadlines."""
        for row in await trails.due(self._play.db, _NEVER):
            if not self._running:
                return
            with suppress(Exception):  # whatever is wrong with it is logged when it falls due
                await self._play.change(Call(row.guild_id, row.channel_id, UMPIRE), credit.keep, on=row.id)

    async def tend_campaigns(self) -> None:
        for guild_id, channel_id in await trails.campaign_channels(self._play.db):
            if self._running and not self._absences.is_cut_off(guild_id):
                await self._guarded(channel_id, self.campaigns.advance(guild_id, channel_id))

    def _watch(self, played: Played) -> None:
        row, game = played.row, played.game
        if row.due_at is not None:
            self._set(row.due_at)
        if self._running and game and game.campaign_channel and game.stage is Stage.OVER:
            self._spawn(self._guarded(row.id, self.campaigns.advance(row.guild_id, game.campaign_channel)))

    def _set(self, at: float) -> None:
        if self._running and at < self._set_for:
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
        due = [row for row in await trails.due(self._play.db, now) if self._may_attend(row)]
        self._busy.update(row.id for row in due)
        await asyncio.gather(*(self._guarded(row.id, self._attend(row)) for row in due))
        for until in self._resting.values():
            self._set(until)

    def _may_attend(self, row: TrailRow) -> bool:
        waiting = row.id in self._resting or row.id in self._busy
        return self._running and not waiting and not self._absences.is_cut_off(row.guild_id)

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
                await self.campaigns.advance(row.guild_id, row.channel_id, campaign_id=row.id)
                return
            while self._running:  # or until it refuses, because nothing more is due
                played = await self._play.change(call, timeouts.attend)
                await self._outbox.announce(played)
                if played.game and played.entry and played.entry.kind is EntryKind.DEADLINE:
                    await self._look_for_leavers(call, played.game)
        finally:
            self._busy.discard(row.id)

    async def _look_for_leavers(self, call: Call, game: Game) -> None:
        """Offers the seats of those who have left the server. Nobody tells us, so a missed deadline is when we ask."""
        late = [seat.player for seat in game.seats if seat.player and seat.misses and not seat.offered]
        for player in {person.id for person in late if person.is_member}:
            if await has_left(self._client, call.guild_id, player):
                await self._outbox.announce(await self._play.change(call, partial(timeouts.player_gone, player)))
                if game.campaign_channel:
                    await self.campaigns.drop_leavers(call.guild_id, game.campaign_channel)
                    await self.campaigns.advance(call.guild_id, game.campaign_channel)
