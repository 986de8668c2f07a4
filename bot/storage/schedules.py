"""Each server's daily quote: where, when, and how far it has got."""

from dataclasses import asdict, dataclass

from bot.storage.database import Database


@dataclass(frozen=True)
class Schedule:
    """A row of `daily_quotes`, whose migration describes the columns."""

    guild_id: int
    channel_id: int
    author: str
    local_time: str
    zone: str
    due: float = 0.0
    posted_on: str | None = None
    problem: str | None = None


class Schedules:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild_id: int) -> Schedule | None:
        sql = "SELECT * FROM daily_quotes WHERE guild_id = ?"
        return next((Schedule(**row) for row in await self._database.read(sql, (guild_id,))), None)

    async def due_by(self, now: float) -> list[Schedule]:
        sql = "SELECT * FROM daily_quotes WHERE due <= ? ORDER BY due"
        return [Schedule(**row) for row in await self._database.read(sql, (now,))]

    async def put(self, schedule: Schedule) -> None:
        await self._database.write(
            """
            REPLACE INTO daily_quotes
            VALUES (:guild_id, :channel_id, :author, :local_time, :zone, :due, :posted_on, :problem)
            """,
            asdict(schedule),
        )

    async def advance(self, old: Schedule, new: Schedule) -> bool:
        """Store the progress in `new`, unless an admin or another process has moved `old` on."""
        changed = await self._database.write(
            """
            UPDATE daily_quotes SET due = :due, posted_on = :posted_on, problem = :problem
            WHERE guild_id = :guild_id AND due = :old_due
            """,
            asdict(new) | {"old_due": old.due},
        )
        return changed > 0

    async def delete(self, guild_id: int) -> bool:
        sql = "DELETE FROM daily_quotes WHERE guild_id = ?"
        return await self._database.write(sql, (guild_id,)) > 0
