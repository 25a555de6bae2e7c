"""Finding a campaign from its own channel or from a battle's thread, and changing it from either."""

from dataclasses import replace

import discord

from cogs.runtime.client import Interaction
from cogs.ui.replies import Reply
from referee import queries
from referee.campaigns.record import Campaign
from referee.play import Change, Played
from reports.card import Card
from reports.wording.dispatch import told
from rules.refusal import Refusal
from rules.text.spans import Command
from storage.trails import TrailKind


def channel_of(interaction: Interaction) -> int:
    """Gives the channel whose campaign is meant. A thread can have none of its own."""
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id or 0


async def find(reply: Reply, campaign_id: int | None = None) -> Campaign:
    """Gives the running campaign, or else the last one. A button names its own."""
    campaign = await queries.latest_campaign(reply.db, channel_of(reply.interaction))
    if campaign_id not in (None, campaign.id):
        raise Refusal(
            "That button belongs to a campaign that is over. ", Command("campaign status"), " shows this one."
        )
    return campaign


async def governs_here(reply: Reply) -> bool:
    """Says whether the caller is in a running campaign's battle, or in its channel with no other game."""
    if game := await queries.running_game(reply.db, reply.call.channel_id):
        return await queries.battle_of(reply.db, game) is not None
    return await queries.running_campaign(reply.db, channel_of(reply.interaction)) is not None


async def commit(reply: Reply, work: Change, campaign_id: int | None = None, *, even_if_over: bool = False) -> Played:
    """Saves a change to the campaign. Its card is then owed."""
    on = (await find(reply, campaign_id)).id if even_if_over else None
    here = reply.call
    reply.call = replace(here, channel_id=channel_of(reply.interaction))
    try:
        return await reply.commit(work, opens=TrailKind.CAMPAIGN, on=on, game_id=campaign_id)
    finally:
        reply.call = here


async def change(reply: Reply, work: Change, campaign_id: int | None = None, *, even_if_over: bool = False) -> None:
    """Changes the campaign, posts the card in its own channel, and moves it on."""
    played = await commit(reply, work, campaign_id, even_if_over=even_if_over)
    if played.row.channel_id == reply.call.channel_id:
        await reply.answer_with(played)
    elif played.entry:
        await reply.private(Card(told(played.entry.events())))
        await reply.interaction.client.outbox.announce(played)
    await move_on(reply, played.row.id)


async def move_on(reply: Reply, campaign_id: int | None = None, *, asked: bool = False) -> None:
    runner = reply.interaction.client.scheduler.campaigns
    await runner.advance(reply.call.guild_id, channel_of(reply.interaction), campaign_id=campaign_id, asked=asked)
