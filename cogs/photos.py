"""Taking in a photo that came with a command, and showing the latest."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import discord

from cogs.runtime.channels import UNDELIVERED
from cogs.runtime.client import Interaction
from cogs.ui.replies import Reply, answering
from referee import queries
from referee.game import powers
from referee.game.record import Game
from referee.photos import album, copying, maps
from referee.play import Change
from reports.card import Card
from reports.cards.photos import table_card
from rules.refusal import Refusal
from rules.text.spans import Command

_CANNOT_ATTACH = "I need the Attach Files permission in this channel to show the photo. It is kept with the game."


async def add(interaction: Interaction, image: discord.Attachment, caption: str | None) -> None:
    async with answering(interaction) as reply:
        game = await queries.latest_game(reply.db, reply.call.channel_id)
        await _keep(reply, partial(album.add, await _receive(reply, game, image), caption or ""))


async def lay_map(interaction: Interaction, image: discord.Attachment, squares: str, scale: str | None) -> None:
    async with answering(interaction) as reply:
        game = await queries.latest_game(reply.db, reply.call.channel_id)
        await maps.check_may_lay(reply.db, reply.call, game, squares, scale)
        await _keep(reply, partial(maps.lay, await copy_of(reply, image), squares, scale))


async def add_note(interaction: Interaction, image: discord.Attachment, text: str) -> None:
    """Puts a note on the record with its picture. If the picture is refused, so is the note, which is handed back."""
    async with answering(interaction) as reply:
        game = await queries.latest_game(reply.db, reply.call.channel_id)
        powers.check_referee(game, reply.call.by)
        with handing_back(text):
            await _keep(reply, partial(album.add_to_a_note, await _receive(reply, game, image), text))


@contextmanager
def handing_back(text: str) -> Iterator[None]:
    """Adds a note's words to any refusal, so that they are not lost."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(*refusal.spans, f"\nYour note is not on the record. Here it is, to copy:\n{text}") from None


async def _receive(reply: Reply, game: Game, image: discord.Attachment) -> bytes:
    """Downloads a photo and makes its copy, outside the channel's lock so that play goes on meanwhile."""
    await album.check_may_add(reply.db, reply.call, game)
    return await copy_of(reply, image)


async def copy_of(reply: Reply, image: discord.Attachment) -> bytes:
    copying.check_size(image.size)
    try:
        data = await image.read()
    except UNDELIVERED:
        raise Refusal("Discord would not give me that file. Send it again.") from None
    return await reply.work.quick(copying.copy_of, data)


async def _keep(reply: Reply, change: Change) -> None:
    await reply.change(change)
    if not reply.interaction.app_permissions.attach_files:
        await reply.private(Card([_CANNOT_ATTACH]))


async def show_table(reply: Reply, game: Game) -> None:
    """Answers `/game board` for a game on a real table."""
    latest, _ = await album.spread(reply.db, game, most=1)
    if not latest:
        raise Refusal(
            "This game is on your own table, so I have no board to show until someone sends a ",
            Command("game photo"),
            ". ",
            Command("game status"),
            " has the books.",
        )
    card = table_card(game, latest[0])
    if not reply.interaction.app_permissions.attach_files:
        card.lines.append(_CANNOT_ATTACH)
    await reply.private(card)
