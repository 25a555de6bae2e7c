"""Posting and editing in a channel unasked, and seeing what has arrived there."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import aiohttp
import discord

from cogs.ui.messages import FILE_LIMIT, Message, as_edit, messages
from cogs.ui.symbols import Symbols
from referee.workers import Share
from reports.card import Card

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
TOKEN_DEAD = {10015, 10062, 50027}

_NOT_LET_IN = {50001, 50013}
_CANNOT_EDIT = {10008, 30046, 50005, *_NOT_LET_IN, *TOKEN_DEAD}
"""The message is gone, has had too many edits, or is not Umpire's to edit."""
TOKEN_SECONDS = 14 * 60  # of Discord's 15
_LOOK_BACK = 20


@dataclass
class _Token:
    interaction: discord.Interaction[discord.Client]
    expires: float
    needed: bool = False
    """The channel has refused a post since this was lent. Discord blocks an address that earns too many refusals."""
    lately: "_Posted | None" = None
    """The last card that this token or an earlier one posted in the channel."""


class _Posted(NamedTuple):
    messages: list[int]
    by: discord.Webhook
    """Only this can edit them, while it lives."""


class Channels:
    def __init__(self, client: discord.Client, work: Callable[[int], Share], symbols: Symbols) -> None:
        self._client, self._work, self._symbols = client, work, symbols
        self._tokens: dict[int, _Token] = {}
        """Each channel's latest answered interaction, the oldest first."""

    def lend(self, interaction: discord.Interaction[discord.Client]) -> None:
        """Keeps an answered interaction, whose token can post even where Umpire itself may not."""
        now, channel_id = discord.utils.utcnow().timestamp(), interaction.channel_id or 0
        earlier = self._tokens.pop(channel_id, None)
        self._tokens[channel_id] = _Token(interaction, now + TOKEN_SECONDS, lately=earlier.lately if earlier else None)
        while self._tokens[oldest := next(iter(self._tokens))].expires < now:
            del self._tokens[oldest]

    async def post(self, channel_id: int, card: Card, nonce: str | None = None) -> list[int]:
        """Posts a card as Umpire or, where it has not been let in, by a live token. Gives its messages' ids."""
        token = self._tokens.get(channel_id)
        if token and token.needed and (sent := await self._follow_up(token, card)):
            return sent
        try:
            return await self._send(channel_id, card, nonce)
        except discord.Forbidden as error:
            token = self._tokens.get(channel_id)
            if error.code not in _NOT_LET_IN or not (token and (sent := await self._follow_up(token, card))):
                raise
            token.needed = True
            return sent

    async def edit(self, channel_id: int, message_ids: Sequence[int], card: Card) -> list[int]:
        """Puts a card in place of some messages, and gives those that it now takes: none if they cannot be edited."""
        token = self._tokens.get(channel_id)
        try:
            if token and token.lately and token.lately.messages == message_ids:
                return await self._edit_by_token(token, token.lately, card)
            channel, ready = await self._prepare(channel_id, card)
            place = self._client.get_partial_messageable(channel_id)
            now_in = list(message_ids[: len(ready)])
            for message_id, message in zip(now_in, ready, strict=False):
                await place.get_partial_message(message_id).edit(**as_edit(message))
            for message in ready[len(now_in) :]:
                now_in.append((await channel.send(**message)).id)
            for message_id in message_ids[len(ready) :]:
                await place.get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if error.code not in _CANNOT_EDIT:
                raise
            return []
        return now_in

    async def _send(self, channel_id: int, card: Card, nonce: str | None) -> list[int]:
        channel, ready = await self._prepare(channel_id, card)
        sent = []
        for page, message in enumerate(ready):
            message["nonce"] = nonce and f"{nonce}.{page}"
            sent.append((await channel.send(**message)).id)
        return sent

    async def _prepare(self, channel_id: int, card: Card) -> tuple[discord.abc.Messageable, list[Message]]:
        """Finds and wakes a channel, and makes a card's messages for it."""
        # An archived thread is not in the cache.
        channel = self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
        assert isinstance(channel, discord.abc.Messageable)
        if isinstance(channel, discord.Thread) and channel.archived and not channel.locked:
            with suppress(discord.Forbidden):  # sending wakes it too
                await channel.edit(archived=False)
        server = channel.guild.id if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else 0
        return channel, await messages(card, _permissions_in(channel), self._work(server), FILE_LIMIT, self._symbols)

    async def _for_token(self, token: _Token, card: Card) -> list[Message]:
        interaction = token.interaction
        share = self._work(interaction.guild_id or 0)
        return await messages(card, interaction.app_permissions, share, interaction.filesize_limit, self._symbols)

    async def _follow_up(self, token: _Token, card: Card) -> list[int]:
        """Posts a card by a token, and gives its messages: none if the token has died."""
        if token.expires < discord.utils.utcnow().timestamp():
            return []
        webhook = token.interaction.followup
        try:
            sent = [(await webhook.send(wait=True, **message)).id for message in await self._for_token(token, card)]
        except discord.HTTPException as error:
            if error.code not in TOKEN_DEAD:
                raise
            token.expires = 0
            return []
        token.lately = _Posted(sent, webhook)
        return sent

    async def _edit_by_token(self, token: _Token, posted: _Posted, card: Card) -> list[int]:
        ready = await self._for_token(token, card)
        if len(ready) != len(posted.messages):
            return []
        for message_id, message in zip(posted.messages, ready, strict=True):
            await posted.by.edit_message(message_id, **as_edit(message))
        return posted.messages

    async def latest_footers(self, channel_id: int) -> dict[str, int]:
        """Gives Umpire's latest messages by their last lines. A card's is its footer, which no other has."""
        footers: dict[str, int] = {}
        if not _permissions_in(self._client.get_channel(channel_id)).read_message_history:
            return footers
        with suppress(*UNDELIVERED):
            async for message in self._client.get_partial_messageable(channel_id).history(limit=_LOOK_BACK):
                if message.author == self._client.user:
                    footers[_last_line(message)] = message.id
        return footers

    async def find(self, channel_id: int, card: Card, last: int, noted: Sequence[int]) -> list[int]:
        """Gives all the messages of a card that ends in `last`. Some that it had before it grew are `noted`."""
        *missing, _ = (await self._prepare(channel_id, card))[1]
        found = [last]
        if missing:
            place = self._client.get_partial_messageable(channel_id)
            async for message in place.history(limit=_LOOK_BACK, before=discord.Object(last)):
                if missing and message.author == self._client.user and _is_page(message, missing[-1]):
                    found.insert(0, message.id)
                    missing.pop()
        return [each for each in noted if each not in found][: len(missing)] + found


def _is_page(message: discord.Message, page: Message) -> bool:
    text = page["embed"].description if "embed" in page else page["content"]
    return bool(text == (message.embeds[0].description if message.embeds else message.content))


def may_type(permissions: discord.Permissions, channel: object) -> bool:
    in_thread = isinstance(channel, discord.Thread)
    may_send = permissions.send_messages_in_threads if in_thread else permissions.send_messages
    return permissions.view_channel and may_send


def _last_line(message: discord.Message) -> str:
    text = message.content
    for embed in message.embeds:
        text = embed.footer.text or embed.description or text
    return text.rpartition("\n")[2].strip("_")


def _permissions_in(channel: object) -> discord.Permissions:
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # a thread whose parent is not in the cache
            return channel.permissions_for(channel.guild.me)
    return discord.Permissions.text()


async def has_left(client: discord.Client, guild_id: int, user_id: str) -> bool:
    """Asks Discord whether someone has left a server, and takes no other failure for a yes."""
    try:
        if guild := client.get_guild(guild_id):
            await guild.fetch_member(int(user_id))
    except UNDELIVERED as error:
        return isinstance(error, discord.NotFound)
    return False
