"""`/melee`."""

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui.autocomplete import for_list, for_options
from cogs.ui.options import RULING, STATED, Text
from cogs.ui.orders import give


class Melee(commands.Cog):
    @app_commands.command(description="Attack an adjacent enemy hand-to-hand")
    @app_commands.describe(
        target="Whom to attack",
        who="Who attacks",
        weapon="Playsheet: the weapon",
        cover="Playsheet: the target's cover",
        own_cover="Playsheet: the attacker's cover",
    )
    @app_commands.describe(**RULING, stated=STATED)
    @app_commands.rename(stated="with")
    @app_commands.autocomplete(stated=for_list("melee", "with"))
    @app_commands.autocomplete(**for_options("melee", "target", "who", "weapon", "cover", "own_cover"))
    async def melee(
        self,
        interaction: Interaction,
        target: Text,
        who: Text | None = None,
        modifier: Text | None = None,
        why: Text | None = None,
        stated: Text | None = None,
        weapon: Text | None = None,
        cover: Text | None = None,
        own_cover: Text | None = None,
    ) -> None:
        playsheets = {"with": stated, "weapon": weapon, "cover": cover, "own_cover": own_cover}
        await give(interaction, "melee", who=who, target=target, modifier=modifier, why=why, **playsheets)
