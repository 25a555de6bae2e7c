"""Numbered migrations. The schema's version is SQLite's `user_version`."""

import sqlite3
from pathlib import Path

from storage import copies

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("[0-9][0-9][0-9]_*.sql"))
APPLICATION_ID = 0x554D5052  # "UMPR"


class Unusable(Exception):
    """The database cannot be opened. The text is one line, for whoever hosts the bot."""


def sqlite_too_old() -> str | None:
    """Says what to do if this Python's SQLite lacks STRICT tables, which it would take for a damaged file."""
    if sqlite3.sqlite_version_info >= (3, 37):
        return None
    return (
        f"Umpire needs SQLite 3.37 or later, and this Python has {sqlite3.sqlite_version}. "
        "Upgrade the system's SQLite, or use Docker or a Python that brings its own"
    )


def version_of(connection: sqlite3.Connection) -> int:
    """Gives the schema's version, and refuses a database that this Umpire could damage."""
    if advice := sqlite_too_old():
        raise Unusable(advice)
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
        raise Unusable("it belongs to another program")
    if version > len(MIGRATIONS):
        raise Unusable(f"a newer Umpire wrote it (schema {version}; this one reads up to {len(MIGRATIONS)})")
    return version


def _back_up(connection: sqlite3.Connection, version: int) -> None:
    """Copies the database aside, under one name for each version so that a failing upgrade cannot fill the disk."""
    database = Path(connection.execute("PRAGMA database_list").fetchone()[2])
    with copies.scratch(database) as copy:
        copies.fill(copy, connection)
        copies.put(copy, database.with_name(f"{database.stem}-schema-{version}.db"))


def migrate(connection: sqlite3.Connection, version: int) -> None:
    if 0 < version < len(MIGRATIONS):
        _back_up(connection, version)
    for number, path in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(
            f"BEGIN IMMEDIATE; {path.read_text(encoding='utf-8')}\n"
            f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
        )
