"""`/files`: scenarios and tables that people bring."""

import asyncio
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from cogs.orders import Text
from cogs.runtime.client import Interaction
from cogs.ui import autocomplete
from cogs.ui.replies import Reply, answering
from referee.game.autocomplete import Suggestion, matching
from referee.scenarios import loading
from referee.scenarios import uploads as shelf
from referee.scenarios.loading import Brought, Tried
from reports.card import Card, File
from reports.cards.files import shelf_card, tried_card
from rules.files.decoding import check_size
from rules.refusal import Refusal
from storage import uploads


async def receive(attachment: discord.Attachment | None, game: str | None = None) -> tuple[Brought, Tried] | None:
    if attachment is None:
        return None
    check_size(attachment.size)
    file = Brought(attachment.filename, await attachment.read())
    return file, await asyncio.to_thread(loading.try_out, file, game)


async def keep(reply: Reply, file: Brought, tried: Tried) -> None:
    card = tried_card(tried)
    card.lines.append(await shelf.keep(reply.db, reply.call, file, tried))
    await reply.private(card)


async def uploaded(interaction: Interaction, kind: str | None = None) -> list[Suggestion]:
    found = await uploads.of_guild(interaction.client.play.db, interaction.guild_id or 0)
    game = interaction.namespace.game
    return [Suggestion(u.name, u.name) for u in found if kind in (None, u.kind) and game in (None, u.game)]


def from_shelf(kind: str | None = None, more: Sequence[str] = ()) -> autocomplete.Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = [*await uploaded(interaction, kind), *(Suggestion(name, name) for name in more)]
        return autocomplete.choices(matching(typed, found))

    return complete


class Files(commands.GroupCog, name="files", description="Your own scenarios and tables"):
    @app_commands.command(description="Check a scenario or tables, and keep it for this server")
    @app_commands.describe(file="A .toml or .csv file")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with answering(interaction) as reply:
            if received := await receive(file):
                await keep(reply, *received)

    @app_commands.command(name="list", description="This server's files, and the built-in ones")
    async def listing(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            await reply.private(shelf_card(await uploads.of_guild(reply.db, reply.call.guild_id), [*shelf.built_in()]))

    @app_commands.command(description="Get an upload, or a built-in file to start from")
    @app_commands.describe(name="Which file")
    @app_commands.autocomplete(name=from_shelf(more=[*shelf.built_in()]))
    async def download(self, interaction: Interaction, name: Text) -> None:
        async with answering(interaction) as reply:
            if not interaction.app_permissions.attach_files:
                raise Refusal("I need the Attach Files permission in this channel to send a file.")
            file = await shelf.fetch(reply.db, reply.call.guild_id, name)
            advice = "Edit it as plain text. /files upload checks it and keeps it for /game new."
            await reply.private(Card([advice], files=[File(file.filename, file.data)]))

    @app_commands.command(description="Remove an upload. Games that use it go on unchanged")
    @app_commands.describe(name="Which upload")
    @app_commands.autocomplete(name=from_shelf())
    async def remove(self, interaction: Interaction, name: Text) -> None:
        async with answering(interaction) as reply:
            await reply.private(Card([f"{await shelf.remove(reply.db, reply.call, name)} is removed."]))
