"""`/learn`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs.game import GAMES
from cogs.runtime.client import Interaction, home_for_threads
from cogs.ui.replies import answering
from referee.game import lobby, tutorial
from reports.card import Card, Place
from rules.registry import TITLES


async def _new_thread(interaction: Interaction, name: str) -> discord.Thread | None:
    if channel := home_for_threads(interaction):
        with suppress(discord.HTTPException):  # a server can run out of threads, and AutoMod can refuse a name
            return await channel.create_thread(name=name[:100], type=discord.ChannelType.public_thread)
    return None


async def open_lesson(interaction: Interaction, game: str) -> None:
    """In a thread of its own where one can be made, and else right here."""
    async with answering(interaction) as reply:
        client = interaction.client
        await client.play.check_room(reply.call)
        if (thread := await _new_thread(interaction, f"{reply.call.by.name} learns {TITLES[game]}")) is None:
            await reply.change(partial(tutorial.open_lesson, game), opens="game")
            reply.call = replace(reply.call, interaction_id=None)
            await reply.change(lobby.begin)
            return
        await reply.private(Card([("Your guided game is in ", Place(thread.id), ". It takes about five minutes.")]))
        there = replace(reply.call, channel_id=thread.id, interaction_id=None)
        await client.courier.announce(
            await client.play.change(there, partial(tutorial.open_lesson, game), opens="game")
        )
        await client.courier.announce(await client.play.change(there, lobby.begin))


class Learning(commands.Cog):
    @app_commands.command(description="A five-minute guided game against the computer")
    @app_commands.describe(game="Which game. Default: Frag")
    @app_commands.choices(game=GAMES)
    async def learn(self, interaction: Interaction, game: str = "frag") -> None:
        await open_lesson(interaction, game)
