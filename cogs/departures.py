"""Servers that Umpire has been removed from: pausing their games, and in time deleting their data."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands

from cogs.runtime.channels import UNDELIVERED
from cogs.runtime.client import Client
from cogs.server import forget_server
from referee.campaigns import timing
from referee.clocks.durations import DAY, HOUR
from referee.clocks.record import PauseReason
from referee.draft import Call
from referee.game.people import UMPIRE
from referee.play import Change
from rules.refusal import Refusal
from storage import guilds, purging
from storage.trails import TrailKind

log = logging.getLogger("umpire")

_SETTLING_SECONDS = 60
"""After a start, Discord sends the servers one by one."""

_NOT_A_MEMBER = {10004, 50001}


class Departures(commands.Cog):
    def __init__(self, client: Client, days_kept: int | None) -> None:
        self._client = client
        self._db = client.play.db
        self._days_kept = days_kept
        self._paused: set[int] = set()
        """The servers whose games this process has paused. A restart may have cut an earlier one short."""
        self._changing = asyncio.Lock()

    async def cog_load(self) -> None:
        self._rounds = asyncio.create_task(self._make_rounds())

    async def cog_unload(self) -> None:
        self._rounds.cancel()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Discord's word for a server's outage is another event."""
        async with self._changing:
            await self._depart(guild.id)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        async with self._changing:
            if guild.id in await guilds.departures(self._db):
                await self._come_back(guild.id)

    async def _make_rounds(self) -> None:
        """Catches up with the removals that came while the bot was down, and with deletions and purges now due."""
        await asyncio.sleep(_SETTLING_SECONDS)
        while True:
            try:
                await self._review_all()
                await purging.purge(self._db, any_size=True)
            except Exception:
                log.exception("The servers could not be reviewed")
            await asyncio.sleep(HOUR)

    async def _review_all(self) -> None:
        if not self._client.is_ready():
            return
        departures = await guilds.departures(self._db)
        for guild_id in await guilds.with_data(self._db):
            if guild_id in departures or self._is_missing(guild_id):
                async with self._changing:
                    await self._review(guild_id)

    def _is_missing(self, guild_id: int) -> bool:
        """Says whether the gateway has not listed a server. One that is having an outage is listed."""
        return self._client.get_guild(guild_id) is None

    async def _review(self, guild_id: int) -> None:
        if not self._is_missing(guild_id):
            await self._come_back(guild_id)
            return
        since = (await guilds.departures(self._db)).get(guild_id)
        if since and self._days_kept and self._client.play.clock() >= since + self._days_kept * DAY:
            if await self._is_surely_gone(guild_id):
                await forget_server(self._client, guild_id)
                self._paused.discard(guild_id)
                log.info("Server %s was forgotten, %s days after it removed Umpire", guild_id, self._days_kept)
        elif guild_id not in self._paused and (since or await self._is_surely_gone(guild_id)):
            await self._depart(guild_id)

    async def _is_surely_gone(self, guild_id: int) -> bool:
        """Asks Discord outright, and takes no other failure for a yes."""
        try:
            await self._client.fetch_guild(guild_id, with_counts=False)
        except UNDELIVERED as error:
            return getattr(error, "code", 0) in _NOT_A_MEMBER
        return False

    async def _depart(self, guild_id: int) -> None:
        await guilds.note_departure(self._db, guild_id, self._client.play.clock())
        await self._change_campaigns(guild_id, timing.stall)
        for channel_id in await guilds.channels_running(self._db, guild_id, TrailKind.GAME):
            try:
                await self._client.outbox.shut_out(channel_id, PauseReason.REMOVED)
            except Exception:  # one damaged game must not leave the rest running
                log.exception("The game in channel %s could not be paused", channel_id)
        self._paused.add(guild_id)
        log.info("Umpire is no longer in server %s, so its games are paused", guild_id)

    async def _come_back(self, guild_id: int) -> None:
        """Cancels the deletion, and lets campaigns go on. Each game resumes at its next order."""
        await self._change_campaigns(guild_id, timing.release)
        await guilds.note_return(self._db, guild_id)
        self._paused.discard(guild_id)

    async def _change_campaigns(self, guild_id: int, change: Change) -> None:
        for channel_id in await guilds.channels_running(self._db, guild_id, TrailKind.CAMPAIGN):
            # A damaged campaign fails to load with a ValueError, and has no clock to stop.
            with suppress(Refusal, ValueError):
                async with self._client.scheduler.campaigns.lock(channel_id):
                    await self._client.play.change(Call(guild_id, channel_id, UMPIRE), change, opens=TrailKind.CAMPAIGN)
