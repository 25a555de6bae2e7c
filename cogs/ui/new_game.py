"""The work of `/game new`, and the autocomplete of its options."""

from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands

from cogs.runtime.client import Interaction
from cogs.ui import access, autocomplete, files
from cogs.ui.replies import answering
from referee.clocks import durations
from referee.game import lobby
from referee.game.autocomplete import Completion, matching
from referee.scenarios import loading, uploads
from referee.scenarios.setups import scenario_called
from reports.cards.status import switch_text
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.registry import ruleset
from storage.trails import TrailKind


@dataclass(frozen=True)
class Wanted:
    game: str
    mode: str | None = None
    scenario: str | None = None
    pace: str = "untimed"
    file: discord.Attachment | None = None
    tables: discord.Attachment | None = None
    saved_tables: str | None = None
    variant: str | None = None
    switches: str | None = None


async def open_game(interaction: Interaction, wanted: Wanted) -> None:
    async with answering(interaction) as reply:
        access.check_member_may_type(interaction)
        rules = ruleset(wanted.game, wanted.mode)
        pace = durations.read_pace(wanted.pace)
        guild_id = reply.call.guild_id
        if wanted.tables and wanted.saved_tables:
            raise Refusal("Give tables: or saved_tables:, not both.")
        sent_file = await files.receive(reply, wanted.file, wanted.game) if wanted.file else None
        sent_tables = await files.receive(reply, wanted.tables, wanted.game) if wanted.tables else None
        name = wanted.scenario
        file = sent_file.file if sent_file else None
        if name and not file and await uploads.has_scenario(reply.db, guild_id, wanted.game, name):
            file = await uploads.fetch(reply.db, guild_id, name, "scenario")
            name = None
        tables = sent_tables.file if sent_tables else None
        if wanted.saved_tables:
            tables = await uploads.fetch(reply.db, guild_id, wanted.saved_tables, "tables")
        settle = partial(loading.settle, rules, name, file, tables, wanted.variant, wanted.switches)
        setup = await reply.work.long(settle) if file or tables else settle()
        await reply.change(partial(lobby.new_game, setup, pace), opens=TrailKind.GAME)
        for received in (sent_file, sent_tables):
            if received:
                await files.keep(reply, received)
        await access.warn_if_hindered(reply)


def _ruleset_so_far(interaction: Interaction) -> AnyRuleset | None:
    try:
        return ruleset(interaction.namespace.game, interaction.namespace.mode)
    except Refusal:
        return None


async def scenarios(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    rules = _ruleset_so_far(interaction)
    built_in = [Completion(scenario.name, key) for key, scenario in rules.scenarios.items()] if rules else []
    return autocomplete.choices(matching(typed, [*built_in, *await autocomplete.uploaded(interaction, "scenario")]))


async def variants(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    rules = _ruleset_so_far(interaction)
    known = scenario_called(rules, None).variants if rules else ()
    return autocomplete.choices(matching(typed, autocomplete.plainly(known)))


async def switches(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Completes the last of a list of switches, each turned the other way if it is on or off."""
    rules = _ruleset_so_far(interaction)
    if rules is None:
        return []
    before, comma, last = typed.rpartition(",")
    scenario = scenario_called(rules, None)
    found = []
    for name in scenario.switches:
        if name.startswith(last.strip().lower()):
            value = getattr(scenario, name)
            suggested = not value if isinstance(value, bool) else value
            found.append(f"{before}{comma} {name}:{switch_text(suggested)}".strip())
    return autocomplete.choices(autocomplete.plainly(found))
