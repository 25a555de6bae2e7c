"""`/fire`."""

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui.autocomplete import for_list, for_options
from cogs.ui.options import RULING, STATED, Text
from cogs.ui.orders import give


class Firing(commands.Cog):
    @app_commands.command(description="Shoot with a figure or a whole unit")
    @app_commands.describe(
        who="A unit, a figure or a list, such as 2, 2a or 2a-d",
        target="Whom to shoot at",
        weapon="The weapon, or bomb, or head shot",
        figures="How many of the unit fire, if not all",
        range='Tabletop: the range, such as 10 or 7.5"',
        cover="Tabletop: the target's cover",
        own_cover="Tabletop: the firer's cover",
        building="Tabletop: the building that a bomb would set alight",
    )
    @app_commands.describe(**RULING, stated=STATED)
    @app_commands.rename(stated="with")
    @app_commands.autocomplete(stated=for_list("fire", "with"))
    @app_commands.autocomplete(**for_options("fire", "who", "target", "weapon", "cover", "own_cover", "building"))
    async def fire(
        self,
        interaction: Interaction,
        who: Text | None = None,
        target: Text | None = None,
        weapon: Text | None = None,
        figures: int | None = None,
        range: Text | None = None,
        cover: Text | None = None,
        own_cover: Text | None = None,
        building: Text | None = None,
        modifier: Text | None = None,
        why: Text | None = None,
        stated: Text | None = None,
    ) -> None:
        await give(
            interaction,
            "fire",
            who=who,
            target=target,
            weapon=weapon,
            figures=figures,
            range=range,
            cover=cover,
            own_cover=own_cover,
            building=building,
            modifier=modifier,
            why=why,
            **{"with": stated},
        )
