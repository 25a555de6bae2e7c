"""The work of `/game new`."""

import asyncio
from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands

from cogs import files
from cogs.runtime.client import PERMISSIONS, Interaction, named
from cogs.ui import autocomplete
from cogs.ui.replies import answering
from referee.clocks import durations
from referee.game import lobby
from referee.game.autocomplete import Suggestion, matching
from referee.scenarios import loading, uploads
from reports.card import Card
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.text.english import listed


@dataclass(frozen=True)
class Wanted:
    game: str
    mode: str
    scenario: str | None = None
    pace: str = "untimed"
    file: discord.Attachment | None = None
    tables: discord.Attachment | None = None
    saved_tables: str | None = None
    variant: str | None = None
    switches: str | None = None


async def open_game(interaction: Interaction, wanted: Wanted) -> None:
    async with answering(interaction) as reply:
        rules, pace, guild_id = (
            RULESETS[wanted.game, wanted.mode],
            durations.read_pace(wanted.pace),
            reply.call.guild_id,
        )
        if wanted.tables and wanted.saved_tables:
            raise Refusal("Give tables: or saved_tables:, not both.")
        received = [await files.receive(attachment, wanted.game) for attachment in (wanted.file, wanted.tables)]
        file, tables = (pair[0] if pair else None for pair in received)
        name = wanted.scenario
        if name and not file and await uploads.holds(reply.db, guild_id, wanted.game, name):
            file, name = await uploads.fetch(reply.db, guild_id, name, "scenario"), None
        if wanted.saved_tables:
            tables = await uploads.fetch(reply.db, guild_id, wanted.saved_tables, "tables")
        scenario = await asyncio.to_thread(loading.settle, rules, name, file, tables, wanted.variant, wanted.switches)
        await reply.change(partial(lobby.new_game, rules, scenario, pace), opens="game")
        for pair in filter(None, received):
            await files.keep(reply, *pair)
        if missing := _missing_permissions(interaction):
            advice = "The game will work, but ask an admin to grant them so that I can post everything in full."
            await reply.private(Card([f"In this channel I lack: {listed(missing)}.", advice]))


def _missing_permissions(interaction: Interaction) -> list[str]:
    missing = PERMISSIONS & ~interaction.app_permissions
    if isinstance(interaction.channel, discord.Thread):
        missing.update(send_messages=False, create_public_threads=False)
    return named(missing)


async def scenarios(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    rules = RULESETS.get((interaction.namespace.game, interaction.namespace.mode or "board"))
    found = [Suggestion(scenario.name, key) for key, scenario in rules.scenarios.items()] if rules else []
    return autocomplete.choices(matching(typed, [*found, *await files.uploaded(interaction, "scenario")]))


async def variants(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    rules = RULESETS.get((interaction.namespace.game, "tabletop"))
    known = lobby.scenario_called(rules, None).variants if rules else ()
    return autocomplete.choices(matching(typed, [Suggestion(variant, variant) for variant in known]))


async def switches(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Completes the last of a list."""
    if not (rules := RULESETS.get((interaction.namespace.game, interaction.namespace.mode or "board"))):
        return []
    before, comma, last = typed.rpartition(",")
    scenario = lobby.scenario_called(rules, None)
    values = {name: getattr(scenario, name) for name in scenario.switches if name.startswith(last.strip().lower())}
    flipped = {name: ("off" if value else "on") if isinstance(value, bool) else value for name, value in values.items()}
    return autocomplete.choices(
        Suggestion(text := f"{before}{comma} {name}:{value}".strip(), text) for name, value in flipped.items()
    )
