"""The yardstick: a discord.py bot whose one command makes one durable commit and replies."""

import asyncio
import os

import aiosqlite
import discord
from discord import app_commands

client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
writing = asyncio.Lock()


@client.event
async def setup_hook() -> None:
    client.db = await aiosqlite.connect("bare.db")
    await client.db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE shots (text);")


@tree.command()
async def fire(interaction: discord.Interaction, who: str, target: str, range: str) -> None:  # noqa: A002
    async with writing:
        await client.db.execute("INSERT INTO shots VALUES (?)", (f"{who} {target} {range}",))
        await client.db.commit()
    await interaction.response.send_message("Bang.")


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
