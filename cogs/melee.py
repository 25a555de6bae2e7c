"""`/melee`."""

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui.autocomplete import for_options
from cogs.ui.options import RULING, Text
from cogs.ui.orders import give


class Melee(commands.Cog):
    @app_commands.command(description="Attack an adjacent enemy hand-to-hand")
    @app_commands.describe(target="Whom to attack", who="Who attacks")
    @app_commands.describe(**RULING)
    @app_commands.autocomplete(**for_options("melee", "target", "who"))
    async def melee(
        self,
        interaction: Interaction,
        target: Text,
        who: Text | None = None,
        modifier: Text | None = None,
        why: Text | None = None,
    ) -> None:
        await give(interaction, "melee", who=who, target=target, modifier=modifier, why=why)
