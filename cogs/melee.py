"""`/melee`."""

from discord import app_commands
from discord.ext import commands

from cogs.orders import Text, give
from cogs.runtime.client import Interaction
from cogs.ui.autocomplete import for_options


class Melee(commands.Cog):
    @app_commands.command(description="Attack an adjacent enemy hand-to-hand")
    @app_commands.describe(target="Whom to attack", who="Who attacks")
    @app_commands.autocomplete(**for_options("melee", "target", "who"))
    async def melee(self, interaction: Interaction, target: Text, who: Text | None = None) -> None:
        await give(interaction, "melee", who=who, target=target)
