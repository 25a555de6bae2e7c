"""Files kept for a server."""

from typing import NamedTuple

from storage.database import Database


class Upload(NamedTuple):
    key: str
    name: str
    game: str
    kind: str
    owner: str
    filename: str


async def of_guild(db: Database, guild_id: int) -> list[Upload]:
    sql = "SELECT key, name, game, kind, owner, filename FROM uploads WHERE guild_id = ? ORDER BY key"
    return [Upload(*row) for row in await db.read(sql, guild_id)]


async def contents(db: Database, guild_id: int, key: str) -> bytes:
    rows = await db.read("SELECT data FROM uploads WHERE guild_id = ? AND key = ?", guild_id, key)
    return bytes(rows[0][0]) if rows else b""


async def keep(db: Database, guild_id: int, upload: Upload, data: bytes) -> None:
    await db.write(("INSERT OR REPLACE INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (guild_id, *upload, data)))


async def remove(db: Database, guild_id: int, key: str) -> None:
    await db.write(("DELETE FROM uploads WHERE guild_id = ? AND key = ?", (guild_id, key)))
