"""`/help`, `/rules`, and the welcome to a new server."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.runtime.channels import may_type
from cogs.runtime.client import Client, Interaction
from cogs.ui import autocomplete
from cogs.ui.options import Text
from cogs.ui.replies import answering
from referee import queries
from referee.game.autocomplete import Completion, matching
from reports.cards import rulebook
from reports.cards.campaign_status import campaign_help_card
from reports.cards.help import help_card, welcome_card
from rules.registry import TITLES
from storage import guilds


async def _topics(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    game = await autocomplete.game_here(interaction)
    pages = [Completion(f"{t.key} {TITLES[t.game]}", t.key) for t in rulebook.topics(game.game if game else None)]
    return autocomplete.choices(matching(typed, [*autocomplete.plainly(rulebook.own_topics(game)), *pages]))


def _place_to_welcome(guild: discord.Guild) -> discord.TextChannel | None:
    """Picks a channel that Umpire can post in, and if it can one where everyone may type, and so play."""
    channels = [channel for channel in (guild.system_channel, *guild.text_channels) if channel]
    usable = [channel for channel in channels if may_type(channel.permissions_for(guild.me), channel)]
    open_to_all = [channel for channel in usable if may_type(channel.permissions_for(guild.default_role), channel)]
    return next(iter(open_to_all or usable), None)


class Help(commands.Cog):
    def __init__(self, client: Client) -> None:
        self._client = client

    @app_commands.command(description="What you can do here, now")
    async def help(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            game = await queries.running_game(reply.db, reply.call.channel_id)
            campaign = None if game else await queries.running_campaign(reply.db, reply.call.channel_id)
            by = reply.call.by
            await reply.private(campaign_help_card(campaign, by) if campaign else help_card(game, by))

    @app_commands.command(description="A rule, and whether it is the publisher's or a house rule")
    @app_commands.describe(topic="Such as firing, morale, camping or bayonets")
    @app_commands.autocomplete(topic=_topics)
    async def rules(self, interaction: Interaction, topic: Text | None = None) -> None:
        async with answering(interaction) as reply:
            await reply.private(rulebook.rule_card(topic, await autocomplete.game_here(interaction)))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        db = self._client.play.db
        channel = _place_to_welcome(guild)
        if channel and not await guilds.welcomed(db, guild.id):
            await guilds.note_welcome(db, guild.id)
            await self._client.outbox.tell(channel.id, welcome_card())
