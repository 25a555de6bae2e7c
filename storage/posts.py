"""Posts owed to channels. Each names an entry or a battle report, and is drawn afresh when it goes out."""

from typing import NamedTuple

from storage.database import Database, Statement

REPORT = 0
"""In place of an entry's number, which starts at 1: the game's battle report."""


class Owed(NamedTuple):
    channel_id: int
    trail_id: int
    n: int
    pings: tuple[str, ...] = ()


def owe(post: Owed) -> Statement:
    sql = "INSERT INTO owed_posts (channel_id, trail_id, n, pings) VALUES (?, ?, ?, ?)"
    return sql, (post.channel_id, post.trail_id, post.n, " ".join(post.pings))


async def settle(db: Database, post: Owed) -> None:
    await db.write(("DELETE FROM owed_posts WHERE trail_id = ? AND n = ?", (post.trail_id, post.n)))


async def owed_to(db: Database, channel_id: int) -> list[Owed]:
    """Gives the posts that a channel is owed, oldest first."""
    rows = await db.read("SELECT trail_id, n, pings FROM owed_posts WHERE channel_id = ? ORDER BY id", channel_id)
    return [Owed(channel_id, trail_id, n, tuple(pings.split())) for trail_id, n, pings in rows]


async def channels_owed(db: Database) -> dict[int, Owed]:
    """Gives each channel that is owed posts, with the last of them."""
    rows = await db.read("SELECT channel_id, trail_id, n, pings, max(id) FROM owed_posts GROUP BY channel_id")
    return {channel: Owed(channel, trail_id, n, tuple(pings.split())) for channel, trail_id, n, pings, _ in rows}


async def write_off(db: Database, channel_id: int) -> None:
    """Forgets all the posts owed to a channel. The entries themselves stay."""
    await db.write(("DELETE FROM owed_posts WHERE channel_id = ?", (channel_id,)))
