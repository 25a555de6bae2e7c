"""`/roll` and `/odds`."""

import asyncio
from functools import partial

from discord import app_commands
from discord.ext import commands

from cogs.orders import Text
from cogs.runtime.client import Interaction
from cogs.ui.autocomplete import from_list
from cogs.ui.replies import answering
from referee.journal import free_rolls
from reports.cards.odds import odds_card
from rules import odds
from rules.dice import notation
from rules.frag.questions import weapon_names
from rules.sidney.firing import Cover
from rules.sidney.firing import Weapon as SidneyWeapon
from rules.sniper.questions import FIRERS
from rules.sniper.tables import Defence, Weapon

_DICE = "Such as 2d6+1, 4d6kh3, 6d6 4+, d66 or 6#3d6"
_UNSEEN = "Only you see it, until you choose to show and prove it"


async def _answer(interaction: Interaction, topic: str, **options: object) -> None:
    async with answering(interaction) as reply:
        question = odds.ask(topic, **options)
        await reply.public(await asyncio.to_thread(lambda: odds_card(question, question.odds())))


class Rolling(commands.Cog):
    @app_commands.command(description="Roll any dice, on the record, with or without a game")
    @app_commands.describe(dice=_DICE, secret=_UNSEEN)
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        async with answering(interaction) as reply:
            await reply.change(partial(free_rolls.roll, notation.read(dice), secret=secret), opens="loose")


class Odds(commands.GroupCog, name="odds", description="Exact odds and a quick ruling, with no game needed"):
    sidney = app_commands.Group(name="sidney", description="The Siege of Sidney Street")
    frag = app_commands.Group(name="frag", description="Frag")
    sniper = app_commands.Group(name="sniper", description="Sniper!")

    @app_commands.command(description="The chance of every total")
    @app_commands.describe(dice=_DICE.removesuffix(" or 6#3d6"))
    async def dice(self, interaction: Interaction, dice: str) -> None:
        await _answer(interaction, "dice", dice=dice)

    @sidney.command(name="fire", description="One figure's shot")
    @app_commands.describe(
        weapon="The weapon",
        range="In inches",
        cover="The target's cover",
        own_cover="The firer's cover",
        suppressed="Whether the firer's unit has a marker",
    )
    @app_commands.autocomplete(weapon=from_list(*SidneyWeapon), cover=from_list(*Cover), own_cover=from_list(*Cover))
    async def sidney_fire(
        self,
        interaction: Interaction,
        weapon: Text,
        range: Text,
        cover: Text | None = None,
        own_cover: Text | None = None,
        suppressed: bool = False,
    ) -> None:
        more = {"cover": cover, "own_cover": own_cover, "suppressed": suppressed}
        await _answer(interaction, "sidney fire", weapon=weapon, range=range, **more)

    @sidney.command(name="morale", description="A unit's morale test")
    @app_commands.describe(
        left="Figures left", of="Figures at the start", cover="The unit's cover", retiring="Whether it has 2 markers"
    )
    @app_commands.autocomplete(cover=from_list(*Cover))
    async def sidney_morale(
        self, interaction: Interaction, left: int, of: int, cover: Text | None = None, retiring: bool = False
    ) -> None:
        await _answer(interaction, "sidney morale", left=left, of=of, cover=cover, retiring=retiring)

    @frag.command(name="fire", description="One attack")
    @app_commands.describe(
        accuracy="The attacker's Accuracy",
        range="In squares",
        weapon="The weapon, or head shot",
        health="The target's Health now",
        armour="Whether the target has armour",
    )
    @app_commands.autocomplete(weapon=from_list(*weapon_names()))
    async def frag_fire(
        self, interaction: Interaction, accuracy: int, range: Text, weapon: Text, health: int, armour: bool = False
    ) -> None:
        await _answer(
            interaction, "frag fire", accuracy=accuracy, range=range, weapon=weapon, health=health, armour=armour
        )

    @sniper.command(name="fire", description="One man's shot")
    @app_commands.describe(
        weapon="The weapon class",
        range="In hexes",
        cover="The target's best defence",
        firer="It limits a pistol's reach",
    )
    @app_commands.autocomplete(weapon=from_list(*Weapon), cover=from_list(*Defence), firer=from_list(*FIRERS))
    async def sniper_fire(
        self, interaction: Interaction, weapon: Text, range: Text, cover: Text | None = None, firer: Text | None = None
    ) -> None:
        await _answer(interaction, "sniper fire", weapon=weapon, range=range, cover=cover, firer=firer)

    @sniper.command(name="melee", description="One blow in hand-to-hand")
    @app_commands.describe(weapon="A weapon class, tool or unarmed", bayonet="Fixed to a rifle, or in an unarmed hand")
    @app_commands.autocomplete(weapon=from_list(*Weapon, "tool", "unarmed"))
    async def sniper_melee(self, interaction: Interaction, weapon: Text, bayonet: bool = False) -> None:
        await _answer(interaction, "sniper melee", weapon=weapon, bayonet=bayonet)
