"""`/campaign`: leagues, and campaigns on a map."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs import campaign_orders, photos
from cogs.runtime.client import Interaction
from cogs.ui import autocomplete, campaign_home, new_campaign
from cogs.ui.new_campaign import Extras
from cogs.ui.options import Text, offer_games
from cogs.ui.replies import Reply, answering, person_of
from referee import queries
from referee.campaigns import annals, members, naming, reporting, running, timing
from referee.campaigns.planning import Wanted
from referee.campaigns.record import Campaign
from referee.campaigns.rights import check_organises
from referee.game.autocomplete import Completion, matching
from referee.photos import album
from referee.play import Change
from reports import button_ids as ids
from reports.cards.campaign_status import roster_card, status_card
from reports.chronicle.card import chronicle_card
from rules.refusal import Refusal
from rules.registry import CARRY_OVER
from storage.trails import TrailKind


async def change_campaign(
    interaction: Interaction, work: Change, campaign_id: int | None = None, *, even_if_over: bool = False
) -> None:
    async with answering(interaction) as reply:
        await campaign_home.change(reply, work, campaign_id, even_if_over=even_if_over)


async def press_in_lobby(interaction: Interaction, button: ids.CampaignLobby) -> None:
    async with answering(interaction) as reply:
        if button.act == "start":
            await _start(reply, button.trail_id)
        elif button.act == "computer":
            await campaign_home.change(reply, partial(members.add_computer, None), button.trail_id)
        else:
            sides = (await campaign_home.find(reply, button.trail_id)).plan.sides
            side = {f"join{number}": side.name for number, side in enumerate(sides)}.get(button.act)
            await campaign_home.change(reply, partial(members.join, side), button.trail_id)


async def _start(reply: Reply, campaign_id: int | None = None) -> None:
    runner = reply.interaction.client.scheduler.campaigns
    await runner.drop_leavers(reply.call.guild_id, campaign_home.channel_of(reply.interaction))
    await campaign_home.change(reply, running.start, campaign_id)


async def show_roster(interaction: Interaction, campaign_id: int | None = None) -> None:
    async with answering(interaction) as reply:
        await reply.private(roster_card(await campaign_home.find(reply, campaign_id), reply.call.by))


async def send_chronicle(interaction: Interaction, campaign_id: int | None = None) -> None:
    async with answering(interaction) as reply:
        if not interaction.app_permissions.attach_files:
            raise Refusal("I need the Attach Files permission in this channel to send the chronicle.")
        campaign_id = campaign_id or (await campaign_home.find(reply)).id
        story = await annals.gather(reply.db, campaign_home.channel_of(interaction), campaign_id)
        await reply.private(await reply.work.long(chronicle_card, story, interaction.filesize_limit))


def _from_campaign(source: Callable[[Campaign, Interaction], Iterable[Completion]]) -> autocomplete.Completer:
    async def completer(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            campaign = await queries.latest_campaign(interaction.client.play.db, campaign_home.channel_of(interaction))
            return autocomplete.choices(matching(typed, source(campaign, interaction)))
        except Refusal:
            return []

    return completer


@_from_campaign
def _improvements(campaign: Campaign, interaction: Interaction) -> Iterable[Completion]:
    return autocomplete.plainly(campaign.carry_over.choices)


@_from_campaign
def _sides(campaign: Campaign, interaction: Interaction) -> Iterable[Completion]:
    return autocomplete.plainly(side.name for side in campaign.plan.sides)


@_from_campaign
def _my_forces(campaign: Campaign, interaction: Interaction) -> Iterable[Completion]:
    entrant = campaign.entry_of(person_of(interaction.user))
    return autocomplete.plainly(campaign.forces[force].name for force in (entrant.forces if entrant else ()))


@_from_campaign
def _battles(campaign: Campaign, interaction: Interaction) -> Iterable[Completion]:
    """Offers the battle of this thread first, and then the latest."""
    open_to_change = [battle for battle in reversed(campaign.battles) if reporting.can_be_changed(campaign, battle)]
    open_to_change.sort(key=lambda battle: battle.thread_id != interaction.channel_id)
    return [Completion(f"{each.number} {campaign.battle_title(each)}", str(each.number)) for each in open_to_change]


@_from_campaign
def _winners(campaign: Campaign, interaction: Interaction) -> Iterable[Completion]:
    battle = reporting.battle_called(campaign, interaction.namespace.battle or "")
    return autocomplete.plainly([campaign.side_name(battle, 0), campaign.side_name(battle, 1), "draw"])


class Campaigns(commands.GroupCog, name="campaign", description="Linked battles: a league, or a war on a map"):
    def __init__(self) -> None:
        offer_games(self.new, CARRY_OVER)

    @app_commands.command(description="Open a campaign in this channel. Each battle gets a thread")
    @app_commands.describe(
        game="Which game",
        turns="How many campaign turns. Default: 3 in a league, or as the map has it",
        length="The most that a turn's battles last, such as 10 days. Default: long enough to finish",
        pace="The clock in each battle. Default: async",
        name="What to call it",
        kind="league: everyone is paired each turn. map: two sides march in secret, and fight where they meet",
        mode="Where battles are fought. Default: on the board",
        file="Your own campaign as .toml, or a scenario for a league",
        saved="A campaign that was uploaded before",
        scenarios="League: the scenario for each turn, with commas between",
        tables="Your own tables or cards, as .toml, .csv, .xlsx or .ods",
        orders="Map: the time to give orders in. Default: 2 days",
    )
    @app_commands.autocomplete(
        pace=autocomplete.paces, saved=autocomplete.from_uploads("campaign"), scenarios=new_campaign.scenarios
    )
    async def new(
        self,
        interaction: Interaction,
        game: str,
        turns: app_commands.Range[int, 1, 30] | None = None,
        length: Text | None = None,
        pace: Text = "async",
        name: Text | None = None,
        kind: Literal["league", "map"] | None = None,
        mode: Literal["board", "tabletop"] | None = None,
        file: discord.Attachment | None = None,
        saved: Text | None = None,
        scenarios: Text | None = None,
        tables: discord.Attachment | None = None,
        orders: Text | None = None,
    ) -> None:
        extras = Extras(length, orders, pace, file, saved, scenarios, tables)
        await new_campaign.open_campaign(interaction, Wanted(game, name, kind, mode, turns), extras)

    @app_commands.command(description="Join this channel's campaign")
    @app_commands.describe(side="Map: the side to play for. Default: the one with fewer players")
    @app_commands.autocomplete(side=_sides)
    async def join(self, interaction: Interaction, side: Text | None = None) -> None:
        await change_campaign(interaction, partial(members.join, side))

    @app_commands.command(description="Leave the campaign. On a map, a team-mate or the computer takes over")
    async def leave(self, interaction: Interaction) -> None:
        await change_campaign(interaction, members.leave)

    @app_commands.command(description="Map: give the computer a side, or your own side's spare forces")
    @app_commands.describe(side="Default: the one with fewer players")
    @app_commands.autocomplete(side=_sides)
    async def computer(self, interaction: Interaction, side: Text | None = None) -> None:
        await change_campaign(interaction, partial(members.add_computer, side))

    @app_commands.command(description="Organiser: begin the first turn")
    async def start(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            await _start(reply)

    @app_commands.command(description="Map: your private panel for this turn's orders")
    async def orders(self, interaction: Interaction) -> None:
        await campaign_orders.show(interaction)

    @app_commands.command(description="The map or the standings, and this turn's battles")
    async def status(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            await campaign_home.move_on(reply, asked=True)
            await reply.private(status_card(await campaign_home.find(reply), reply.call.by))

    @app_commands.command(description="Each force's men, with their weapons, wounds and kills")
    @app_commands.describe(improve="Frag: the stat that your next win should raise")
    @app_commands.autocomplete(improve=_improvements)
    async def roster(self, interaction: Interaction, improve: Text | None = None) -> None:
        async with answering(interaction) as reply:
            if improve:
                await campaign_home.commit(reply, partial(naming.choose, improve))
            await reply.private(roster_card(await campaign_home.find(reply), reply.call.by))

    @app_commands.command(name="name", description="Name your force, or its men")
    @app_commands.describe(
        name="The force's new name",
        figures="Its men's names in order, with commas between. A blank passes over a man",
        force="Which of your forces. Default: the first",
    )
    @app_commands.autocomplete(force=_my_forces)
    async def christen(
        self,
        interaction: Interaction,
        name: Text | None = None,
        figures: app_commands.Range[str, 1, 1000] | None = None,
        force: Text | None = None,
    ) -> None:
        await change_campaign(interaction, partial(naming.name, name, figures, force))

    @app_commands.command(description="Report or correct a battle's result. A player needs the other side to agree")
    @app_commands.describe(battle="Its number", winner="The side or player that won, or draw")
    @app_commands.autocomplete(battle=_battles, winner=_winners)
    async def result(self, interaction: Interaction, battle: Text, winner: Text) -> None:
        await change_campaign(interaction, partial(reporting.report, battle, winner), even_if_over=True)

    @app_commands.command(description="The story so far, as a page to open in a browser")
    async def chronicle(self, interaction: Interaction) -> None:
        await send_chronicle(interaction)

    @app_commands.command(description="Organiser: post a piece of the story, which goes in the chronicle")
    @app_commands.describe(text="The story", image="A picture to go with it")
    async def note(
        self, interaction: Interaction, text: app_commands.Range[str, 1, 1500], image: discord.Attachment | None = None
    ) -> None:
        async with answering(interaction) as reply:
            if image is None:
                await campaign_home.change(reply, partial(running.post_story, text))
                return
            check_organises(await campaign_home.find(reply), reply.call)
            with photos.handing_back(text):
                await campaign_home.change(
                    reply, partial(album.add_to_a_story, await photos.copy_of(reply, image), text)
                )

    @app_commands.command(description="Organiser: have a battle fought on a real table, before its second turn")
    @app_commands.describe(battle="Its number")
    @app_commands.autocomplete(battle=_battles)
    async def tabletop(self, interaction: Interaction, battle: Text) -> None:
        await change_campaign(interaction, partial(reporting.move_to_the_table, battle))

    @app_commands.command(description="Organiser: stop the campaign's clock, and those of its battles")
    async def pause(self, interaction: Interaction) -> None:
        await change_campaign(interaction, timing.pause)

    @app_commands.command(description="Organiser: go on with a paused campaign")
    async def resume(self, interaction: Interaction) -> None:
        await change_campaign(interaction, timing.resume)

    @app_commands.command(description="Organiser: give this turn's orders or battles more time")
    @app_commands.describe(time="How much more, such as 3 days")
    @app_commands.autocomplete(time=autocomplete.from_list("1 day", "3 days", "1 week"))
    async def extend(self, interaction: Interaction, time: Text) -> None:
        await change_campaign(interaction, partial(timing.extend, time))

    @app_commands.command(description="Organiser: take a player out of the campaign")
    @app_commands.describe(player="Who is to go")
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        await change_campaign(interaction, partial(members.remove, person_of(player)))

    @app_commands.command(description="Organiser: give a player's place to someone else")
    @app_commands.describe(player="Who is to go", successor="Who takes over their forces, points and battles")
    async def replace(self, interaction: Interaction, player: discord.User, successor: discord.User) -> None:
        async with answering(interaction) as reply:
            if successor.bot:
                raise Refusal("A bot cannot take a place. Name a person.")
            await campaign_home.change(reply, partial(members.replace, person_of(player), person_of(successor)))

    @app_commands.command(description="Organiser: stop the campaign with no winner")
    async def end(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            if not await reply.set_aside(TrailKind.CAMPAIGN):
                await campaign_home.change(reply, running.end)
