"""The SQLite database: one writer, and readers that never wait for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

import aiosqlite

from bot.errors import UserError
from bot.storage.home import require_writable
from bot.storage.schema import migrate, migrations

LOCK_WAIT_SECONDS = 2.0

Parameters = Sequence[object] | Mapping[str, object]


class Database:
    """Made by `Database.open`. Rows can be read by position or by column name."""

    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection
    ) -> None:
        self.path = path
        self._writer = writer
        self._reader = reader
        self._turn_to_write = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open the database, creating or migrating it first."""
        require_writable(path.parent)
        try:
            await asyncio.to_thread(migrate, path, migrations())
            return cls(path, await _connect(path), await _connect(path))
        except sqlite3.Error as error:
            raise UserError(
                f"Cannot open the database {path}: {error}. Run `pseudoquote doctor` for the fix."
            ) from error

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        """Run a quick query. Quick queries take turns, so a long one belongs in a `snapshot`."""
        return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, sql: str, parameters: Parameters = ()) -> int:
        """Run and commit one statement. Returns how many rows it changed."""
        async with self.transaction() as connection, connection.execute(sql, parameters) as cursor:
            return cursor.rowcount

    async def checkpoint(self) -> None:
        """Empty the write-ahead log, where deleted rows would otherwise linger."""
        async with self._turn_to_write:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """Take the one writer. The block is committed whole, or rolled back if it raises."""
        async with self._turn_to_write:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[aiosqlite.Connection]:
        """A reader of the caller's own, which sees one state of the database throughout."""
        connection = await _connect(self.path)
        try:
            await connection.execute("BEGIN")
            yield connection
        finally:
            await connection.close()


async def _connect(path: Path) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=LOCK_WAIT_SECONDS)
    connection.row_factory = sqlite3.Row
    await connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
    return connection
