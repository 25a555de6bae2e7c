"""When the bot was last up, and when it was absent."""

from collections.abc import Iterable
from typing import NamedTuple

from storage.database import Database, Statement


class Shard(NamedTuple):
    number: int
    of: int

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.of == self.number


EVERYWHERE = Shard(0, 1)


class Absence(NamedTuple):
    since: int
    until: int
    shard: Shard = EVERYWHERE


async def last_seen(db: Database) -> int | None:
    rows = await db.read("SELECT seen_at FROM uptime")
    return int(rows[0][0]) if rows else None


async def absences(db: Database) -> list[Absence]:
    """Gives every absence, in the order in which they ended."""
    rows = await db.read("SELECT since, until, shard, shards FROM absences ORDER BY until")
    return [Absence(since, until, Shard(shard, shards)) for since, until, shard, shards in rows]


async def note(db: Database, now: int, absent: Iterable[Absence]) -> None:
    """Notes that the bot is up, together with the absences that this would otherwise hide."""
    statements: list[Statement] = [("INSERT OR REPLACE INTO uptime VALUES (1, ?)", (now,))]
    for since, until, shard in absent:
        sql = "INSERT INTO absences VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET until = max(until, ?2)"
        statements.append((sql, (since, until, *shard)))
    await db.write(*statements)
