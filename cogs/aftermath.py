"""The battle report of a finished game."""

import asyncio

from referee import lookup
from referee.game import Game
from reports.aftermath import report_card
from reports.card import Card
from storage.database import Database


async def report(db: Database, channel_id: int, game: Game) -> Card:
    entries = await lookup.entries(db, await lookup.trail(db, channel_id, game.id))
    return await asyncio.to_thread(report_card, game, entries)
