"""Copying a database that may be in use."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

DURABLY = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
"""On macOS a plain sync leaves the data in the drive's cache. Elsewhere `fullfsync` does nothing."""


@contextmanager
def scratch(beside: Path) -> Iterator[Path]:
    """Lends an empty file that only its owner can read, on the same disk so that it can be renamed into place."""
    with tempfile.TemporaryDirectory(dir=beside.parent, prefix=f".{beside.name}-") as folder:
        path = Path(folder, "copy")
        path.touch(mode=0o600)
        yield path


def fill(path: Path, source: sqlite3.Connection) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        source.backup(copy)  # in one step, so it is one moment's data and never blocks the writer
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log to lose


def put(path: Path, target: Path) -> None:
    """Moves `path` over `target`, so that after a power cut that is whole: the old one or the new."""
    with path.open("rb+") as file:
        _sync(file.fileno())
    path.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl  # noqa: PLC0415

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
