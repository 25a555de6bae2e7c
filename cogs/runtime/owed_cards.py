"""The cards that an owed post comes to."""

from dataclasses import replace
from typing import NamedTuple

from cogs.runtime import battle_reports
from cogs.ui.backdrops import illustrated
from referee import queries
from referee.game.live_cards import IN_THE_LOBBY
from referee.game.record import Game
from referee.journal.entry import Entry
from referee.photos import album
from referee.play import Play
from referee.queries import Trail
from reports.card import Card
from reports.cards import photos, pings
from reports.cards.campaign import campaign_card
from reports.cards.entry import entry_card
from reports.cards.lobby import lobby_card
from reports.cards.turn import hand_over_card, turn_card
from storage import posts
from storage.database import Database
from storage.posts import Owed


class Cards(NamedTuple):
    live: Card | None = None
    """The live card, as it now is."""
    final: Card | None = None
    """A card that is posted after that, and never edited."""


async def from_storage(play: Play, owed: Owed) -> Cards:
    """Makes the cards of a post that is going out late."""
    trail = await queries.trail(play.db, owed.channel_id, owed.trail_id)
    if owed.n == posts.REPORT:
        assert trail.game
        card = await battle_reports.report(play.db, play.work(trail.row.guild_id), owed.channel_id, trail.game)
        return Cards(final=replace(card, footer=f"Report on game {owed.trail_id}"))
    [entry] = await queries.entries(play.db, trail, owed.n, owed.n)
    return await of_entry(play.db, owed, trail, trail.game, entry, latest=owed.n == trail.head.entries)


async def of_entry(db: Database, owed: Owed, trail: Trail, game: Game | None, entry: Entry, *, latest: bool) -> Cards:
    """Makes an entry's cards. `latest` is whether `game` still stands as the entry left it."""
    if game is None or not owed.since:
        campaign = trail.campaign
        card = campaign_card(entry, campaign, owed) if campaign else entry_card(entry, game, owed, latest=latest)
        if game and card.illustration:  # a map's own entry shows its picture under the grid, and not bare as well
            card = await illustrated(db, card)
        elif photo := await album.of_entry(db, owed.trail_id, entry):
            photos.attach(card, photo)
        return Cards(final=await _with_pings(db, card, owed, game if latest else None, entry))
    if entry.kind in IN_THE_LOBBY:
        [opening] = await queries.entries(db, trail, 1, 1)
        return Cards(live=lobby_card(game, opening, entry))
    live = turn_card(game, await queries.entries(db, trail, owed.since, owed.n))
    if not owed.hands_over:
        return Cards(live)
    card = await illustrated(db, hand_over_card(game, entry, latest=latest))
    return Cards(live, await _with_pings(db, card, owed, game if latest else None, entry))


async def _with_pings(db: Database, card: Card, owed: Owed, game: Game | None, entry: Entry) -> Card:
    if not owed.pings or card.pings:
        return card
    seat_id = pings.awaited_seat(game, owed.pings) if game and not pings.is_about_itself(entry) else None
    if game and seat_id:
        news = await queries.public_news_for(db, game, seat_id)
        words = pings.your_move(game, seat_id, news, entry.at, alone=pings.are_of_one_side(game, owed.pings))
    else:
        words = pings.headline_of(entry)
    return replace(card, pings=owed.pings, ping_words=words)
