"""`/morale`."""

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui.autocomplete import for_list, for_options
from cogs.ui.options import RULING, STATED, Text
from cogs.ui.orders import give


class Morale(commands.Cog):
    @app_commands.command(description="Call a morale test or a panic check. Tests for casualties are automatic")
    @app_commands.describe(who="The unit or the men to test", cover="Sidney Street, or a playsheet: the unit's cover")
    @app_commands.describe(**RULING, stated=STATED)
    @app_commands.rename(stated="with")
    @app_commands.autocomplete(stated=for_list("morale", "with"))
    @app_commands.autocomplete(**for_options("morale", "who", "cover"))
    async def morale(
        self,
        interaction: Interaction,
        who: Text,
        cover: Text | None = None,
        modifier: Text | None = None,
        why: Text | None = None,
        stated: Text | None = None,
    ) -> None:
        await give(interaction, "morale", who=who, cover=cover, modifier=modifier, why=why, **{"with": stated})
