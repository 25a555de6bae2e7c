"""Reading games and trails. Nothing here changes anything, so nothing here locks."""

import asyncio
from dataclasses import dataclass
from functools import cached_property

from referee import recovery
from referee.campaigns.record import Campaign
from referee.draft import IN_THREADS, NO_CAMPAIGN, NO_GAME
from referee.game.people import Person
from referee.game.record import Game
from referee.journal.free_rolls import showing
from referee.journal.trail import Entry, Head
from rules.events import Event
from rules.refusal import Refusal
from rules.text.english import counted
from rules.text.numbers import whole
from storage import trails
from storage.database import Database
from storage.trails import TrailRow

MOST_LISTED = 25
PAGE = 8
_MOST_NEWS = 30
KINDS = (
    "order",
    "roll",
    "referee",
    "computer",
    "deadline",
    "undo",
    "consent",
    "clock",
    "campaign",
    "seat",
    "roster",
    "new",
    "start",
    "end",
)


@dataclass(frozen=True)
class Trail:
    row: TrailRow

    @cached_property
    def head(self) -> Head:
        return Head.model_validate_json(self.row.head)

    @cached_property
    def game(self) -> Game | None:
        return Game.load(self.row) if self.row.kind == "game" else None

    @property
    def title(self) -> str:
        if self.row.kind == recovery.KIND:
            return "A damaged game"
        return self.game.rules.title if self.game else "The campaign" if self.row.kind == "campaign" else "Loose rolls"

    @property
    def summary(self) -> str:
        return self.title if self.row.kind == recovery.KIND else f"{self.title}, {self.head.entries} entries"


async def running_game(db: Database, channel_id: int) -> Game | None:
    row = (await trails.running(db, channel_id)).get("game")
    return Game.load(row) if row else None


async def latest_game(db: Database, channel_id: int) -> Game:
    """The running game, or else the last one played here."""
    running = await trails.running(db, channel_id)
    if "game" in running:
        return Game.load(running["game"])
    if "campaign" in running:
        raise Refusal(IN_THREADS)
    for trail in await recent_trails(db, channel_id):
        if trail.game:
            return trail.game
    raise Refusal(NO_GAME)


async def finished_game(db: Database, channel_id: int) -> Game:
    for trail in await recent_trails(db, channel_id):
        if not trail.row.running and trail.game and trail.game.started:
            return trail.game
    raise Refusal("A replay lifts the fog, so it comes once a game here has been played to its end.")


async def running_campaign(db: Database, channel_id: int) -> Campaign | None:
    row = (await trails.running(db, channel_id)).get("campaign")
    return Campaign.load(row) if row else None


async def latest_campaign(db: Database, channel_id: int) -> Campaign:
    if campaign := await running_campaign(db, channel_id):
        return campaign
    for trail in await recent_trails(db, channel_id):
        if trail.row.kind == "campaign":
            return Campaign.load(trail.row)
    raise Refusal(NO_CAMPAIGN)


async def games_of(db: Database, guild_id: int, person: Person) -> list[tuple[int, Game]]:
    """With their channels: those that wait for the person first, the soonest deadline leading."""
    rows = await trails.mentioning(db, guild_id, f'"id":"{person.id}"')
    games = [(row, game) for row in rows if (game := recovery.sound(row))]
    mine = [(row, game) for row, game in games if game.seats_of(person) or game.referee.id == person.id]
    mine.sort(key=lambda pair: (bool(pair[1].paused), not pair[1].waits_for(person), pair[0].due_at or 2**62))
    return [(row.channel_id, game) for row, game in mine]


async def recent_trails(db: Database, channel_id: int) -> list[Trail]:
    return [Trail(row) for row in await trails.recent(db, channel_id, MOST_LISTED)]


async def trail(db: Database, channel_id: int, number: int | str | None = None) -> Trail:
    """The trail with that number, or the one last written to."""
    if number is None:
        if rows := await trails.recent(db, channel_id, 1):
            return Trail(rows[0])
        raise Refusal("Nothing has been played or rolled in this channel yet. Try /game new.")
    if row := await trails.by_id(db, channel_id, whole(str(number), "A game's number", 1, 10**9 - 1)):
        return Trail(row)
    raise Refusal(f"This channel has no game number {number}. Pick one from the list as you type.")


async def entries(db: Database, trail: Trail, first: int = 1, last: int | None = None) -> list[Entry]:
    """Never beyond the head that `trail` was loaded with, so that the two agree."""
    last = min(last or trail.head.entries, trail.head.entries)
    return [Entry(row) for row in await trails.entries(db, trail.row.id, first, last)]


async def entry_of_roll(db: Database, trail: Trail, number: int) -> Entry:
    if 1 <= number <= trail.head.rolls and (row := await trails.entry_of_roll(db, trail.row.id, number)):
        return Entry(row)
    raise Refusal(f"There is no roll #{number}: {trail.title} has {counted(trail.head.rolls, 'roll')} so far.")


async def showing_of(db: Database, trail: Trail, secret_roll: Entry) -> Entry | None:
    row = await trails.entry_made_by(db, showing(trail.row.id, secret_roll.n))
    return Entry(row) if row else None


@dataclass(frozen=True)
class Filter:
    player: str = ""
    """A user's id."""
    turn: int = 0
    kind: str = ""

    def passes(self, entry: Entry) -> bool:
        body = entry.body
        steps = body["action"].get("steps", ())
        kinds = {body["kind"], *(step["order"]["verb"] for step in steps), *(roll["purpose"] for roll in body["rolls"])}
        return (
            self.player in ("", body["action"]["by"]["id"])
            and self.turn in (0, body["round"])
            and self.kind in ("", *kinds)
        )


def kinds_in(trail: Trail) -> list[str]:
    """What the log can be filtered by: kinds of entry, verbs, and what rolls were for."""
    rules = (*trail.game.rules.verbs, *trail.game.rules.purposes) if trail.game else ()
    return list(dict.fromkeys([*KINDS, *rules]))


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    earlier: int | None
    later: int | None
    """Both are the last entry of that page, if there is one."""


async def log_page(db: Database, trail: Trail, only: Filter, last: int | None) -> Page:
    last = min(last or trail.head.entries, trail.head.entries)
    if only == Filter():
        found = await entries(db, trail, last - PAGE, last + PAGE)
    else:
        found = await asyncio.to_thread(list, filter(only.passes, await entries(db, trail)))
    upto, after = [entry for entry in found if entry.n <= last], [entry for entry in found if entry.n > last]
    return Page(upto[-PAGE:], upto[-PAGE - 1].n if len(upto) > PAGE else None, after[:PAGE][-1].n if after else None)


async def news_for(db: Database, game: Game, seat: str) -> list[Event]:
    """What the seat may know of all that has happened since it last acted, and its secrets from then."""
    acted, news = game.chair(seat).acted, []
    for entry in map(Entry, await trails.last_entries(db, game.id, acted, _MOST_NEWS)):
        if entry.body["kind"] not in ("new", "seat", "roster", "roll", "reminder"):
            news += [event for event in entry.events([seat]) if event.audience or entry.n > acted]
    return news
