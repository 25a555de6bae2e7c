"""When the bot was last up."""

from storage.database import Database


async def last_seen(db: Database) -> int | None:
    rows = await db.read("SELECT seen_at FROM uptime")
    return int(rows[0][0]) if rows else None


async def note(db: Database, now: float) -> None:
    await db.write(("INSERT OR REPLACE INTO uptime VALUES (1, ?)", (int(now),)))
