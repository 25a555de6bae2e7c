"""What is kept about a server as a whole."""

from storage.database import Database
from storage.trails import TrailKind


async def welcomed(db: Database, guild_id: int) -> bool:
    return bool(await db.read("SELECT 1 FROM welcomed_guilds WHERE guild_id = ?", guild_id))


async def note_welcome(db: Database, guild_id: int) -> None:
    await db.write(("INSERT OR IGNORE INTO welcomed_guilds VALUES (?)", (guild_id,)))


async def with_data(db: Database) -> list[int]:
    """Gives every server about which anything is kept."""
    rows = await db.read(
        "SELECT DISTINCT guild_id FROM trails UNION SELECT guild_id FROM uploads "
        "UNION SELECT guild_id FROM welcomed_guilds UNION SELECT guild_id FROM departures"
    )
    return [guild_id for (guild_id,) in rows]


async def departures(db: Database) -> dict[int, int]:
    """Gives the servers that Umpire has been removed from, and since when."""
    return dict(await db.read("SELECT guild_id, since FROM departures"))


async def note_departure(db: Database, guild_id: int, now: float) -> None:
    await db.write(("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild_id, int(now))))


async def note_return(db: Database, guild_id: int) -> None:
    await db.write(("DELETE FROM departures WHERE guild_id = ?", (guild_id,)))


async def channels_running(db: Database, guild_id: int, kind: TrailKind) -> list[int]:
    rows = await db.read("SELECT channel_id FROM trails WHERE guild_id = ? AND running AND kind = ?", guild_id, kind)
    return [channel_id for (channel_id,) in rows]
