"""The photos kept with games, each under the number of its entry."""

from storage import purging
from storage.database import Database, Statement


def keep(trail_id: int, n: int, owner: str, data: bytes) -> Statement:
    return "INSERT INTO photos VALUES (?, ?, ?, ?)", (trail_id, n, owner, data)


async def numbers(db: Database, trail_id: int) -> list[int]:
    """Gives the entries of a game whose photos are still kept, oldest first."""
    return [n for (n,) in await db.read("SELECT n FROM photos WHERE trail_id = ? ORDER BY n", trail_id)]


async def contents(db: Database, trail_id: int, n: int) -> bytes | None:
    rows = await db.read("SELECT data FROM photos WHERE trail_id = ? AND n = ?", trail_id, n)
    return bytes(rows[0][0]) if rows else None


async def count(db: Database, guild_id: int) -> tuple[int, int]:
    """Counts a server's photos: all of them, and those of finished games."""
    [(in_all, finished)] = await db.read(
        "SELECT count(*), total(NOT running) FROM trails JOIN photos ON trail_id = id WHERE guild_id = ?", guild_id
    )
    return in_all, int(finished)


async def delete_finished(db: Database, guild_id: int) -> None:
    """Deletes the photos of a server's finished games. A purge is then owed."""
    sql = "DELETE FROM photos WHERE trail_id IN (SELECT id FROM trails WHERE guild_id = ? AND NOT running)"
    await db.write((sql, (guild_id,)), purging.OWE)
