"""Reading games and trails. Nothing here changes anything, so nothing here locks."""

from dataclasses import dataclass
from functools import cached_property

from referee.draft import NO_GAME
from referee.game import Game
from referee.trail import Entry, Head
from rules.amounts import whole
from rules.prose import counted
from rules.refusal import Refusal
from storage import trails
from storage.database import Database
from storage.trails import TrailRow

MOST_LISTED = 25


@dataclass(frozen=True)
class Trail:
    row: TrailRow

    @cached_property
    def head(self) -> Head:
        return Head.model_validate_json(self.row.head)

    @cached_property
    def game(self) -> Game | None:
        return Game.load(self.row) if self.row.record else None

    @property
    def title(self) -> str:
        return self.game.rules.title if self.game else "Loose rolls"


async def running_game(db: Database, channel_id: int) -> Game | None:
    row = (await trails.running(db, channel_id)).get("game")
    return Game.load(row) if row else None


async def latest_game(db: Database, channel_id: int) -> Game:
    """The running game, or else the last one played here."""
    if game := await running_game(db, channel_id):
        return game
    for trail in await recent_trails(db, channel_id):
        if trail.game:
            return trail.game
    raise Refusal(NO_GAME)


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
