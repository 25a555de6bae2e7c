"""`/camp` and `/interrupt`: shooting out of turn."""

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui.autocomplete import for_options
from cogs.ui.options import RULING, Text
from cogs.ui.orders import give


class Camping(commands.Cog):
    @app_commands.command(description="Frag: set your secret standing order. Sniper!: watch for opportunity fire")
    @app_commands.describe(
        order="Frag: fire, hold or ask",
        min_chance="Frag: the least chance to hit that is worth a shot, in percent",
        weapon="Frag: the weapon to use, or best",
        shots="Frag: the most shots in one interruption",
        target="Frag: shoot only at this fighter",
        who="Who camps or watches",
        face="Sniper!: the way to face",
        range="Sniper!: hold fire beyond this range",
    )
    @app_commands.autocomplete(**for_options("camp", "order", "weapon", "target", "who", "face"))
    async def camp(
        self,
        interaction: Interaction,
        order: Text | None = None,
        min_chance: app_commands.Range[int, 0, 100] | None = None,
        weapon: Text | None = None,
        shots: int | None = None,
        target: Text | None = None,
        who: Text | None = None,
        face: Text | None = None,
        range: Text | None = None,
    ) -> None:
        await give(
            interaction,
            "camp",
            order=order,
            min_chance=min_chance,
            weapon=weapon,
            shots=shots,
            target=target,
            who=who,
            face=face,
            range=range,
        )

    @app_commands.command(description="Shoot out of turn: as a camper, as a watcher, or at a bomb thrower")
    @app_commands.describe(
        who="Who shoots",
        weapon="The weapon, or head shot",
        range="Tabletop: the range",
        after="Frag: how many points into their last move you saw them",
        cover="Tabletop: the target's cover",
        own_cover="Tabletop: the firer's cover",
        target="Sniper!: which of the men who moved",
    )
    @app_commands.describe(**RULING)
    @app_commands.autocomplete(**for_options("interrupt", "who", "weapon", "cover", "own_cover", "target"))
    async def interrupt(
        self,
        interaction: Interaction,
        who: Text | None = None,
        weapon: Text | None = None,
        range: Text | None = None,
        after: int | None = None,
        cover: Text | None = None,
        own_cover: Text | None = None,
        target: Text | None = None,
        modifier: Text | None = None,
        why: Text | None = None,
    ) -> None:
        await give(
            interaction,
            "interrupt",
            who=who,
            weapon=weapon,
            range=range,
            after=after,
            cover=cover,
            own_cover=own_cover,
            target=target,
            modifier=modifier,
            why=why,
        )
