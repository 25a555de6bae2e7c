"""Taking in a file that came with a command."""

from typing import NamedTuple

import discord

from cogs.ui.replies import Reply
from referee.scenarios import loading, uploads
from referee.scenarios.loading import Tried, UserFile
from reports.cards.files import tried_card
from rules.files.documents import check_size


class Received(NamedTuple):
    file: UserFile
    tried: Tried


async def receive(reply: Reply, attachment: discord.Attachment, game: str | None = None) -> Received:
    """Downloads a scenario or tables, and refuses it if it has problems."""
    check_size(attachment.size, attachment.filename)
    file = UserFile(attachment.filename, await attachment.read())
    return Received(file, await reply.work.long(loading.try_out, file, game))


async def keep(reply: Reply, received: Received) -> None:
    """Keeps a file for the server, and shows its sender what is in it."""
    card = tried_card(received.tried)
    card.lines.append(await uploads.keep(reply.db, reply.call, received.file, received.tried))
    await reply.private(card)
