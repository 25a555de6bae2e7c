"""Posting in a channel unasked, and seeing what has arrived there."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import aiohttp
import discord

from cogs.ui.messages import messages
from referee.workers import Share
from reports.card import Card

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
TOKEN_DEAD = {10015, 10062, 50027}

_NOT_LET_IN = {50001, 50013}
_TOKEN_SECONDS = 14 * 60  # of Discord's 15
_LOOK_BACK = 20


@dataclass
class _Token:
    interaction: discord.Interaction[discord.Client]
    expires: float
    needed: bool = False
    """The channel has refused a post since this was lent. Discord blocks an address that earns too many refusals."""


class Channels:
    def __init__(self, client: discord.Client, work: Callable[[int], Share]) -> None:
        self._client, self._work = client, work
        self._tokens: dict[int, _Token] = {}
        """Each channel's latest answered interaction, the oldest first."""

    def lend(self, interaction: discord.Interaction[discord.Client]) -> None:
        """Keeps an answered interaction, whose token can post even where Umpire itself may not."""
        now, channel_id = discord.utils.utcnow().timestamp(), interaction.channel_id or 0
        self._tokens.pop(channel_id, None)
        self._tokens[channel_id] = _Token(interaction, now + _TOKEN_SECONDS)
        while self._tokens[oldest := next(iter(self._tokens))].expires < now:
            del self._tokens[oldest]

    async def post(self, channel_id: int, card: Card, nonce: str | None = None) -> None:
        """Posts a card as Umpire or, where it has not been let in, by a live token."""
        token = self._tokens.get(channel_id)
        if token and token.needed and await _follow_up(token, card, self._work):
            return
        try:
            await self._send(channel_id, card, nonce)
        except discord.Forbidden as error:
            token = self._tokens.get(channel_id)
            if error.code not in _NOT_LET_IN or not (token and await _follow_up(token, card, self._work)):
                raise
            token.needed = True

    async def _send(self, channel_id: int, card: Card, nonce: str | None) -> None:
        # An archived thread is not in the cache.
        channel = self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
        assert isinstance(channel, discord.abc.Messageable)
        if isinstance(channel, discord.Thread) and channel.archived and not channel.locked:
            with suppress(discord.Forbidden):  # sending wakes it too
                await channel.edit(archived=False)
        server = channel.guild.id if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else 0
        for page, message in enumerate(await messages(card, _permissions_in(channel), self._work(server))):
            message["nonce"] = nonce and f"{nonce}.{page}"
            await channel.send(**message)

    async def latest_footers(self, channel_id: int) -> set[str]:
        """Gives the last line of each of Umpire's latest messages. A card's is its footer, which no other has."""
        footers: set[str] = set()
        if not _permissions_in(self._client.get_channel(channel_id)).read_message_history:
            return footers
        with suppress(*UNDELIVERED):
            async for message in self._client.get_partial_messageable(channel_id).history(limit=_LOOK_BACK):
                if message.author == self._client.user:
                    footers.add(_last_line(message))
        return footers


async def _follow_up(token: _Token, card: Card, work: Callable[[int], Share]) -> bool:
    """Posts a card by a token, and says whether that was still alive."""
    if token.expires < discord.utils.utcnow().timestamp():
        return False
    interaction = token.interaction
    share = work(interaction.guild_id or 0)
    try:
        for message in await messages(card, interaction.app_permissions, share, interaction.filesize_limit):
            await interaction.followup.send(**message)
    except discord.HTTPException as error:
        if error.code not in TOKEN_DEAD:
            raise
        token.expires = 0
        return False
    return True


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
