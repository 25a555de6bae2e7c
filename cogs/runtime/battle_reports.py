"""The battle report of a finished game."""

from referee import queries
from referee.game.record import Game
from referee.photos import album
from referee.workers import Share
from reports.card import Card
from reports.cards import photos
from reports.cards.battle_report import report_card
from storage.database import Database


async def report(db: Database, work: Share, channel_id: int, game: Game) -> Card:
    entries = await queries.entries(db, await queries.trail(db, channel_id, game.id))
    card = await work.long(report_card, game, entries)
    shown, in_all = await album.spread(db, game, photos.MOST_IN_A_REPORT)
    photos.add_to_report(card, game, shown, in_all)
    return card
