"""Getting every committed entry into its channel, in order."""

import asyncio
import hashlib
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

import aiohttp
import discord

from cogs.runtime import errors
from cogs.ui.messages import messages
from referee import queries
from referee.clocks import pauses
from referee.clocks.record import PauseReason
from referee.draft import Call
from referee.game.people import UMPIRE
from referee.locks import ChannelLocks
from referee.play import Play, Played
from referee.workers import Share
from reports.card import Card, marked
from reports.cards.entry import entry_card
from rules.refusal import Refusal
from storage import posts
from storage.database import NotSaved
from storage.posts import Owed

log = logging.getLogger("umpire")

Send = Callable[[Card, str], Awaitable[None]]
"""Takes a nonce too, by which Discord knows a repeat."""

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_NEVER_ACCEPTED = {50035, 200000}
"""A malformed card, or one that AutoMod blocks. Left owed, it would hold up every later one for good."""

_LOOK_BACK = 20
_FIRST_RETRY = 2.0
_SLOWEST_RETRY = 300.0

_SHUT_OUT = {
    10003: PauseReason.CHANNEL_DELETED,
    50001: PauseReason.CANNOT_VIEW,
    50013: PauseReason.CANNOT_SEND,
    50083: PauseReason.THREAD_ARCHIVED,
    160005: PauseReason.THREAD_LOCKED,
}


