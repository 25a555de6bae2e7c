"""`/server`: what concerns a whole server."""

import asyncio
import logging
from contextlib import AsyncExitStack

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Client, Interaction
from cogs.ui.options import Text
from cogs.ui.replies import answering
from reports.card import Card
from reports.cards.privacy import BACKUPS, PURGE_LATER
from rules.refusal import Refusal
from rules.text.likeness import is_same
from rules.text.spans import Command
from storage import forgetting, purging

log = logging.getLogger("umpire")

_CONFIRMATION = "delete everything"


async def forget_server(client: Client, guild_id: int) -> None:
    """Deletes a server's data. It waits for work in hand, which would write a deleted game back or post from one."""
    db = client.play.db
    channels: list[int] = []
    async with AsyncExitStack() as held:
        # A campaign may open a battle in a new thread while we wait.
        while (now := await forgetting.channels(db, guild_id)) != channels:
            channels = now
            await held.aclose()
            for worker in (client.scheduler.campaigns, client.outbox, client.play):  # the order in which they nest
                for channel_id in channels:
                    await held.enter_async_context(worker.lock(channel_id))
        await forgetting.forget(db, guild_id, channels)


@app_commands.default_permissions(manage_guild=True)
class Server(commands.GroupCog, name="server", description="For those who manage this server"):
    def __init__(self) -> None:
        self._forgetting = asyncio.Lock()

    @app_commands.command(description="Delete every game, roll and upload that Umpire keeps for this server")
    @app_commands.describe(confirm=f"Type: {_CONFIRMATION}. Leave it out to see what would go")
    async def forget(self, interaction: Interaction, confirm: Text | None = None) -> None:
        async with answering(interaction) as reply:
            call = reply.call
            if not call.manages_server:  # a server can lift the default permission
                raise Refusal("Only a member with Manage Server can do that.")
            kept = await forgetting.holdings(reply.db, call.guild_id)
            if not is_same(confirm or "", _CONFIRMATION):
                raise Refusal(
                    f"Nothing is deleted yet. For this server I keep {kept}. To delete it all for good, running games "
                    "included, use ",
                    Command("server forget", f"confirm:{_CONFIRMATION}"),
                    ". ",
                    Command("audit export"),
                    " saves a game's record first.",
                )
            async with self._forgetting:
                await forget_server(interaction.client, call.guild_id)
            log.info("Server %s was forgotten at the request of user %s", call.guild_id, call.by.id)
            done = f"{call.by.name} had me delete all that I kept for this server: {kept}."
            card = Card([done, f"Old cards stay in their channels, but their games are gone. {BACKUPS}"])
            if not await purging.purge(reply.db):
                card.lines.append(PURGE_LATER)
            await reply.public(card)
