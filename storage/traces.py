"""Finding what is kept about a person, and storing it again without them."""

import json
from typing import NamedTuple

from storage import purging
from storage.database import Database, Statement
from storage.trails import EntryRow, TrailKind, TrailRow, by_id, entries

_ROWS_AT_A_TIME = 1000
"""Every command shares the one reader, so a search gives it up between runs of rows."""

_SEARCHES = (
    ("SELECT max(id) FROM trails", "SELECT id FROM trails WHERE id BETWEEN ?1 AND ?2 AND instr(record, ?3)"),
    (
        "SELECT max(id) FROM entries",
        "SELECT DISTINCT trail_id FROM entries WHERE id BETWEEN ?1 AND ?2 AND (instr(body, ?3) OR instr(secret, ?3))",
    ),
)


class Trace(NamedTuple):
    """A trail that has a person in it."""

    trail_id: int
    kind: TrailKind
    guild_id: int
    channel_id: int
    running: bool


class Stored(NamedTuple):
    """All that one trail holds."""

    row: TrailRow
    entries: list[EntryRow]
    snapshots: dict[int, bytes]


async def trails_with(db: Database, user_id: str) -> list[Trace]:
    """Gives the trails, on every server, whose record or journal has a person's id."""
    found: set[int] = set()
    for highest, search in _SEARCHES:
        [(last,)] = await db.read(highest)
        for first in range(0, (last or 0) + 1, _ROWS_AT_A_TIME):
            rows = await db.read(search, first, first + _ROWS_AT_A_TIME - 1, user_id)
            found.update(trail_id for (trail_id,) in rows)
    rows = await db.read(
        "SELECT id, kind, guild_id, channel_id, running FROM trails "
        "WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id",
        json.dumps(list(found)),
    )
    return [Trace(number, TrailKind(kind), *rest) for number, kind, *rest in rows]


async def count_belongings(db: Database, user_id: str) -> tuple[int, int]:
    """Counts a person's uploads, saved forces among them, and their photos."""
    [(uploads, photos)] = await db.read(
        "SELECT (SELECT count(*) FROM uploads WHERE owner = ?1), (SELECT count(*) FROM photos WHERE owner = ?1)",
        user_id,
    )
    return uploads, photos


async def delete_belongings(db: Database, user_id: str) -> None:
    """Deletes what is a person's alone: their preferences, uploads and photos."""
    await db.write(
        ("DELETE FROM people WHERE user_id = ?", (user_id,)),
        ("DELETE FROM uploads WHERE owner = ?", (user_id,)),
        ("DELETE FROM photos WHERE owner = ?", (user_id,)),
        purging.OWE,
    )


async def load(db: Database, trace: Trace) -> Stored | None:
    row = await by_id(db, trace.channel_id, trace.trail_id)
    if row is None:
        return None
    snapshots = await db.read("SELECT n, state FROM snapshots WHERE trail_id = ?", row.id)
    return Stored(row, await entries(db, row.id), dict(snapshots))


def rewrite(changed: Stored, user_id: str, stand_in_id: str) -> list[Statement]:
    """Stores some entries and snapshots anew, and takes a person out of the trail's side tables."""
    trail_id = changed.row.id
    statements: list[Statement] = [
        purging.OWE,
        ("DELETE FROM photos WHERE trail_id = ? AND owner = ?", (trail_id, user_id)),  # one may have arrived meanwhile
        ("UPDATE people_in_games SET user_id = ? WHERE trail_id = ? AND user_id = ?", (stand_in_id, trail_id, user_id)),
        (
            "UPDATE owed_posts SET pings = trim(replace(' ' || pings || ' ', ?, ' ')) WHERE trail_id = ?",
            (f" {user_id} ", trail_id),
        ),
    ]
    for entry in changed.entries:
        sql = "UPDATE entries SET body = ?, secret = ?, redactions = redactions + 1 WHERE trail_id = ? AND n = ?"
        statements.append((sql, (entry.body, entry.secret, trail_id, entry.n)))
    for n, state in changed.snapshots.items():
        statements.append(("UPDATE snapshots SET state = ? WHERE trail_id = ? AND n = ?", (state, trail_id, n)))
    return statements
