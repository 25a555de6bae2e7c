"""`/audit`: the record of a channel's games and rolls."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui import autocomplete
from cogs.ui.options import Text
from cogs.ui.replies import Reply, answering
from referee import queries
from referee.game.autocomplete import Completion, matching
from referee.journal import log
from referee.journal.entry import Entry
from referee.journal.log import Filter
from referee.journal.verify import verify_file, verify_trail
from referee.queries import Trail
from reports.cards import audit
from reports.cards.exports import exported, verdict_card
from reports.cards.luck import luck_in
from rules.refusal import Refusal
from rules.text.names import match_word

_LARGEST_UPLOAD = 10 * 2**20
_WHICH = "An earlier game in this channel"


async def _trails(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    trails = await queries.recent_trails(interaction.client.play.db, interaction.channel_id or 0)
    found = [Completion(f"{t.row.id}: {t.summary}", str(t.row.id)) for t in trails]
    return autocomplete.choices(matching(typed, found))


async def _kinds(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    trails = await queries.recent_trails(interaction.client.play.db, interaction.channel_id or 0)
    kinds = log.kinds_in(trails[0]) if trails else []
    return autocomplete.choices(matching(typed, autocomplete.plainly(kinds)))


async def show_log(interaction: Interaction, number: int | str | None, only: Filter, last: int | None = None) -> None:
    async with answering(interaction) as reply:
        trail = await queries.trail(reply.db, reply.call.channel_id, number)
        if only.kind:
            only = replace(only, kind=match_word(only.kind, log.kinds_in(trail), "kind of entry"))
        await reply.private(audit.log_card(trail, await log.page(reply.db, reply.work, trail, only, last), only))


async def show_roll(interaction: Interaction, which: int | str | None, number: int) -> None:
    """Shows a roll from the trail named, or else from the last used that has one, and offers any other that has."""
    async with answering(interaction) as reply:
        having_it = await queries.trails_with_roll(reply.db, reply.call.channel_id, number)
        if which is None and having_it:
            trail, *others = having_it
        else:
            trail, others = await queries.trail(reply.db, reply.call.channel_id, which), []
        entry = await queries.entry_of_roll(reply.db, trail, number)
        card = audit.roll_card(trail, entry, number, await queries.showing_of(reply.db, trail, entry))
        audit.offer_others(card, others, number)
        await reply.private(card)


async def _whole(reply: Reply, number: str | None) -> tuple[Trail, list[Entry]]:
    trail = await queries.trail(reply.db, reply.call.channel_id, number)
    return trail, await queries.entries(reply.db, trail)


class Audit(commands.GroupCog, name="audit", description="The record of every order and roll"):
    @app_commands.command(name="log", description="What has happened, a page at a time")
    @app_commands.describe(
        player="Only what this person did",
        turn="Only this turn, move or round",
        kind="Only one kind, such as fire, morale, roll or referee",
        game=_WHICH,
    )
    @app_commands.autocomplete(kind=_kinds, game=_trails)
    async def show(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        turn: app_commands.Range[int, 1, 9999] | None = None,
        kind: Text | None = None,
        game: Text | None = None,
    ) -> None:
        await show_log(interaction, game, Filter(str(player.id) if player else "", turn or 0, kind or ""))

    @app_commands.command(description="One roll, with its working and its proof")
    @app_commands.describe(number="The roll's number, as on its card", game=_WHICH)
    @app_commands.autocomplete(game=_trails)
    async def roll(self, interaction: Interaction, number: int, game: Text | None = None) -> None:
        await show_roll(interaction, game, number)

    @app_commands.command(description="The whole record as JSON, and its rolls as CSV")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=_trails)
    async def export(self, interaction: Interaction, game: Text | None = None) -> None:
        async with answering(interaction) as reply:
            if not interaction.app_permissions.attach_files:
                raise Refusal("I need the Attach Files permission in this channel to send an export.")
            trail, entries = await _whole(reply, game)
            await reply.private(await reply.work.long(exported, trail, entries))

    @app_commands.command(description="Check every roll and hash of this channel's record, or of an export")
    @app_commands.describe(file="An export's .json file", game=_WHICH)
    @app_commands.autocomplete(game=_trails)
    async def verify(
        self, interaction: Interaction, file: discord.Attachment | None = None, game: Text | None = None
    ) -> None:
        async with answering(interaction) as reply:
            if file is None:
                verdict = await reply.work.long(verify_trail, *await _whole(reply, game))
            elif file.size > _LARGEST_UPLOAD:
                raise Refusal(f"I check files of up to {_LARGEST_UPLOAD // 2**20} MB. Use umpire verify for that one.")
            else:
                verdict = await reply.work.long(verify_file, await file.read(), _LARGEST_UPLOAD)
            await reply.private(verdict_card(verdict))

    @app_commands.command(description="Each player's rolls against what the odds expected")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=_trails)
    async def luck(self, interaction: Interaction, game: Text | None = None) -> None:
        async with answering(interaction) as reply:
            trail, entries = await _whole(reply, game)
            await reply.private(await reply.work.long(luck_in, trail, entries))
