"""One process to a database. Two bots would each answer every command, and hand out the same game numbers."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from storage.schema import Unusable


@contextmanager
def hold(path: Path) -> Iterator[None]:
    """Keeps other holders off the database at `path` while the block runs. Readers, such as a backup, need no hold.

    The lock is SQLite's own, on an empty file beside the database: it works on Windows too, and dies with its
    process, even after kill -9. That file is never deleted, since two processes could then lock one each.
    """
    with ExitStack() as stack:
        try:
            real = path.resolve()
            real.parent.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context(closing(sqlite3.connect(f"{real}.lock", timeout=0, isolation_level=None)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        except OSError as error:
            raise Unusable(f"Cannot use the database {path}: {error.strerror}.") from error
        except sqlite3.Error as error:
            cause = "another Umpire is running on it" if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else error
            raise Unusable(f"Cannot use the database {path}: {cause}.") from error
        yield
