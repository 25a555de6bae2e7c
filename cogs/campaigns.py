"""`/campaign`: linked battles."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction, home_for_threads
from cogs.ui import access, autocomplete
from cogs.ui.options import Text, offer_games
from cogs.ui.replies import answering
from referee import queries
from referee.campaigns import running as campaigns
from referee.clocks import durations
from referee.game.autocomplete import matching
from referee.play import Change
from reports.cards.campaign import NEEDS_THREADS, roster_card, standings_card
from rules.refusal import Refusal
from rules.registry import CARRY_OVER
from storage.trails import TrailKind


async def change_campaign(interaction: Interaction, work: Change, campaign_id: int | None = None) -> None:
    async with answering(interaction) as reply:
        await reply.change(work, opens=TrailKind.CAMPAIGN, game_id=campaign_id)
        await interaction.client.scheduler.campaigns.advance(reply.call.guild_id, reply.call.channel_id)


async def _improvements(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    campaign = await queries.running_campaign(interaction.client.play.db, interaction.channel_id or 0)
    choices = CARRY_OVER[campaign.game].choices if campaign else ()
    return autocomplete.choices(matching(typed, autocomplete.plainly(choices)))


class Campaigns(commands.GroupCog, name="campaign", description="Linked battles for two or more players"):
    def __init__(self) -> None:
        offer_games(self.new, CARRY_OVER)

    @app_commands.command(description="Open a campaign in this channel. Each battle gets a thread")
    @app_commands.describe(
        game="Which game",
        turns="How many battles each player fights. Default: 3",
        length="The most that a campaign turn lasts, such as 10 days. Default: 2 weeks",
        pace="The clock in each battle. Default: async",
    )
    @app_commands.autocomplete(pace=autocomplete.paces)
    async def new(
        self,
        interaction: Interaction,
        game: str,
        turns: app_commands.Range[int, 1, 30] = 3,
        length: Text = "2 weeks",
        pace: Text = "async",
    ) -> None:
        async with answering(interaction) as reply:
            if not (home_for_threads(interaction) and interaction.app_permissions.send_messages):
                raise Refusal(f"{NEEDS_THREADS} {access.how_to_grant(interaction) or ''}".strip())
            new = partial(campaigns.new, game, turns, durations.read(length), durations.read_pace(pace))
            await reply.change(new, opens=TrailKind.CAMPAIGN)

    @app_commands.command(description="Join this channel's campaign")
    async def join(self, interaction: Interaction) -> None:
        await change_campaign(interaction, campaigns.join)

    @app_commands.command(description="Organiser: pair the players and open the first battles")
    async def start(self, interaction: Interaction) -> None:
        await change_campaign(interaction, campaigns.start)

    @app_commands.command(description="The standings, and this turn's battles")
    async def status(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            await interaction.client.scheduler.campaigns.advance(reply.call.guild_id, reply.call.channel_id, asked=True)
            await reply.private(standings_card(await queries.latest_campaign(reply.db, reply.call.channel_id)))

    @app_commands.command(description="What each player carries from battle to battle")
    @app_commands.describe(improve="Frag: the stat that your next win should raise")
    @app_commands.autocomplete(improve=_improvements)
    async def roster(self, interaction: Interaction, improve: Text | None = None) -> None:
        async with answering(interaction) as reply:
            if improve:
                await reply.change(partial(campaigns.choose, improve), opens=TrailKind.CAMPAIGN)
            await reply.private(roster_card(await queries.latest_campaign(reply.db, reply.call.channel_id)))

    @app_commands.command(description="Organiser: stop the campaign with no winner")
    async def end(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            if not await reply.set_aside(TrailKind.CAMPAIGN):
                await reply.change(campaigns.end, opens=TrailKind.CAMPAIGN)
