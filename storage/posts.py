"""Posts owed to channels, and where live cards are. Each post is drawn afresh from the journal when it goes out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from storage.database import Database, Statement

REPORT = 0
"""In place of an entry's number, which starts at 1: the game's battle report."""

_COLUMNS = "channel_id, trail_id, n, pings, since, hands_over"


class Owed(NamedTuple):
    channel_id: int
    trail_id: int
    n: int
    pings: tuple[str, ...] = ()
    since: int = 0
    """The first entry of the live card that it goes on. With 0 it has a card of its own."""
    hands_over: bool = False
    """It passes play to a person, or ends the game."""


def _owed(row: Sequence[Any]) -> Owed:
    channel_id, trail_id, n, pings, since, hands_over, *_ = row
    return Owed(channel_id, trail_id, n, tuple(pings.split()), since, bool(hands_over))


def owe(post: Owed) -> Statement:
    values = (post.channel_id, post.trail_id, post.n, " ".join(post.pings), post.since, post.hands_over)
    return f"INSERT INTO owed_posts ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", values  # noqa: S608


async def settle(db: Database, post: Owed) -> None:
    await db.write(("DELETE FROM owed_posts WHERE trail_id = ? AND n = ?", (post.trail_id, post.n)))


async def owed_to(db: Database, channel_id: int) -> list[Owed]:
    """Gives the posts that a channel is owed, oldest first."""
    rows = await db.read(f"SELECT {_COLUMNS} FROM owed_posts WHERE channel_id = ? ORDER BY id", channel_id)  # noqa: S608
    return [_owed(row) for row in rows]


async def channels_owed(db: Database) -> dict[int, Owed]:
    """Gives each channel that is owed posts, with the last of them."""
    rows = await db.read(f"SELECT {_COLUMNS}, max(id) FROM owed_posts GROUP BY channel_id")  # noqa: S608
    return {post.channel_id: post for post in map(_owed, rows)}


async def write_off(db: Database, channel_id: int) -> None:
    """Forgets all the posts owed to a channel. The entries themselves stay."""
    await db.write(("DELETE FROM owed_posts WHERE channel_id = ?", (channel_id,)))


async def live_messages(db: Database, post: Owed) -> list[int]:
    """Gives the messages of the live card that a post goes on. There are none until that card has been posted."""
    rows = await db.read("SELECT messages FROM live_cards WHERE trail_id = ? AND since = ?", post.trail_id, post.since)
    return [int(message) for (messages,) in rows for message in messages.split()]


async def keep_live_messages(db: Database, post: Owed, messages: Sequence[int]) -> None:
    values = (post.trail_id, post.since, " ".join(map(str, messages)))
    await db.write(("INSERT OR REPLACE INTO live_cards VALUES (?, ?, ?)", values))
