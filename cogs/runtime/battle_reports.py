"""The battle report of a finished game."""

from referee import queries
from referee.game.record import Game
from referee.workers import Share
from reports.card import Card
from reports.cards.battle_report import report_card
from storage.database import Database


async def report(db: Database, work: Share, channel_id: int, game: Game) -> Card:
    entries = await queries.entries(db, await queries.trail(db, channel_id, game.id))
    return await work.long(report_card, game, entries)
