"""The work of `/campaign new`, and the autocomplete of its options."""

from dataclasses import dataclass, replace
from functools import partial

import discord
from discord import app_commands

from cogs.runtime.client import Interaction, home_for_threads
from cogs.ui import access, autocomplete, files, new_game
from cogs.ui.replies import Reply, answering
from referee.campaigns import planning, running
from referee.campaigns.planning import Wanted
from referee.clocks import durations
from referee.scenarios import uploads
from referee.scenarios.loading import UserFile
from reports.cards.campaign_status import NEEDS_THREADS
from rules.refusal import Refusal
from storage.trails import TrailKind


@dataclass(frozen=True)
class Extras:
    """The options that are still to be fetched or read."""

    length: str | None
    orders: str | None
    pace: str
    file: discord.Attachment | None
    saved: str | None
    scenarios: str | None
    tables: discord.Attachment | None


async def open_campaign(interaction: Interaction, wanted: Wanted, extras: Extras) -> None:
    async with answering(interaction) as reply:
        if not (home_for_threads(interaction) and interaction.app_permissions.send_messages):
            raise Refusal(f"{NEEDS_THREADS} {access.how_to_grant(interaction) or ''}".strip())
        length, orders = (durations.read(typed) if typed else None for typed in (extras.length, extras.orders))
        pace = durations.read_pace(extras.pace)
        if extras.file and extras.saved:
            raise Refusal("Give file: or saved:, not both.")
        sent = await files.receive(reply, extras.file, wanted.game) if extras.file else None
        tables = await files.receive(reply, extras.tables, wanted.game) if extras.tables else None
        file = sent.file if sent else None
        if extras.saved:
            file = await uploads.fetch(reply.db, reply.call.guild_id, extras.saved, "campaign", wanted.game)
        names = filter(None, map(str.strip, (extras.scenarios or "").split(",")))
        scenarios = [await _scenario(reply, wanted.game, name) for name in names]
        wanted = replace(wanted, file=file, scenarios=scenarios, tables=tables.file if tables else None)
        plan = await reply.work.long(planning.settle, wanted)
        await reply.change(partial(running.new, plan, length, orders, pace), opens=TrailKind.CAMPAIGN)
        for received in filter(None, (sent, tables)):
            await files.keep(reply, received)


async def _scenario(reply: Reply, game: str, name: str) -> str | UserFile:
    """Gives the server's upload of that name, or else the name, for a built-in scenario."""
    if await uploads.has_scenario(reply.db, reply.call.guild_id, game, name):
        return await uploads.fetch(reply.db, reply.call.guild_id, name, "scenario", game)
    return name


async def scenarios(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Completes the last of a list of scenarios."""
    before, comma, last = typed.rpartition(",")
    found = [
        f"{before}{comma} {choice.value}".strip() for choice in await new_game.scenarios(interaction, last.strip())
    ]
    return autocomplete.choices(autocomplete.plainly(found))
