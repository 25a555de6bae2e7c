"""`/privacy`: what is kept about a person, and forgetting it."""

import asyncio
import logging

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Client, Interaction
from cogs.ui.options import Text
from cogs.ui.replies import answering
from referee.game.people import Person
from referee.privacy import forgetting
from referee.privacy.forgetting import Kept
from referee.privacy.redaction import Request
from reports.cards.privacy import CONFIRMATION, forgotten_card, kept_card, warning_card
from rules.text.likeness import is_same
from storage import purging, traces
from storage.traces import Trace
from storage.trails import TrailKind

log = logging.getLogger("umpire")


async def forget_person(client: Client, person: Person, kept: Kept) -> int:
    """Removes a person from every server, and gives the number of trails on which that failed."""
    db = client.play.db
    request = forgetting.request_by(person, kept)
    await traces.delete_belongings(db, person.id)
    failed = 0
    tried: set[int] = set()
    untried = kept.trails
    while untried:  # a campaign may have opened a battle meanwhile
        for trace in untried:
            tried.add(trace.trail_id)
            try:
                await _remove_from(client, trace, request)
            except Exception:
                log.exception("A person could not be removed from trail %s", trace.trail_id)
                failed += 1
        untried = [trace for trace in await traces.trails_with(db, person.id) if trace.trail_id not in tried]
    return failed


async def _remove_from(client: Client, trace: Trace, request: Request) -> None:
    campaigns = client.scheduler.campaigns
    # A campaign that is moving on holds its players' names, and would write them into a new battle.
    async with campaigns.lock(trace.channel_id):
        played = await forgetting.remove_from(client.play, trace, request)
    if played:
        await client.outbox.announce(played)
        if played.row.kind is TrailKind.CAMPAIGN:
            await campaigns.advance(trace.guild_id, trace.channel_id)


class Privacy(commands.GroupCog, name="privacy", description="What Umpire keeps about you"):
    def __init__(self, policy: str | None, days_after_removal: int | None) -> None:
        self._policy = policy
        self._days_after_removal = days_after_removal
        self._searching = asyncio.Lock()
        """Each of these commands reads every journal, so they take turns."""

    @app_commands.command(description="What Umpire keeps about you, and the host's privacy policy")
    async def show(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            async with self._searching:
                kept = await forgetting.kept_about(reply.db, reply.work, reply.call.by.id)
            await reply.private(kept_card(kept, self._policy, self._days_after_removal))

    @app_commands.command(description="Remove your name and id from all that Umpire keeps, on every server")
    @app_commands.describe(confirm=f"Type: {CONFIRMATION}. Leave it out to see what would go")
    async def forget(self, interaction: Interaction, confirm: Text | None = None) -> None:
        async with answering(interaction) as reply:
            client, person = interaction.client, reply.call.by
            async with self._searching:
                kept = await forgetting.kept_about(reply.db, reply.work, person.id)
            if not is_same(confirm or "", CONFIRMATION):
                await reply.private(warning_card(kept))
                return
            failed = await forget_person(client, person, kept)
            await reply.private(forgotten_card(kept, failed=failed, purged=await purging.purge(reply.db)))
