"""Getting every committed entry into its channel, in order."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import aiohttp
import discord

from cogs import faults
from cogs.messages import messages
from referee import lookup, pauses
from referee.draft import Call
from referee.locks import ChannelLocks
from referee.people import UMPIRE
from referee.play import Play, Played
from reports.card import Card
from reports.posts import entry_card
from rules.refusal import Refusal
from storage import posts
from storage.database import NotSaved
from storage.posts import Owed

log = logging.getLogger("umpire")

Send = Callable[[Card], Awaitable[None]]

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_NEVER_ACCEPTED = {50035, 200000}
"""A malformed card, or one that AutoMod blocks. Left owed, it would hold up every later one for good."""

GONE = "its channel was deleted"
_SHUT_OUT = {
    10003: GONE,
    50001: "I lost the View Channel permission here",
    50013: "I lost the permission to send messages here",
    50083: "this thread was archived, and I could not reopen it",
    160005: "this thread was locked",
}


class Courier:
    def __init__(self, client: discord.Client, play: Play, behind: set[int]) -> None:
        self._client = client
        self._play = play
        self._locks = ChannelLocks()
        self._behind = behind
        """The channels that are owed posts from before."""
        self._shut_out: set[int] = set()

    async def deliver(self, played: Played, send: Send) -> None:
        """Posts the entry just committed, after any older ones. What fails stays owed."""
        assert played.owed and played.entry
        channel_id = played.owed.channel_id
        async with self._locks[channel_id]:
            try:
                if channel_id in self._behind:
                    await self._send_owed(channel_id, send, until=played.owed)
                else:
                    await self._post(played.owed, entry_card(played.entry, played.game, played.owed), send)
            except BaseException:
                self._behind.add(channel_id)
                raise

    async def announce(self, played: Played) -> None:
        """For an entry that no interaction is waiting on."""
        if played.owed:
            async with self._trying(played.owed.channel_id):
                await self.deliver(played, partial(self.to_channel, played.owed.channel_id))

    async def tell(self, channel_id: int, card: Card) -> None:
        """A notice that is no entry, and can be lost."""
        with suppress(*UNDELIVERED):
            async with self._locks[channel_id]:
                await self.to_channel(channel_id, card)

    async def catch_up(self) -> None:
        """Posts what a crash or an outage left owed."""
        for channel_id in self._behind - self._shut_out:
            async with self._trying(channel_id), self._locks[channel_id]:
                await self._send_owed(channel_id, partial(self.to_channel, channel_id))

    @asynccontextmanager
    async def _trying(self, channel_id: int) -> AsyncIterator[None]:
        try:
            yield
        except UNDELIVERED as error:
            log.warning("Channel %s is owed posts: %s", channel_id, error)
            if why := _SHUT_OUT.get(getattr(error, "code", 0)):
                await self.shut_out(channel_id, why)
            elif isinstance(error, discord.Forbidden | discord.NotFound):
                await self.shut_out(channel_id, "Discord will not let me post here")

    async def shut_out(self, channel_id: int, why: str) -> None:
        """Stops trying, and stops the clocks, which nobody can see. The channel's next order undoes both."""
        self._shut_out.add(channel_id)
        with suppress(Refusal):
            await self._play.change(Call(0, channel_id, UMPIRE), partial(pauses.pause, why=why))
            self._behind.add(channel_id)
        if why == GONE and channel_id in self._behind:
            await posts.write_off(self._play.db, channel_id)
            self._behind.discard(channel_id)

    async def to_channel(self, channel_id: int, card: Card) -> None:
        # An archived thread is not in the cache.
        channel = self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
        assert isinstance(channel, discord.abc.Messageable)
        if isinstance(channel, discord.Thread) and channel.archived and not channel.locked:
            with suppress(discord.Forbidden):  # sending wakes it too
                await channel.edit(archived=False)
        for message in await messages(card, permissions_in(channel)):
            await channel.send(**message)

    async def _send_owed(self, channel_id: int, send: Send, until: Owed | None = None) -> None:
        for owed in await posts.owed_to(self._play.db, channel_id):
            await self._post(owed, await self._card(owed), send)
            if owed == until:  # later ones have their own commands waiting to post them
                break
        self._behind.discard(channel_id)
        self._shut_out.discard(channel_id)

    async def _card(self, owed: Owed) -> Card:
        try:
            trail = await lookup.trail(self._play.db, owed.channel_id, owed.trail_id)
            [entry] = await lookup.entries(self._play.db, trail, owed.n, owed.n)
            return entry_card(entry, trail.game, owed, latest=owed.n == trail.head.entries)
        except Exception as error:  # noqa: BLE001  (one card that cannot be drawn must not block the channel)
            card = faults.card_for(error)
            card.lines.insert(0, f"Entry {owed.n} is on record, but I could not show it.")
            return card

    async def _post(self, owed: Owed, card: Card, send: Send) -> None:
        try:
            await send(card)
        except discord.HTTPException as error:
            if error.code not in _NEVER_ACCEPTED:
                raise
            log.warning("Discord will not take the card of entry %s of game %s: %s", owed.n, owed.trail_id, error)
            notice = f"Entry {owed.n} is on record, but Discord blocked its card. /audit log shows it."
            await send(Card([notice], card.colour, card.footer, pings=card.pings))
        with suppress(NotSaved):  # at worst the card is posted again after a restart
            await posts.settle(self._play.db, owed)


def permissions_in(channel: object) -> discord.Permissions:
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # a thread whose parent is not in the cache
            return channel.permissions_for(channel.guild.me)
    return discord.Permissions.text()
