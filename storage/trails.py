"""Trails and their entries."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from storage.database import Database, Statement


class TrailKind(StrEnum):
    GAME = "game"
    CAMPAIGN = "campaign"
    FREE_ROLLS = "loose"
    DAMAGED = "damaged"
    """What an unreadable game or campaign becomes when it is set aside, so that nothing loads it again."""


class TrailRow(NamedTuple):
    id: int
    kind: TrailKind
    guild_id: int
    channel_id: int
    running: bool = True
    revision: int = 0
    head: str = ""
    record: str | None = None
    state: bytes | None = None
    due_at: int | None = None


class EntryRow(NamedTuple):
    n: int
    body: str
    hash: str
    secret: str


ASIDE = "aside:"
"""Begins the `interaction_id` of an entry that is no play, and so must not make an old game the channel's latest."""

_TRAIL = "SELECT id, kind, guild_id, channel_id, running, revision, head, record, state, due_at FROM trails "
_ENTRY = "SELECT n, body, hash, secret FROM entries "


async def _trails(db: Database, where: str, *values: object) -> list[TrailRow]:
    return [TrailRow(number, TrailKind(kind), *rest) for number, kind, *rest in await db.read(_TRAIL + where, *values)]


async def running(db: Database, channel_id: int) -> dict[TrailKind, TrailRow]:
    """Gives the channel's open trails, by kind."""
    return {row.kind: row for row in await _trails(db, "WHERE channel_id = ? AND running", channel_id)}


async def by_id(db: Database, channel_id: int, trail_id: int) -> TrailRow | None:
    """Gives a trail by its id, but only ever one of that channel, wherever the id came from."""
    rows = await _trails(db, "WHERE id = ? AND channel_id = ?", trail_id, channel_id)
    return rows[0] if rows else None


async def recent(db: Database, channel_id: int, most: int) -> list[TrailRow]:
    """Gives the channel's trails, the one last written to first."""
    last_entry = (
        "(SELECT id FROM entries WHERE trail_id = trails.id AND instr(ifnull(interaction_id, ''), ?) != 1 "
        "ORDER BY n DESC LIMIT 1)"
    )
    return await _trails(db, f"WHERE channel_id = ? ORDER BY {last_entry} DESC LIMIT ?", channel_id, ASIDE, most)


def save(row: TrailRow) -> Statement:
    """Inserts or updates a trail. An update fails unless the stored revision is the one before `row`'s."""
    return (
        "INSERT INTO trails (id, kind, guild_id, channel_id, running, revision, head, record, state, due_at) "
        "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (id) DO UPDATE "
        "SET running = ?5, revision = ?6, head = ?7, record = ?8, state = ?9, due_at = ?10",
        row,
    )


def set_aside(row: TrailRow) -> Statement:
    """Stops a damaged trail, and leaves all that it holds as it is."""
    sql = "UPDATE trails SET kind = ?, running = 0, due_at = NULL, revision = ? WHERE id = ?"
    return sql, (TrailKind.DAMAGED, row.revision + 1, row.id)


async def due(db: Database, now: float) -> list[TrailRow]:
    return await _trails(db, "WHERE due_at <= ?", now)


async def next_due(db: Database, after: float) -> int | None:
    [(at,)] = await db.read("SELECT min(due_at) FROM trails WHERE due_at > ?", after)
    return int(at) if at else None


def append(trail_id: int, entry: EntryRow, interaction_id: str | None, last_roll: int | None) -> Statement:
    return (
        "INSERT INTO entries (trail_id, n, body, hash, secret, interaction_id, last_roll) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (trail_id, *entry, interaction_id, last_roll),
    )


async def entries(db: Database, trail_id: int, first: int = 1, last: int = 2**62) -> list[EntryRow]:
    where = "WHERE trail_id = ? AND n BETWEEN ? AND ? ORDER BY n"
    return [EntryRow(*row) for row in await db.read(_ENTRY + where, trail_id, first, last)]


async def entry_of_roll(db: Database, trail_id: int, number: int) -> EntryRow | None:
    where = "WHERE trail_id = ? AND last_roll >= ? ORDER BY last_roll LIMIT 1"
    rows = await db.read(_ENTRY + where, trail_id, number)
    return EntryRow(*rows[0]) if rows else None


async def entry_made_by(db: Database, interaction_id: str) -> EntryRow | None:
    rows = await db.read(_ENTRY + "WHERE interaction_id = ?", interaction_id)
    return EntryRow(*rows[0]) if rows else None


async def last_entries(db: Database, trail_id: int, first: int, most: int) -> list[EntryRow]:
    rows = await db.read(_ENTRY + "WHERE trail_id = ? AND n >= ? ORDER BY n DESC LIMIT ?", trail_id, first, most)
    return [EntryRow(*row) for row in reversed(rows)]


def set_people(trail_id: int, referees_by_id: Mapping[str, bool]) -> list[Statement]:
    """Notes who is in a game now, and which of them referees it."""
    statements: list[Statement] = [("DELETE FROM people_in_games WHERE trail_id = ?", (trail_id,))]
    for user_id, referees in referees_by_id.items():
        statements.append(("INSERT INTO people_in_games VALUES (?, ?, ?)", (trail_id, user_id, referees)))
    return statements


async def running_games_of(db: Database, guild_id: int, user_id: str) -> list[TrailRow]:
    """Gives the running games on a server that a person plays or referees, the soonest due first."""
    theirs = "SELECT trail_id FROM people_in_games WHERE user_id = ?"
    where = f"WHERE id IN ({theirs}) AND guild_id = ? AND running ORDER BY due_at NULLS LAST, id"
    return await _trails(db, where, user_id, guild_id)


async def campaign_channels(db: Database) -> list[tuple[int, int]]:
    """Gives the server and channel of every running campaign."""
    return await db.read("SELECT guild_id, channel_id FROM trails WHERE kind = 'campaign' AND running")


async def count_running(db: Database, guild_id: int, user_id: str) -> tuple[int, int]:
    """Counts a server's running games, and how many of them a person referees."""
    sql = (
        "SELECT count(*), count(trail_id) FROM trails "
        "LEFT JOIN people_in_games ON trail_id = id AND user_id = ? AND referees "
        "WHERE guild_id = ? AND running AND kind = 'game'"
    )
    [(in_all, theirs)] = await db.read(sql, user_id, guild_id)
    return in_all, theirs
