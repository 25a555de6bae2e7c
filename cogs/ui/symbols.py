"""What Discord must know of beforehand to draw it in a message: dice, and links to commands."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field

import aiohttp
import discord

from reports.pictures.dice import FACES, die_picture

log = logging.getLogger("umpire")


@dataclass
class Symbols:
    """Whatever is missing here is written as plain text."""

    dice: Mapping[int, str] = field(default_factory=dict)
    """The emoji of each of a d6's faces."""
    commands: Mapping[str, int] = field(default_factory=dict)
    """The id of each command, by its full name."""
    subtext: bool = False
    """Whether small print can really be small, as it cannot in an embed."""


PLAIN = Symbols()


async def dice_emojis(client: discord.Client) -> dict[int, str]:
    """Gives the application's dice, uploading any that it lacks. If Discord refuses, it gives none."""
    try:
        known = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        dice = {}
        for face in FACES:
            name = f"die{face}"
            if name not in known:
                picture = await asyncio.to_thread(die_picture, face)
                known[name] = await client.create_application_emoji(name=name, image=picture)
            dice[face] = str(known[name])
    except (discord.HTTPException, aiohttp.ClientError) as error:
        log.warning("Dice will be shown as numbers, as their emojis could not be set up: %s", error)
        return {}
    return dice
