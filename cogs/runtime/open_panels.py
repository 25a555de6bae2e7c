"""Each person's open panel, so that a new one can take the old one away."""

from contextlib import suppress

import discord
from cachetools import TTLCache

from cogs.runtime.channels import TOKEN_SECONDS, UNDELIVERED

_MOST = 10_000


class OpenPanels:
    """Only a live token can delete a private message. A panel that outlives its token stays, and still works."""

    def __init__(self) -> None:
        self._open: TTLCache[tuple[int | None, int], tuple[discord.Webhook, int]] = TTLCache(
            _MOST, TOKEN_SECONDS, timer=lambda: discord.utils.utcnow().timestamp()
        )

    async def keep(self, interaction: discord.Interaction[discord.Client], message_id: int) -> None:
        """Notes the message in which an interaction has shown a panel, and deletes any other of that person's."""
        key = interaction.channel_id, interaction.user.id
        before = self._open.get(key)
        self._open[key] = interaction.followup, message_id
        if before and before[1] != message_id:
            with suppress(*UNDELIVERED):
                await before[0].delete_message(before[1])

    def forget(self, interaction: discord.Interaction[discord.Client]) -> None:
        self._open.pop((interaction.channel_id, interaction.user.id), None)
