"""Copying a database that may be in use."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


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
        os.fsync(file.fileno())
    path.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
