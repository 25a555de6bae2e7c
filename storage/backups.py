"""Checking, backing up and restoring the database file."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from storage import copies, schema
from storage.exclusive import hold
from storage.schema import Unusable


class Contents(NamedTuple):
    version: int
    games: int
    running: int
    owed_posts: int


@contextmanager
def explained(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, Unusable) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unusable(f"Cannot {what}: {str(cause).rstrip('.')}.") from error


def _existing(path: Path, mode: str = "rw") -> closing[sqlite3.Connection]:
    """Opens a database, and never creates it. A writable connection tidies SQLite's side files away when it closes."""
    path.stat()  # for a better reason than SQLite gives
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, isolation_level=None))


def _parts(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_schema WHERE sql IS NOT NULL")}


def examine(path: Path) -> Contents:
    """Reads every page, and refuses a file that Umpire could not run on."""
    with _existing(path) as connection:
        connection.execute("BEGIN")
        if not (version := schema.version_of(connection)):
            raise Unusable("it is empty")
        [(verdict,)] = connection.execute("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise Unusable(f"it is damaged ({' '.join(verdict.split())})")
        with closing(sqlite3.connect(":memory:")) as model:
            for migration in schema.MIGRATIONS[:version]:
                model.executescript(migration.read_text(encoding="utf-8"))
            if missing := _parts(model) - _parts(connection):
                raise Unusable(f"its schema lacks {', '.join(sorted(missing))}")
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            raise Unusable(f"it is damaged (some {orphan[0]} belong to no game)")
        [(games, running)] = connection.execute("SELECT count(*), total(running) FROM trails WHERE kind = 'game'")
        [(owed,)] = connection.execute("SELECT count(*) FROM owed_posts")
    return Contents(version, games, int(running), owed)


def dated(database: Path, label: str, folder: Path | None = None) -> Path:
    """Gives a free name for a copy, with the date in it."""
    stem = f"{database.stem}-{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    path = (folder or database.parent) / f"{stem}.db"
    copy = 1
    while path.exists():
        copy += 1
        path = path.with_name(f"{stem}-{copy}.db")
    return path


@contextmanager
def _checked_copy(source: Path, beside: Path, mode: str = "rw") -> Iterator[Path]:
    with _existing(source, mode) as connection, copies.scratch(beside) as copy:
        copies.fill(copy, connection)
        examine(copy)
        yield copy


def back_up(database: Path, target: Path) -> None:
    with explained(f"back up {database} to {target}"):
        if target.exists():
            raise Unusable("that file exists already")
        with _checked_copy(database, target) as copy:
            copies.put(copy, target)


def stream(database: Path, out: BinaryIO) -> None:
    with explained(f"back up {database}"), _checked_copy(database, database) as copy, copy.open("rb") as file:
        shutil.copyfileobj(file, out)
        out.flush()


def restore(database: Path, source: Path | BinaryIO) -> Path | None:
    """Replaces the database with a backup, and gives where the old one is kept, if there was one."""
    database = database.resolve()  # a link stays a link
    with explained(f"restore {source if isinstance(source, Path) else 'the backup'}"):
        database.parent.mkdir(parents=True, exist_ok=True)
        with hold(database), copies.scratch(database) as received:
            if not isinstance(source, Path):
                with received.open("wb") as file:
                    shutil.copyfileobj(source, file)
                source = received
            elif source.resolve() == database:
                raise Unusable("it is the database itself")
            with _checked_copy(source, database, "ro") as copy:
                kept = _set_aside(database, copy) if database.exists() else None
                for side in ("-wal", "-shm"):  # SQLite would apply the old file's log to the new one
                    Path(f"{database}{side}").unlink(missing_ok=True)
                copies.put(copy, database)
    return kept


def _set_aside(database: Path, successor: Path) -> Path:
    """Keeps a copy of the old database, as bytes, since it may be too damaged for SQLite to read."""
    kept = dated(database, "before-restore")
    for side in ("", "-wal"):
        if (part := Path(f"{database}{side}")).exists():
            with copies.scratch(kept) as copy:
                shutil.copyfile(part, copy)
                copies.put(copy, Path(f"{kept}{side}"))
    # Buttons of games newer than the backup are still in Discord, so their ids must not be used again.
    with suppress(sqlite3.DatabaseError), _existing(database) as old, _existing(successor) as new:
        for (last,) in old.execute("SELECT seq FROM sqlite_sequence WHERE name = 'trails'"):
            if not new.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'trails'", (last,)).rowcount:
                new.execute("INSERT INTO sqlite_sequence VALUES ('trails', ?)", (last,))
    if os.name == "posix" and os.geteuid() == 0:  # or a restore under sudo would lock the bot out
        owner = database.stat()
        os.chown(successor, owner.st_uid, owner.st_gid)
    return kept
