"""`/morale`."""

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui.autocomplete import for_options
from cogs.ui.options import RULING, Text
from cogs.ui.orders import give


class Morale(commands.Cog):
    @app_commands.command(description="Call a morale test or a panic check. Tests for casualties are automatic")
    @app_commands.describe(who="The unit or the men to test", cover="Sidney Street: the unit's cover")
    @app_commands.describe(**RULING)
    @app_commands.autocomplete(**for_options("morale", "who", "cover"))
    async def morale(
        self,
        interaction: Interaction,
        who: Text,
        cover: Text | None = None,
        modifier: Text | None = None,
        why: Text | None = None,
    ) -> None:
        await give(interaction, "morale", who=who, cover=cover, modifier=modifier, why=why)
