"""Reading games and trails. Nothing here changes anything, so nothing here locks."""

from dataclasses import dataclass
from functools import cached_property

from referee import recovery
from referee.campaigns.record import Battle, Campaign
from referee.game.people import Person
from referee.game.record import Game
from referee.journal import key_order
from referee.journal.entry import Entry, EntryKind
from referee.journal.free_rolls import showing
from referee.journal.trail import Head
from referee.refusals import IN_THREADS, NO_CAMPAIGN, NO_GAME
from rules.events import Event
from rules.refusal import Refusal
from rules.scenario import Scenario
from rules.text.english import counted
from rules.text.numbers import whole
from rules.text.spans import Command, InDiscord
from storage import trails
from storage.database import Database
from storage.trails import TrailKind, TrailRow

MOST_LISTED = 25
_MOST_NEWS = 30
_NO_NEWS = (EntryKind.NEW, EntryKind.SEAT, EntryKind.ROSTER, EntryKind.ROLL, EntryKind.REMINDER)
_TITLES = {TrailKind.CAMPAIGN: "The campaign", TrailKind.FREE_ROLLS: "Loose rolls", TrailKind.DAMAGED: "A damaged game"}


@dataclass(frozen=True)
class Trail:
    row: TrailRow

    @cached_property
    def head(self) -> Head:
        return Head.model_validate_json(self.row.head)

    @cached_property
    def game(self) -> Game | None:
        return Game.load(self.row) if self.row.kind is TrailKind.GAME else None

    @cached_property
    def campaign(self) -> Campaign | None:
        return Campaign.load(self.row) if self.row.kind is TrailKind.CAMPAIGN else None

    @property
    def title(self) -> str:
        return self.game.title if self.game else _TITLES[self.row.kind]

    @property
    def summary(self) -> str:
        if self.row.kind is TrailKind.DAMAGED:
            return self.title
        return f"{self.title}, {self.head.entries} entries"

    def is_void(self, entry: Entry) -> bool:
        """Says whether an entry has been taken back."""
        return self.game is not None and entry.n in self.game.history.voided


async def running_game(db: Database, channel_id: int) -> Game | None:
    row = (await trails.running(db, channel_id)).get(TrailKind.GAME)
    return Game.load(row) if row else None


async def latest_game(db: Database, channel_id: int) -> Game:
    """Gives the running game, or else the last one played here."""
    running = await trails.running(db, channel_id)
    if TrailKind.GAME in running:
        return Game.load(running[TrailKind.GAME])
    if TrailKind.CAMPAIGN in running:
        raise Refusal(*IN_THREADS)
    for trail in await recent_trails(db, channel_id):
        if trail.game:
            return trail.game
    raise Refusal(*NO_GAME)


async def finished_game(db: Database, channel_id: int) -> Game:
    """Gives the last game here that was started and is now over."""
    for trail in await recent_trails(db, channel_id):
        if not trail.row.running and trail.game and trail.game.started:
            return trail.game
    raise Refusal("A replay lifts the fog, so it comes once a game here has been played to its end.")


async def running_campaign(db: Database, channel_id: int) -> Campaign | None:
    row = (await trails.running(db, channel_id)).get(TrailKind.CAMPAIGN)
    return Campaign.load(row) if row else None


async def battle_of(db: Database, game: Game) -> tuple[Campaign, Battle] | None:
    """Gives the running campaign that a game counts for, with its battle."""
    campaign = await running_campaign(db, game.campaign_channel) if game.campaign_channel else None
    if campaign is None:
        return None
    return next(((campaign, battle) for battle in campaign.unscored if battle.game_id == game.id), None)


async def latest_campaign(db: Database, channel_id: int) -> Campaign:
    """Gives the running campaign, or else the last one here."""
    if campaign := await running_campaign(db, channel_id):
        return campaign
    for trail in await recent_trails(db, channel_id):
        if trail.campaign:
            return trail.campaign
    raise Refusal(*NO_CAMPAIGN)


