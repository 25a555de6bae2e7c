"""What the channels show, and what the database holds."""

import re
import sqlite3
from contextlib import closing


def sql(folder, query, *values):
    with closing(sqlite3.connect(folder / "umpire.db", timeout=30)) as connection, connection:
        return connection.execute(query, values).fetchall()


def shown(posts):
    """The number and hash on each card, in order."""
    return [(int(n), digest) for post in posts for n, digest in re.findall(r"Entry (\d+) · (\w{32})", post.text)]


def stored(folder, channel):
    query = "SELECT n, hash FROM entries JOIN trails ON trail_id = trails.id WHERE channel_id = ? ORDER BY entries.id"
    return [(n, digest[:32]) for n, digest in sql(folder, query, channel)]
