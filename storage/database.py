"""The open database: one writer, and a reader that sees only what is committed."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any, Self

import aiosqlite

from storage import copies, schema
from storage.schema import Unusable

Statement = tuple[str, Sequence[Any]]

_BUSY_SECONDS = 1.5


class NotSaved(Exception):
    """A transaction failed whole, as on a full disk, and changed nothing."""


class Duplicate(NotSaved):
    """The interaction is in the journal already."""


@dataclass
class _Write:
    statements: Sequence[Statement]
    done: asyncio.Event = field(default_factory=asyncio.Event)
    error: Exception | None = None


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._writing = asyncio.Lock()
        self._queue: list[_Write] = []
        self._flusher: asyncio.Task[None] | None = None
        self._last_id = 0

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(prepare, path)
        writer, reader = [await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS) for _ in range(2)]
        await writer.executescript(f"{copies.DURABLY} PRAGMA foreign_keys = ON;")
        await writer.executescript("PRAGMA secure_delete = ON;")  # or a forgotten server lingers in free pages
        await reader.executescript("PRAGMA query_only = ON;")
        # One bad byte would otherwise fail every query that meets its row, and with it other games' deadlines.
        reader.text_factory = lambda data: data.decode(errors="replace")
        return cls(writer, reader)

    async def close(self) -> None:
        async with self._writing:
            await self._reader.close()
            await self._writer.close()

    async def new_trail_id(self) -> int:
        """Gives an id that no trail has had, even one made by another `umpire play` on the same file."""
        [(stored,)] = await self.read("SELECT total(seq) FROM sqlite_sequence WHERE name = 'trails'")
        self._last_id = max(self._last_id, int(stored)) + 1
        return self._last_id

    async def read(self, sql: str, *values: Any) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    @asynccontextmanager
    async def sole_writer(self) -> AsyncIterator[aiosqlite.Connection]:
        """Lends the writer, for work that cannot be done in a transaction. Other writes wait."""
        async with self._writing:
            yield self._writer

    async def write(self, *statements: Statement) -> None:
        """Runs statements all or nothing, and returns once they are on disk.

        Writes that arrive while another is being synced share the next transaction, and so one sync.
        """
        write = _Write(statements)
        self._queue.append(write)
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        await write.done.wait()
        if isinstance(write.error, sqlite3.IntegrityError) and "interaction_id" in str(write.error):
            raise Duplicate from write.error
        if isinstance(write.error, sqlite3.OperationalError):
            raise NotSaved(str(write.error)) from write.error
        if write.error:
            raise write.error

    async def _flush(self) -> None:
        """Writes what is queued, in a task of its own so that a cancelled command takes no other's write with it."""
        try:
            async with self._writing:
                while self._queue:
                    batch, self._queue = self._queue, []
                    error = await self._transact(batch)
                    # A broken constraint is one write's fault, and must not fail its neighbours.
                    one_by_one = isinstance(error, sqlite3.IntegrityError) and len(batch) > 1
                    for write in batch:
                        write.error = await self._transact([write]) if one_by_one else error
                        write.done.set()
        finally:
            self._flusher = None

    async def _execute(self, sql: str, rows: list[Sequence[Any]]) -> None:
        if len(rows) == 1:
            await self._writer.execute_fetchall(sql, rows[0])
            return
        # Closed on the writer's thread. Freed on this one, it would reset a statement that is in use there.
        await (await self._writer.executemany(sql, rows)).close()

    async def _transact(self, batch: list[_Write]) -> Exception | None:
        try:
            await self._writer.execute_fetchall("BEGIN IMMEDIATE")
            # Step by step across the writes, so that each keeps its own order and like statements go together.
            for step in zip_longest(*(write.statements for write in batch)):
                alike: dict[str, list[Sequence[Any]]] = {}
                for sql, values in filter(None, step):
                    alike.setdefault(sql, []).append(values)
                for sql, rows in alike.items():
                    await self._execute(sql, rows)
            await self._writer.commit()
        except BaseException as error:
            with suppress(sqlite3.Error, ValueError):  # the connection may be what failed
                await self._writer.rollback()
            if not isinstance(error, Exception):
                raise
            return error
        return None


def prepare(path: Path) -> None:
    """Creates or upgrades the file, and proves that it can be written."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it holds secret orders and unused keys
        with closing(sqlite3.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)) as connection:
            version = schema.version_of(connection)
            connection.executescript(f"{copies.DURABLY} PRAGMA journal_mode = WAL;")
            schema.migrate(connection, version)
            connection.executescript("BEGIN IMMEDIATE; COMMIT;")
    except (OSError, sqlite3.Error, Unusable) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Unusable(f"Cannot use the database {path}: {cause}.") from error
