"""`/move` and `/do`."""

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui.autocomplete import for_list, for_options
from cogs.ui.options import RULING, STATED, Text
from cogs.ui.orders import give


class Movement(commands.Cog):
    @app_commands.command(description="Move a figure or a whole unit")
    @app_commands.describe(
        who="A unit, a figure or a list, such as 2, 2a or 2a-d",
        to="A square or hex, several as waypoints, a named place, up, down, outside or off",
        face="The way to face at the end",
        points="Tabletop: the movement points spent",
        cover="Tabletop: the cover at the end of the move",
    )
    @app_commands.autocomplete(**for_options("move", "who", "to", "face", "cover"))
    async def move(
        self,
        interaction: Interaction,
        who: Text | None = None,
        to: Text | None = None,
        face: Text | None = None,
        points: int | None = None,
        cover: Text | None = None,
    ) -> None:
        await give(interaction, "move", who=who, to=to, face=face, points=points, cover=cover)

    @app_commands.command(description="Any small action: fix bayonet, reload, go prone, play a card, surrender…")
    @app_commands.describe(
        what="What to do, or any test of a playsheet",
        who="Who does it",
        target="Playsheet: whom the test is against",
        range="Playsheet: the range",
        cover="Playsheet: the target's cover, or with no target your own",
        stated=STATED,
        weapon="Playsheet: the weapon",
        own_cover="Playsheet: your own cover, if there is a target",
        **RULING,
    )
    @app_commands.rename(stated="with")
    @app_commands.autocomplete(**for_options("do", "what", "who", "target", "cover", "weapon", "own_cover"))
    @app_commands.autocomplete(stated=for_list("do", "with"))
    async def do(
        self,
        interaction: Interaction,
        what: Text,
        who: Text | None = None,
        target: Text | None = None,
        range: Text | None = None,
        cover: Text | None = None,
        stated: Text | None = None,
        modifier: Text | None = None,
        why: Text | None = None,
        weapon: Text | None = None,
        own_cover: Text | None = None,
    ) -> None:
        playsheets = {"range": range, "cover": cover, "with": stated, "weapon": weapon, "own_cover": own_cover}
        await give(interaction, "do", who=who, what=what, target=target, modifier=modifier, why=why, **playsheets)
