"""`/learn`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction, home_for_threads
from cogs.ui import access
from cogs.ui.options import offer_games
from cogs.ui.replies import answering
from referee.game import lobby, tutorial
from reports.card import Card, Place
from rules.refusal import Refusal
from rules.registry import FIRST_GAME, LESSONS, TITLES
from storage.trails import TrailKind


async def _new_thread(interaction: Interaction, name: str) -> discord.Thread | None:
    if channel := home_for_threads(interaction):
        with suppress(discord.HTTPException):  # a server can run out of threads, and AutoMod can refuse a name
            return await channel.create_thread(name=name[:100], type=discord.ChannelType.public_thread)
    return None


async def open_lesson(interaction: Interaction, game: str) -> None:
    """Opens a lesson in a thread of its own where one can be made, and else right here."""
    async with answering(interaction) as reply:
        if game not in LESSONS:
            raise Refusal("I have no lesson for that game.")
        access.check_member_may_type(interaction)
        client = interaction.client
        await client.play.check_room(reply.call)
        thread = await _new_thread(interaction, f"{reply.call.by.name} learns {TITLES[game]}")
        if thread is None:
            await reply.change(partial(tutorial.open_lesson, game), opens=TrailKind.GAME)
            reply.call = replace(reply.call, interaction_id=None)
            await reply.change(lobby.begin)
            await access.warn_if_hindered(reply)
            return
        await reply.private(Card([("Your guided game is in ", Place(thread.id), ". It takes about five minutes.")]))
        there = replace(reply.call, channel_id=thread.id, interaction_id=None)
        await client.outbox.announce(
            await client.play.change(there, partial(tutorial.open_lesson, game), opens=TrailKind.GAME)
        )
        await client.outbox.announce(await client.play.change(there, lobby.begin))


class Learn(commands.Cog):
    def __init__(self) -> None:
        offer_games(self.learn, LESSONS)

    @app_commands.command(description="A five-minute guided game against the computer")
    @app_commands.describe(game=f"Which game. Default: {TITLES[FIRST_GAME]}")
    async def learn(self, interaction: Interaction, game: str = FIRST_GAME) -> None:
        await open_lesson(interaction, game)
