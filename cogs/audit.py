"""`/audit`: the record of a channel's games and rolls."""

from discord import app_commands
from discord.ext import commands

from cogs import completion
from cogs.client import Interaction
from cogs.ordering import Text
from cogs.replies import answering
from referee import lookup
from referee.suggestions import Suggestion, matching
from reports import audit

_WHICH = "An earlier game in this channel"


async def _trails(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    trails = await lookup.recent_trails(interaction.client.play.db, interaction.channel_id or 0)
    found = [Suggestion(f"{t.row.id}: {t.title}, {t.head.entries} entries", str(t.row.id)) for t in trails]
    return completion.choices(matching(typed, found))


async def show_log(interaction: Interaction, number: int | str | None, last: int | None = None) -> None:
    async with answering(interaction) as reply:
        trail = await lookup.trail(reply.db, reply.call.channel_id, number)
        last = min(last or trail.head.entries, trail.head.entries)
        await reply.private(audit.log_card(trail, await lookup.entries(reply.db, trail, last - audit.PAGE + 1, last)))


class Audit(commands.GroupCog, name="audit", description="The record of every order and roll"):
    @app_commands.command(description="What has happened, a page at a time")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=_trails)
    async def log(self, interaction: Interaction, game: Text | None = None) -> None:
        await show_log(interaction, game)

    @app_commands.command(description="One roll, with its working and its proof")
    @app_commands.describe(number="The roll's number, as on its card", game=_WHICH)
    @app_commands.autocomplete(game=_trails)
    async def roll(self, interaction: Interaction, number: int, game: Text | None = None) -> None:
        async with answering(interaction) as reply:
            trail = await lookup.trail(reply.db, reply.call.channel_id, game)
            await reply.private(audit.roll_card(await lookup.entry_of_roll(reply.db, trail, number), number))