class Outbox:
    def __init__(self, client: discord.Client, play: Play, behind: dict[int, Owed]) -> None:
        self._client = client
        self._play = play
        self._locks = ChannelLocks()
        self._behind = behind
        """The channels that are owed posts from before, and the last of those. Later ones have commands in hand."""
        self._retries: dict[int, asyncio.Task[None]] = {}
        self._shut_out: set[int] = set()
        self._unsettled: set[Owed] = set()
        """Posts that went out, but that the database still says are owed."""

    def lock(self, channel_id: int) -> asyncio.Lock:
        """Gives the channel's lock. While it is held, nothing is posted there."""
        return self._locks[channel_id]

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
                self._behind[channel_id] = played.owed
                self._retry_soon(channel_id)
                raise

    async def announce(self, played: Played) -> None:
        """Posts an entry that no interaction is waiting on."""
        if played.owed:
            async with self._trying(played.owed.channel_id):
                await self.deliver(played, partial(self.to_channel, played.owed.channel_id))

    async def tell(self, channel_id: int, card: Card) -> None:
        """Posts a notice that is no entry, and can be lost."""
        with suppress(*UNDELIVERED):
            async with self._locks[channel_id]:
                await self.to_channel(channel_id, card)

    async def catch_up(self) -> None:
        """Posts what a crash or an outage left owed."""
        await asyncio.gather(*map(self._catch_up, self._behind.keys() - self._shut_out))

    async def _catch_up(self, channel_id: int) -> None:
        try:
            async with self._trying(channel_id), self._locks[channel_id]:
                if last := self._behind.get(channel_id):
                    await self._send_owed(channel_id, partial(self.to_channel, channel_id), until=last)
        except Exception:
            log.exception("Channel %s could not be caught up", channel_id)
        self._retry_soon(channel_id)

    def _worth_retrying(self, channel_id: int) -> bool:
        return channel_id in self._behind and channel_id not in self._shut_out and not self._client.is_closed()

    def _retry_soon(self, channel_id: int) -> None:
        if self._worth_retrying(channel_id) and channel_id not in self._retries:
            self._retries[channel_id] = asyncio.create_task(self._retry(channel_id))

    async def _retry(self, channel_id: int) -> None:
        pause = _FIRST_RETRY
        try:
            while True:
                await asyncio.sleep(pause)
                if not self._worth_retrying(channel_id):
                    return
                await self._catch_up(channel_id)
                pause = min(2 * pause, _SLOWEST_RETRY)
        finally:
            del self._retries[channel_id]

    def stop(self) -> None:
        """Stops retrying. What is still owed goes out at the next start."""
        for retry in self._retries.values():
            retry.cancel()

    @asynccontextmanager
    async def _trying(self, channel_id: int) -> AsyncIterator[None]:
        try:
            yield
        except UNDELIVERED as error:
            log.warning("Channel %s is owed posts: %s", channel_id, error)
            if reason := _SHUT_OUT.get(getattr(error, "code", 0)):
                await self.shut_out(channel_id, reason)
            elif isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
                await self.shut_out(channel_id, PauseReason.POSTS_REFUSED)

    async def shut_out(self, channel_id: int, reason: PauseReason) -> None:
        """Stops trying, and stops the clocks, which nobody can see. The channel's next order undoes both."""
        self._shut_out.add(channel_id)
        with suppress(Refusal, NotSaved):
            played = await self._play.change(Call(0, channel_id, UMPIRE), partial(pauses.pause, reason=reason))
            assert played.owed
            self._behind[channel_id] = played.owed
        if reason is PauseReason.CHANNEL_DELETED and channel_id in self._behind:
            await posts.write_off(self._play.db, channel_id)
            self._behind.pop(channel_id, None)

    async def to_channel(self, channel_id: int, card: Card, nonce: str | None = None) -> None:
        # An archived thread is not in the cache.
        channel = self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
        assert isinstance(channel, discord.abc.Messageable)
        if isinstance(channel, discord.Thread) and channel.archived and not channel.locked:
            with suppress(discord.Forbidden):  # sending wakes it too
                await channel.edit(archived=False)
        for page, message in enumerate(await messages(card, permissions_in(channel), self._work_for(channel))):
            message["nonce"] = nonce and f"{nonce}.{page}"
            await channel.send(**message)

    async def _send_owed(self, channel_id: int, send: Send, until: Owed) -> None:
        """Posts all that is owed up to `until`, which goes by `send`."""
        answers = await self._latest_answers(channel_id)
        for owed in await posts.owed_to(self._play.db, channel_id):
            card, interaction_id = await self._card(owed)
            if owed in self._unsettled or await self._has_arrived(card, answers[interaction_id], channel_id):
                await self._settle(owed)
            elif owed == until:
                await self._post(owed, card, send)
            else:
                await self._post(owed, card, partial(self._send_older, channel_id, send))
            if owed == until:  # later ones have their own commands waiting to post them
                break
        self._shut_out.discard(channel_id)
        left = await posts.owed_to(self._play.db, channel_id)
        if self._behind.get(channel_id) in left:  # a pause was made meanwhile, or a settling was not saved
            self._retry_soon(channel_id)
        else:
            self._behind.pop(channel_id, None)

    async def _send_older(self, channel_id: int, send: Send, card: Card, nonce: str) -> None:
        """Posts an older card in the channel, so that an answer holds only its own, or by `send` if shut out."""
        if channel_id in self._shut_out:
            await send(card, nonce)
        else:
            await self.to_channel(channel_id, card, nonce)

    async def _latest_answers(self, channel_id: int) -> Counter[str | None]:
        """Counts the channel's latest messages by the interaction that each answers.

        A card may have arrived just before a crash. A nonce stops a repeat of an ordinary post, but an answer has none.
        """
        answers: Counter[str | None] = Counter()
        if not may_post_in(self._client.get_channel(channel_id)):  # an answer here may hold older cards too
            return answers
        with suppress(*UNDELIVERED):
            async for message in self._client.get_partial_messageable(channel_id).history(limit=_LOOK_BACK):
                if message.interaction_metadata:
                    answers[str(message.interaction_metadata.id)] += 1
        return answers

    async def _has_arrived(self, card: Card, messages_seen: int, channel_id: int) -> bool:
        channel = self._client.get_channel(channel_id)
        whole = await messages(replace(card, illustration=None), permissions_in(channel), self._work_for(channel))
        return messages_seen >= len(whole)

    def _work_for(self, channel: object) -> Share:
        return self._play.work(
            channel.guild.id if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else 0
        )

    async def _card(self, owed: Owed) -> tuple[Card, str | None]:
        """Gives an owed entry's card, and the interaction that made the entry, if one did."""
        try:
            trail = await queries.trail(self._play.db, owed.channel_id, owed.trail_id)
            [entry] = await queries.entries(self._play.db, trail, owed.n, owed.n)
            return entry_card(entry, trail.game, owed, latest=owed.n == trail.head.entries), entry.interaction_id
        except Exception as error:  # noqa: BLE001  (one card that cannot be drawn must not block the channel)
            card = errors.card_for(error)
            card.lines.insert(0, f"Entry {owed.n} is on record, but I could not show it.")
            return card, None

    async def _post(self, owed: Owed, card: Card, send: Send) -> None:
        nonce = hashlib.sha256(f"{owed}{card.footer}".encode()).hexdigest()[:20]
        try:
            await send(card, nonce)
        except discord.HTTPException as error:
            if error.code not in _NEVER_ACCEPTED:
                raise
            log.warning("Discord will not take the card of entry %s of game %s: %s", owed.n, owed.trail_id, error)
            notice = marked(f"Entry {owed.n} is on record, but Discord blocked its card. `/audit log` shows it.")
            await send(Card([notice], card.colour, card.footer, pings=card.pings), f"{nonce}!")
        except UNDELIVERED:
            raise
        except Exception:
            if self._client.is_closed():
                raise
            log.exception("The card of entry %s of game %s could not be drawn", owed.n, owed.trail_id)
            notice = marked(f"Entry {owed.n} is on record, but I could not show it. `/audit log` has it.")
            await send(Card([notice], card.colour, card.footer, pings=card.pings), f"{nonce}!")
        await self._settle(owed)

    async def _settle(self, owed: Owed) -> None:
        self._unsettled.add(owed)
        with suppress(NotSaved):  # at worst the card is posted again after a restart
            await posts.settle(self._play.db, owed)
            self._unsettled.discard(owed)


def may_post_in(channel: object) -> bool:
    permissions = permissions_in(channel)
    return permissions.send_messages_in_threads if isinstance(channel, discord.Thread) else permissions.send_messages


def permissions_in(channel: object) -> discord.Permissions:
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # a thread whose parent is not in the cache
            return channel.permissions_for(channel.guild.me)
    return discord.Permissions.text()
