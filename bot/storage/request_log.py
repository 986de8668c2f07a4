"""The request log. Recording never waits for the disk and never fails."""

import asyncio
import logging
import sqlite3
from dataclasses import dataclass
from enum import StrEnum

from bot.storage.database import Database

logger = logging.getLogger(__name__)

BATCH_SECONDS = 0.25
MOST_QUEUED = 100_000

_INSERT = """
    INSERT INTO requests (time, command, guild_id, user_id, author, outcome, latency_ms)
    VALUES (:time, :command, :guild_id, :user_id, :author, :outcome, :latency_ms)
"""


class Outcome(StrEnum):
    OK = "ok"
    REFUSED = "refused"  # The member was told what to do differently.
    LIMITED = "limited"  # Over a rate limit.
    EXPIRED = "expired"  # Discord no longer wanted the answer.
    ERROR = "error"


@dataclass
class Request:
    """One row of the log, filled in while the request is answered."""

    time: float
    command: str
    guild_id: int | None
    user_id: int | None
    author: str | None = None
    outcome: Outcome = Outcome.OK
    latency_ms: float = 0.0


class RequestLog:
    """Writes a lone row at once and a stream of them in batches. Rows outlast a failed write."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queued: list[Request] = []
        self._unfinished: dict[int, Request] = {}
        self._draining: asyncio.Task[None] | None = None
        self._closing = False
        self._failing = False

    def expect(self, request: Request) -> None:
        """Note a request that has begun, so that `forget` can reach it."""
        self._unfinished[id(request)] = request

    def record(self, request: Request) -> None:
        self._unfinished.pop(id(request), None)
        if len(self._queued) < MOST_QUEUED:
            self._queued.append(request)
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    def forget(self, user_id: int) -> None:
        """Drop a user's queued rows, and take their id off requests still being answered.

        Call it inside a transaction, when no batch can be on its way.
        """
        self._queued = [request for request in self._queued if request.user_id != user_id]
        for request in self._unfinished.values():
            if request.user_id == user_id:
                request.user_id = None

    async def flush(self) -> None:
        """Try once to write every queued row."""
        if not self._queued:
            return
        try:
            async with self._database.transaction() as connection:
                batch = [vars(request) for request in self._queued]
                await connection.executemany(_INSERT, batch)
        except sqlite3.Error as error:
            if not self._failing:
                logger.warning("Cannot write the request log (%s). Rows wait in memory.", error)
            self._failing = True
        else:
            del self._queued[: len(batch)]
            if self._failing:
                logger.info("The request log is being written again.")
            self._failing = False

    async def close(self) -> None:
        self._closing = True
        if self._draining is not None:
            await asyncio.wait([self._draining])
        await self.flush()
        if self._queued:
            logger.error("%d rows of the request log could not be written.", len(self._queued))

    async def _drain(self) -> None:
        await self.flush()
        while self._queued and not self._closing:
            await asyncio.sleep(BATCH_SECONDS)
            await self.flush()
