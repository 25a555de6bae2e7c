"""Getting what was forgotten out of the database's files, and not only out of its tables.

The log keeps old pages until it is emptied. And even with `secure_delete`, moving rows between pages can leave
scraps of them behind, which only rebuilding the file is sure to remove.
"""

import logging
import sqlite3

import aiosqlite

from storage.database import Database, Statement

log = logging.getLogger("umpire")

OWE: Statement = ("INSERT OR IGNORE INTO purge_owed VALUES (1)", ())
"""Goes in the transaction that forgets something, so that a purge outlives a crash."""

QUICK_TO_REBUILD = 8 * 2**20


async def purge(db: Database, *, any_size: bool = False) -> bool:
    """Rebuilds the file and empties its log, if that is owed. Says whether nothing is owed any more.

    Writes wait meanwhile, so a large file is rebuilt only with `any_size`, which no member's command can ask for.
    """
    [(size,)] = await db.read("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    rebuild = any_size or size <= QUICK_TO_REBUILD
    try:
        async with db.sole_writer() as writer:
            if not await writer.execute_fetchall("SELECT 1 FROM purge_owed"):
                return True
            if rebuild:
                await writer.execute_fetchall("VACUUM")
            if not await _empty_log(writer) or not rebuild:
                return False
            await writer.execute_fetchall("DELETE FROM purge_owed")
    except sqlite3.OperationalError as error:
        log.warning("The database could not be purged of what was forgotten: %s", error)
        return False
    return True


async def _empty_log(writer: aiosqlite.Connection) -> bool:
    """Empties the log, unless a long read such as a backup still needs it."""
    [(busy, _, _)] = await writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    return not busy
