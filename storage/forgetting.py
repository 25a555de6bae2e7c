"""Deleting all that is kept about a server."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from storage import photos, purging
from storage.database import Database


class Holdings(NamedTuple):
    games: int
    running: int
    campaigns: int
    entries: int
    uploads: int
    photos: int

    def __str__(self) -> str:
        return (
            f"games: {self.games} ({self.running} running), campaigns: {self.campaigns}, "
            f"journal entries: {self.entries}, uploads: {self.uploads}, photos: {self.photos}"
        )


async def holdings(db: Database, guild_id: int) -> Holdings:
    [row] = await db.read(
        "SELECT total(kind = 'game'), total(kind = 'game' AND running), total(kind = 'campaign'), "
        "total((SELECT max(n) FROM entries WHERE trail_id = trails.id)), "
        "(SELECT count(*) FROM uploads WHERE guild_id = ?1) FROM trails WHERE guild_id = ?1",
        guild_id,
    )
    games, running, campaigns, entries, uploads = map(int, row)
    kept, _ = await photos.count(db, guild_id)
    return Holdings(games, running, campaigns, entries, uploads, kept)


async def channels(db: Database, guild_id: int) -> list[int]:
    rows = await db.read("SELECT DISTINCT channel_id FROM trails WHERE guild_id = ? ORDER BY 1", guild_id)
    return [channel_id for (channel_id,) in rows]


async def forget(db: Database, guild_id: int, channel_ids: Sequence[int]) -> None:
    """Deletes a server's trails, photos and uploads. Nothing may be playing in those channels. A purge is then owed."""
    await db.write(
        (
            "DELETE FROM trails WHERE guild_id = ? AND channel_id IN (SELECT value FROM json_each(?))",
            (guild_id, json.dumps(channel_ids)),
        ),
        ("DELETE FROM uploads WHERE guild_id = ?", (guild_id,)),
        ("DELETE FROM welcomed_guilds WHERE guild_id = ?", (guild_id,)),
        ("DELETE FROM departures WHERE guild_id = ?", (guild_id,)),
        purging.OWE,
    )
