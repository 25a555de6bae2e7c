"""Getting every committed entry, and each finished game's report, into its channel, in order."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

import discord

from cogs.runtime import errors, owed_cards
from cogs.runtime.channels import UNDELIVERED, Channels
from cogs.runtime.owed_cards import Cards
from cogs.ui.symbols import Symbols
from referee import queries
from referee.clocks import timeouts
from referee.clocks.record import PauseReason
from referee.draft import Call
from referee.game.people import UMPIRE
from referee.locks import ChannelLocks
from referee.play import Play, Played
from reports.card import Card, Line, marked
from rules.refusal import Refusal
from storage import posts
from storage.database import NotSaved
from storage.posts import Owed

log = logging.getLogger("umpire")

Send = Callable[[Card, str], Awaitable[list[int]]]
"""Takes a nonce too, by which Discord knows a repeat, and gives the ids of the messages."""

_TOO_LARGE = 40005
_NEVER_ACCEPTED = {_TOO_LARGE, 50035, 200000, 240000}
"""A card that is too large or malformed, or that AutoMod or the filter of harmful links blocks."""

_FIRST_RETRY = 2.0
_SLOWEST_RETRY = 300.0

_SHUT_OUT = {
    10003: PauseReason.CHANNEL_DELETED,
    50001: PauseReason.CANNOT_VIEW,
    50008: PauseReason.POSTS_REFUSED,
    50013: PauseReason.CANNOT_SEND,
    50083: PauseReason.THREAD_ARCHIVED,
    160005: PauseReason.THREAD_LOCKED,
}


class Outbox:
    def __init__(self, client: discord.Client, play: Play, symbols: Symbols, behind: dict[int, Owed]) -> None:
        self._client = client
        self._play = play
        self.channels = Channels(client, play.work, symbols)
        self._locks = ChannelLocks()
        self._behind = behind
        """The channels that are owed posts from before, and the last of those. Later ones have commands in hand."""
        self._retries: dict[int, asyncio.Task[None]] = {}
        self._catching_up: set[asyncio.Task[None]] = set()
        self._stopped = False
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
                    trail = queries.Trail(played.row)
                    cards = await owed_cards.of_entry(
                        self._play.db, played.owed, trail, played.game, played.entry, latest=True
                    )
                    await self._post(played.owed, cards, send)
            except BaseException:
                self._behind[channel_id] = played.report or played.owed
                self._retry_soon(channel_id)
                raise
            if played.report:  # which takes a while to draw, so the command does not wait
                self._behind[channel_id] = played.report
                self._start_catching_up(channel_id)

    async def announce(self, played: Played) -> None:
        """Posts an entry that no interaction is waiting on."""
        if played.owed:
            async with self._trying(played.owed.channel_id):
                await self.deliver(played, partial(self.channels.post, played.owed.channel_id))

    async def tell(self, channel_id: int, card: Card) -> None:
        """Posts a notice that is no entry, and can be lost."""
        with suppress(*UNDELIVERED):
            async with self._locks[channel_id]:
                await self.channels.post(channel_id, card)

    async def catch_up(self) -> None:
        """Posts what a crash or an outage left owed."""
        for channel_id in self._behind.keys() - self._shut_out:
            self._start_catching_up(channel_id)
        if self._catching_up:
            await asyncio.wait(self._catching_up)

    def _start_catching_up(self, channel_id: int) -> None:
        if not self._stopped:
            self._catching_up.add(task := asyncio.create_task(self._catch_up(channel_id)))
            task.add_done_callback(self._catching_up.discard)

    async def _catch_up(self, channel_id: int) -> None:
        try:
            async with self._trying(channel_id), self._locks[channel_id]:
                if last := self._behind.get(channel_id):
                    await self._send_owed(channel_id, partial(self.channels.post, channel_id), until=last)
        except Exception:
            log.exception("Channel %s could not be caught up", channel_id)
        self._retry_soon(channel_id)

    def _worth_retrying(self, channel_id: int) -> bool:
        return channel_id in self._behind and channel_id not in self._shut_out and not self._stopped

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
        self._stopped = True
        for task in (*self._retries.values(), *self._catching_up):
            task.cancel()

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
            played = await self._play.change(Call(0, channel_id, UMPIRE), partial(timeouts.pause_unseen, reason))
            assert played.owed
            self._behind[channel_id] = played.owed
        if reason is PauseReason.CHANNEL_DELETED and channel_id in self._behind:
            await posts.write_off(self._play.db, channel_id)
            self._behind.pop(channel_id, None)

    async def _send_owed(self, channel_id: int, send: Send, until: Owed) -> None:
        """Posts all that is owed up to `until`, which goes by `send`."""
        # A card may have arrived just before a crash. A nonce stops some repeats, but an answer has none.
        arrived = await self.channels.latest_footers(channel_id)
        for owed in await posts.owed_to(self._play.db, channel_id):
            cards = Cards() if owed in self._unsettled else await self._still_to_post(owed, arrived)
            await self._post(owed, cards, send if owed == until else partial(self._send_older, channel_id, send))
            if owed == until:  # later ones have their own commands waiting to post them
                break
        self._shut_out.discard(channel_id)
        left = await posts.owed_to(self._play.db, channel_id)
        if self._behind.get(channel_id) in left:  # a pause was made meanwhile, or a settling was not saved
            self._retry_soon(channel_id)
        else:
            self._behind.pop(channel_id, None)

    async def _send_older(self, channel_id: int, send: Send, card: Card, nonce: str) -> list[int]:
        """Posts an older card in the channel, so that an answer holds only its own, or by `send` if shut out."""
        if channel_id in self._shut_out:
            return await send(card, nonce)
        return await self.channels.post(channel_id, card, nonce)

    async def _still_to_post(self, owed: Owed, arrived: dict[str, int]) -> Cards:
        """Gives a post's cards, but for those whose footers show that they have arrived."""
        try:
            live, final = await owed_cards.from_storage(self._play, owed)
        except Exception as error:  # one card that cannot be drawn must not block the channel
            if self._client.is_closed():
                raise
            if self._stopped:  # so have the workers, and the next start can draw it
                raise ConnectionAbortedError("Umpire is stopping") from error
            card = errors.card_for(error)
            card.lines.insert(0, _instead_of(owed, "I could not show it"))
            return Cards(final=card)
        if live and live.footer in arrived:
            noted = await posts.live_messages(self._play.db, owed)
            if arrived[live.footer] not in noted:
                await self._keep_live(
                    owed, await self.channels.find(owed.channel_id, live, arrived[live.footer], noted)
                )
            live = None
        return Cards(live, None if final and final.footer and final.footer in arrived else final)

    async def _post(self, owed: Owed, cards: Cards, send: Send) -> None:
        if cards.live:
            await self._post_one(owed, cards.live, partial(self._show_live, owed, send), send)
        if cards.final:
            await self._post_one(owed, cards.final, send, send)
        await self._settle(owed)

    async def _show_live(self, owed: Owed, send: Send, card: Card, nonce: str) -> list[int]:
        """Edits a live card, or posts it if it is new or has been deleted."""
        before = await posts.live_messages(self._play.db, owed) if owed.since != owed.n else []
        after = await self.channels.edit(owed.channel_id, before, card) if before else []
        after = after or await send(card, nonce)
        if after != before:
            await self._keep_live(owed, after)
        return after

    async def _keep_live(self, owed: Owed, messages: list[int]) -> None:
        with suppress(NotSaved):  # at worst the card is posted anew when it next grows
            await posts.keep_live_messages(self._play.db, owed, messages)

    async def _post_one(self, owed: Owed, card: Card, send: Send, send_notice: Send) -> None:
        """Posts a card, or a notice if it can never be posted. Left owed, it would hold up every later one."""
        nonce = hashlib.sha256(f"{owed}{card.footer}".encode()).hexdigest()[:20]
        if trouble := await self._try(owed, card, send, nonce):
            notice = Card([_instead_of(owed, trouble)], card.colour, card.footer, pings=card.pings)
            try:
                await send_notice(notice, f"{nonce}!")
            except discord.HTTPException as error:
                if error.code not in _NEVER_ACCEPTED:
                    raise

    async def _try(self, owed: Owed, card: Card, send: Send, nonce: str) -> str | None:
        """Posts a card, or says what is wrong with it. Raises if the trouble is not the card's."""
        try:
            await send(card, nonce)
        except discord.HTTPException as error:
            too_large = error.code == _TOO_LARGE or error.status == 413
            if too_large and (card.files or card.illustration):
                lines = [*card.lines, "Its picture was too large for Discord."]
                return await self._try(owed, replace(card, lines=lines, files=[], illustration=None), send, nonce)
            if not (too_large or _is_the_cards_fault(error)):
                raise
            log.warning("Discord will not take the card of %s: %s", owed, error)
            return "Discord blocked its card"
        except UNDELIVERED:
            raise
        except Exception:
            if self._client.is_closed():
                raise
            log.exception("The card of %s could not be drawn", owed)
            return "I could not show it"
        return None

    async def _settle(self, owed: Owed) -> None:
        self._unsettled.add(owed)
        with suppress(NotSaved):  # at worst the card is posted again after a restart
            await posts.settle(self._play.db, owed)
            self._unsettled.discard(owed)


def _is_the_cards_fault(error: discord.HTTPException) -> bool:
    return error.code in _NEVER_ACCEPTED or (error.status == 400 and error.code not in _SHUT_OUT)


def _instead_of(owed: Owed, trouble: str) -> Line:
    if owed.n == posts.REPORT:
        return marked(f"There is a battle report, but {trouble}. `/game replay` tries again.")
    return marked(f"Entry {owed.n} is on record, but {trouble}. `/audit log` shows it.")
