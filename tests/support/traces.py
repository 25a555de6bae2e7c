"""Looking for a person in the database's raw bytes."""

import subprocess
import zlib
from pathlib import Path


def raw_bytes(database):
    """Read by another process: closing the file in this one would drop SQLite's locks on it."""
    files = [path for path in (database, Path(f"{database}-wal")) if path.exists()]
    return subprocess.run(["cat", *files], capture_output=True, check=True).stdout


def traces(server, *words):
    """Gives those of `words` that are in the file, its log, or a packed state, in any case."""
    packed = server.sql("SELECT state FROM trails WHERE state NOT NULL UNION ALL SELECT state FROM snapshots")
    everything = b"".join([raw_bytes(server.database), *(zlib.decompress(state) for (state,) in packed)]).lower()
    return [word for word in words if str(word).lower().encode() in everything]


async def forget(player):
    answer = await player.tries("privacy forget", confirm="forget me")
    assert "You are forgotten" in answer.private and not answer.public, answer.text
    return answer
