"""Reading the request log. Each query may be long, so each has a reader of its own."""

from collections import Counter
from collections.abc import AsyncIterator, Iterable, Sequence
from itertools import pairwise
from sqlite3 import Row

from bot.storage.database import Database

_BATCH = 5_000


class RequestQueries:
    """Times are Unix seconds."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def counts_between(self, guild_id: int, times: Sequence[float]) -> list[int]:
        """How many requests a server made between each time and the next."""
        sql = "SELECT count(*) FROM requests WHERE guild_id = ? AND time >= ? AND time < ?"
        async with self._database.snapshot() as connection:
            return [
                count
                for period in pairwise(times)
                for (count,) in await connection.execute_fetchall(sql, (guild_id, *period))
            ]

    async def author_counts(
        self, guild_id: int, commands: Iterable[str], since: float
    ) -> Counter[str]:
        """How often each author was given to a server by one of `commands`."""
        sql = """
            SELECT author, count(*) AS count FROM requests INDEXED BY requests_by_author
            WHERE guild_id = ? AND command = ? AND time >= ? AND outcome = 'ok' GROUP BY author
        """
        counts = Counter[str]()
        async with self._database.snapshot() as connection:
            for command in commands:
                rows = await connection.execute_fetchall(sql, (guild_id, command, since))
                counts.update({row["author"]: row["count"] for row in rows})
        return counts

    async def batches(self, columns: Sequence[str], since: float) -> AsyncIterator[Iterable[Row]]:
        """Every row from `since` on, in the order logged, a few thousand at a time."""
        sql = f"SELECT {', '.join(columns)} FROM requests WHERE time >= ? ORDER BY id"
        async with self._database.snapshot() as connection:
            cursor = await connection.execute(sql, (since,))
            while batch := await cursor.fetchmany(_BATCH):
                yield batch
