"""Deleting what the database holds about a user, about a server, or from long ago."""

from collections.abc import Callable, Iterable

from bot.storage.database import Database

USER_TABLES = ("requests", "votes", "players")
# Votes go with their rounds.
SERVER_TABLES = ("requests", "restrictions", "daily_quotes", "rounds", "players", "fakes")

_BATCH = 2_000


class Erasure:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def erase_user(self, user_id: int, drop_queued: Callable[[int], None]) -> None:
        """`drop_queued` is called while no queued row can be on its way to the database."""
        await self._delete_requests("user_id = ?", user_id)
        async with self._database.transaction() as connection:
            drop_queued(user_id)
            for table in USER_TABLES:
                await connection.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
        await self._database.checkpoint()

    async def erase_server(self, guild_id: int) -> None:
        await self._delete_requests("guild_id = ?", guild_id)
        async with self._database.transaction() as connection:
            for table in (*SERVER_TABLES, "departures"):
                await connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
        await self._database.checkpoint()

    async def erase_requests_before(self, time: float) -> None:
        await self._delete_requests("time < ?", time)

    async def stored_servers(self) -> set[int]:
        """Every server that has a row anywhere."""
        sql = " UNION ".join(f"SELECT DISTINCT guild_id FROM {table}" for table in SERVER_TABLES)
        async with self._database.snapshot() as connection:
            return {guild_id for (guild_id,) in await connection.execute_fetchall(sql) if guild_id}

    async def departures(self) -> dict[int, float]:
        """When each server was first found to be without the bot."""
        rows = await self._database.read("SELECT guild_id, noticed_at FROM departures")
        return {row["guild_id"]: row["noticed_at"] for row in rows}

    async def note_departures(self, guild_ids: Iterable[int], now: float) -> None:
        for guild_id in guild_ids:
            await self._database.write("REPLACE INTO departures VALUES (?, ?)", (guild_id, now))

    async def cancel_departures(self, guild_ids: Iterable[int]) -> None:
        for guild_id in guild_ids:
            await self._database.write("DELETE FROM departures WHERE guild_id = ?", (guild_id,))

    async def _delete_requests(self, condition: str, value: float) -> None:
        """Delete in batches, so that votes and settings never wait long for the writer."""
        batch = f"SELECT id FROM requests WHERE {condition} LIMIT {_BATCH}"
        while await self._database.write(f"DELETE FROM requests WHERE id IN ({batch})", (value,)):
            pass
