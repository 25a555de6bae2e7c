"""The private panel on which a campaign's orders are given."""

from collections.abc import Sequence
from functools import partial

from cogs.runtime.client import Interaction
from cogs.ui import campaign_home
from cogs.ui.panels import panel_message
from cogs.ui.replies import Reply, answering
from referee.campaigns import marches
from referee.campaigns.record import Campaign
from reports import button_ids as ids
from reports.card import Line, split_lines
from reports.panel.campaign import orders_panel
from rules.campaigns.theatre import HOLD, REST, Intent
from rules.refusal import Refusal


async def show(interaction: Interaction, campaign_id: int | None = None, force: int | None = None) -> None:
    async with answering(interaction) as reply:
        await _draw(reply, await campaign_home.find(reply, campaign_id), force)


async def _draw(reply: Reply, campaign: Campaign, force: int | None, notices: Sequence[Line] = ()) -> None:
    """Shows one of the caller's forces: the one asked for, or else the first that has no order."""
    own = marches.forces_to_order(campaign, reply.call.by)
    if force not in own:
        force = next((each for each in own if each not in campaign.intents), own[0])
    panel, interaction = orders_panel(campaign, own, force, notices), reply.interaction
    await reply.panel(await panel_message(panel, interaction.app_permissions, reply.work, interaction.client.symbols))


async def give(interaction: Interaction, button: ids.CampaignOrder) -> None:
    """Sets an order. The last one to come in sets every force marching."""
    intent = {"hold": HOLD, "rest": REST}.get(button.order) or Intent(to=int(button.order))
    async with answering(interaction) as reply:
        order = partial(marches.give_order, button.turn, button.force, intent)
        try:
            campaign = Campaign.load((await campaign_home.commit(reply, order, button.trail_id)).row)
        except Refusal as refusal:
            campaign = await campaign_home.find(reply, button.trail_id)
            await _draw(reply, campaign, None, split_lines(("⚠️ ", *refusal.spans)))
            return
        if campaign.awaited or campaign.paused_at:
            has_more = any(entrant.person.id == reply.call.by.id for entrant in campaign.awaited)
            await _draw(reply, campaign, None if has_more else button.force)
        else:
            await reply.close_panel()
            await campaign_home.move_on(reply, campaign.id)
