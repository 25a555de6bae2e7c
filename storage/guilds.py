"""What is kept about a server as a whole."""

from storage.database import Database


async def welcomed(db: Database, guild_id: int) -> bool:
    return bool(await db.read("SELECT 1 FROM welcomed_guilds WHERE guild_id = ?", guild_id))


async def note_welcome(db: Database, guild_id: int) -> None:
    await db.write(("INSERT OR IGNORE INTO welcomed_guilds VALUES (?)", (guild_id,)))
