"""The open database: one writer, and a reader that sees only what is committed."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Self

import aiosqlite

from storage import schema
from storage.schema import Unusable

Statement = tuple[str, Sequence[Any]]

_BUSY_SECONDS = 1.5


class NotSaved(Exception):
    """A transaction failed whole, as on a full disk, and changed nothing."""


class Duplicate(NotSaved):
    """The interaction is in the journal already."""


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, last_id: int) -> None:
        self._writer = writer
        self._reader = reader
        self._writing = asyncio.Lock()
        self._last_id = last_id

    @classmethod
    async def open(cls, path: Path) -> Self:
        last_id = await asyncio.to_thread(prepare, path)
        writer, reader = [await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS) for _ in range(2)]
        await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        await reader.executescript("PRAGMA query_only = ON;")
        return cls(writer, reader, last_id)

    async def close(self) -> None:
        async with self._writing:
            await self._reader.close()
            await self._writer.close()

    def new_trail_id(self) -> int:
        self._last_id += 1
        return self._last_id

    async def read(self, sql: str, *values: Any) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, *statements: Statement) -> None:
        """One durable transaction."""
        async with self._writing:
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                for sql, values in statements:
                    await self._writer.execute_fetchall(sql, values)
                await self._writer.commit()
            except BaseException as error:
                await self._writer.rollback()
                if isinstance(error, sqlite3.IntegrityError) and "interaction_id" in str(error):
                    raise Duplicate from error
                if isinstance(error, sqlite3.OperationalError):
                    raise NotSaved(str(error)) from error
                raise


def prepare(path: Path) -> int:
    """Creates or upgrades the file, and proves that it can be written. Gives the last trail's id."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it holds secret orders and unused keys
        with closing(sqlite3.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)) as connection:
            version = schema.version_of(connection)
            connection.execute("PRAGMA journal_mode = WAL")
            schema.migrate(connection, version)
            connection.executescript("BEGIN IMMEDIATE; COMMIT;")
            last = connection.execute("SELECT seq FROM sqlite_sequence WHERE name = 'trails'").fetchone()
    except (OSError, sqlite3.Error, Unusable) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Unusable(f"Cannot use the database {path}: {cause}.") from error
    return int(last[0]) if last else 0
