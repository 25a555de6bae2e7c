"""The battle report of a finished game."""

import asyncio

from referee import queries
from referee.game.record import Game
from reports.card import Card
from reports.cards.battle_report import report_card
from storage.database import Database


async def report(db: Database, channel_id: int, game: Game) -> Card:
    entries = await queries.entries(db, await queries.trail(db, channel_id, game.id))
    return await asyncio.to_thread(report_card, game, entries)
