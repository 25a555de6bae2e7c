"""`/files`: scenarios and tables that people bring."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui import autocomplete
from cogs.ui.files import keep, receive
from cogs.ui.options import Text
from cogs.ui.replies import answering
from referee.game.autocomplete import matching
from referee.scenarios import uploads
from referee.scenarios.forces import saving
from reports.card import Card, File, marked
from reports.cards.files import files_card
from rules.refusal import Refusal
from rules.text.english import counted
from rules.text.likeness import is_same
from rules.text.spans import Command
from storage import photos
from storage.uploads import of_guild

_PRUNE = "delete photos"


async def _any_file(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = [*await autocomplete.uploaded(interaction), *autocomplete.plainly(uploads.built_in())]
    return autocomplete.choices(matching(typed, found))


class Files(commands.GroupCog, name="files", description="Your own scenarios and tables"):
    @app_commands.command(description="Check a scenario, tables or a campaign, and keep it for this server")
    @app_commands.describe(file="A .toml, .csv, .xlsx or .ods file")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with answering(interaction) as reply:
            await keep(reply, await receive(reply, file))

    @app_commands.command(name="list", description="This server's files, and the built-in ones")
    async def listing(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            await reply.private(files_card(await of_guild(reply.db, reply.call.guild_id), list(uploads.built_in())))

    @app_commands.command(description="Get an upload, or a built-in file to start from")
    @app_commands.describe(name="Which file")
    @app_commands.autocomplete(name=_any_file)
    async def download(self, interaction: Interaction, name: Text) -> None:
        async with answering(interaction) as reply:
            if not interaction.app_permissions.attach_files:
                raise Refusal("I need the Attach Files permission in this channel to send a file.")
            file = await uploads.fetch(reply.db, reply.call.guild_id, name)
            how = "in a spreadsheet" if file.filename.lower().endswith((".csv", ".xlsx", ".ods")) else "as plain text"
            advice = marked(f"Edit it {how}. `/files upload` checks it and keeps it for `/game new`.")
            if file.filename.endswith(saving.SUFFIX):
                advice = marked("Edit it as plain text, and paste it into the box that `/roster force` opens.")
            await reply.private(Card([advice], files=[File(file.filename, file.data)]))

    @app_commands.command(description="Remove an upload. Games that use it go on unchanged")
    @app_commands.describe(name="Which upload")
    @app_commands.autocomplete(name=autocomplete.from_uploads())
    async def remove(self, interaction: Interaction, name: Text) -> None:
        async with answering(interaction) as reply:
            await reply.private(Card([f"{await uploads.remove(reply.db, reply.call, name)} is removed."]))

    @app_commands.command(description="Manage Server: delete the photos of finished games, to make room for more")
    @app_commands.describe(confirm=f"Type: {_PRUNE}. Leave it out to see how many would go")
    async def prune(self, interaction: Interaction, confirm: Text | None = None) -> None:
        async with answering(interaction) as reply:
            if not reply.call.manages_server:
                raise Refusal("Only a member with Manage Server can do that.")
            in_all, finished = await photos.count(reply.db, reply.call.guild_id)
            if not is_same(confirm or "", _PRUNE):
                raise Refusal(
                    f"Nothing is deleted yet. This server has {counted(in_all, 'photo')}, {finished} of them from "
                    "finished games. To delete those for good, use ",
                    Command("files prune", f"confirm:{_PRUNE}"),
                    ". The games' records stay, as do the cards in Discord.",
                )
            await photos.delete_finished(reply.db, reply.call.guild_id)
            done = f"{reply.call.by.name} had me delete {counted(finished, 'photo')} of finished games."
            await reply.public(Card([done]))