async def games_of(db: Database, guild_id: int, person: Person) -> list[tuple[int, Game]]:
    """Gives a person's running games with their channels: those that wait for them first, the soonest due leading."""
    rows = await trails.running_games_of(db, guild_id, person.id)
    games = [(row.channel_id, game) for row in rows if (game := recovery.sound_game(row))]
    return sorted(games, key=lambda pair: (bool(pair[1].clock.paused), not pair[1].waits_for(person)))


async def recent_trails(db: Database, channel_id: int) -> list[Trail]:
    return [Trail(row) for row in await trails.recent(db, channel_id, MOST_LISTED)]


async def trail(db: Database, channel_id: int, number: int | str | None = None) -> Trail:
    """Gives the channel's trail with that number, or the one last written to."""
    if number is None:
        if rows := await trails.recent(db, channel_id, 1):
            return Trail(rows[0])
        raise Refusal(
            "Nothing has been played or rolled", InDiscord(" in this channel"), " yet. Try ", Command("game new"), "."
        )
    if row := await trails.by_id(db, channel_id, whole(str(number), "A game's number", 1, 10**9 - 1)):
        return Trail(row)
    raise Refusal(f"This channel has no game number {number}. Pick one from the list as you type.")


async def entries(db: Database, trail: Trail, first: int = 1, last: int | None = None) -> list[Entry]:
    """Gives a run of entries, never beyond the head that `trail` was loaded with, so that the two agree."""
    last = min(last or trail.head.entries, trail.head.entries)
    return [Entry(row) for row in await trails.entries(db, trail.row.id, first, last)]


async def trails_with_roll(db: Database, channel_id: int, number: int) -> list[Trail]:
    """Gives the latest game, campaign and free rolls of a channel that have such a roll, the last used first."""
    latest: dict[TrailKind, Trail] = {}
    for found in await recent_trails(db, channel_id):
        if found.row.kind is not TrailKind.DAMAGED:
            latest.setdefault(found.row.kind, found)
    return [found for found in latest.values() if 1 <= number <= found.head.rolls]


async def entry_of_roll(db: Database, trail: Trail, number: int) -> Entry:
    if 1 <= number <= trail.head.rolls and (row := await trails.entry_of_roll(db, trail.row.id, number)):
        return Entry(row)
    raise Refusal(f"There is no roll #{number}: {trail.title} has {counted(trail.head.rolls, 'roll')} so far.")


async def showing_of(db: Database, trail: Trail, secret_roll: Entry) -> Entry | None:
    """Gives the entry in which a secret roll was shown, if it has been."""
    row = await trails.entry_made_by(db, showing(trail.row.id, secret_roll.n))
    return Entry(row) if row else None


async def news_for(db: Database, game: Game, seat_id: str) -> list[Event]:
    """Gives what a seat may know of all that has happened since it last acted, and its secrets from then."""
    acted = game.seat(seat_id).acted
    news = []
    for row in await trails.last_entries(db, game.id, acted, _MOST_NEWS):
        entry = Entry(row)
        if entry.kind not in _NO_NEWS and entry.n not in game.history.voided:
            news += [event for event in entry.events([game.side_of(seat_id)]) if event.audience or entry.n > acted]
    return news


async def public_news_for(db: Database, game: Game, seat_id: str) -> list[Event]:
    """Gives what everyone has seen since a seat last acted, that entry included: a camper may have answered it."""
    rows = await trails.last_entries(db, game.id, game.seat(seat_id).acted, _MOST_NEWS)
    played = [entry for entry in map(Entry, rows) if entry.kind not in _NO_NEWS and entry.n not in game.history.voided]
    return [event for entry in played for event in entry.events()]


async def scenario_of(db: Database, trail: Trail) -> Scenario:
    """Gives the scenario that a game was started with."""
    assert trail.game
    start = next(entry for entry in await entries(db, trail) if entry.kind is EntryKind.START).body["action"]
    scenario: Scenario = trail.game.rules.scenario_type.model_validate(
        key_order.in_order(start["scenario"], start.get("key_order", {}))
    )
    return scenario
