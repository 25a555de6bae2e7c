"""All that a campaign's chronicle is written from, read from storage in one go."""

from typing import NamedTuple

from referee import queries
from referee.campaigns.record import Campaign
from referee.game.record import Game, Stage
from referee.journal.entry import Entry
from referee.photos import album
from referee.photos.album import Photo
from rules.refusal import Refusal
from storage.database import Database

MOST_BATTLES_TOLD = 60
"""The latest. Earlier ones have only their results."""


class Fought(NamedTuple):
    """A battle whose game is over, so that it has no secrets left."""

    game: Game
    entries: list[Entry]
    photo: Photo | None
    """The last of its table."""


class Annals(NamedTuple):
    campaign: Campaign
    """With none of its secret orders."""
    entries: list[Entry]
    photos: dict[int, Photo]
    """Of story posts, by entry."""
    battles: dict[int, Fought]
    """By number."""


async def gather(db: Database, channel_id: int, campaign_id: int) -> Annals:
    """Reads a campaign, and those of its latest battles that are over."""
    trail = await queries.trail(db, channel_id, campaign_id)
    if trail.campaign is None:
        raise Refusal("That button is for no campaign that was played here.")
    entries = await queries.entries(db, trail)
    photos = {entry.n: photo for entry in entries if (photo := await album.of_entry(db, campaign_id, entry))}
    battles = {}
    for battle in trail.campaign.battles[-MOST_BATTLES_TOLD:]:
        if battle.thread_id and battle.game_id:
            there = await queries.trail(db, battle.thread_id, battle.game_id)
            if there.game and there.game.started and there.game.stage is Stage.OVER:
                latest, _ = await album.spread(db, there.game, most=1)
                battles[battle.number] = Fought(there.game, await queries.entries(db, there), next(iter(latest), None))
    without_orders = trail.campaign.model_copy(update={"intents": {}})
    return Annals(without_orders, entries, photos, battles)
