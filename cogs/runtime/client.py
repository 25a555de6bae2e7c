"""What every cog can reach through `interaction.client`."""

import asyncio
from typing import Any

import discord
from discord.ext import commands

from cogs.runtime.open_panels import OpenPanels
from cogs.runtime.outbox import Outbox
from cogs.runtime.rate_limits import RateLimits
from cogs.runtime.scheduler import Scheduler
from cogs.ui.symbols import Symbols
from referee.play import Play

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


def named(permissions: discord.Permissions) -> list[str]:
    """Names permissions as Discord's settings do."""
    odd = {"read_messages": "View Channel", "send_messages_in_threads": "Send Messages in Threads"}
    return [odd.get(name) or name.replace("_", " ").title() for name, held in permissions if held]


class Client(commands.AutoShardedBot):
    play: Play
    outbox: Outbox
    scheduler: Scheduler
    in_hand: set[asyncio.Task[Any]]
    """The commands being answered."""
    stopping = False
    limits: RateLimits
    symbols: Symbols
    panels: OpenPanels


Interaction = discord.Interaction[Client]


def home_for_threads(interaction: Interaction) -> discord.TextChannel | None:
    """Gives the interaction's channel, if Umpire may open threads there and post in them."""
    channel, allowed = interaction.channel, interaction.app_permissions
    may = allowed.view_channel and allowed.create_public_threads and allowed.send_messages_in_threads
    return channel if may and isinstance(channel, discord.TextChannel) else None
