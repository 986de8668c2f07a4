"""When each server's daily quote is due."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.errors import UserError
from bot.storage.schedules import Schedule, Schedules

_DAY = timedelta(days=1)
_LATEST_PAST_MIDNIGHT = 6 * 60 * 60


class Daily:
    """Times are Unix seconds. A day's quote is claimed before it is sent, so none goes twice."""

    def __init__(self, schedules: Schedules) -> None:
        self._schedules = schedules

    async def schedule(self, guild_id: int) -> Schedule | None:
        return await self._schedules.get(guild_id)

    async def start(self, wanted: Schedule, now: float) -> Schedule:
        """Set a server's schedule. Changing it never earns a second quote on the same day."""
        earlier = await self._schedules.get(wanted.guild_id)
        schedule = replace(wanted, posted_on=earlier.posted_on if earlier else None)
        schedule = replace(schedule, due=_next_due(schedule, now))
        await self._schedules.put(schedule)
        return schedule

    async def stop(self, guild_id: int) -> None:
        if not await self._schedules.delete(guild_id):
            raise UserError("This server has no daily quote to stop.")

    async def due(self, now: float) -> list[Schedule]:
        return await self._schedules.due_by(now)

    async def claim(self, schedule: Schedule, now: float) -> Schedule | None:
        """Move a due schedule on. Returns it as it now is, if a quote should be posted.

        Of the days missed while the bot was down only the last is made up, and not if that would
        put it on the same day as the next quote, a few hours after midnight excepted.
        """
        today = _local_date(schedule, now)
        day = today if _moment(schedule, today) <= now else today - _DAY
        wanted = day == today or now - _moment(schedule, day) <= _LATEST_PAST_MIDNIGHT
        claimed = replace(schedule, posted_on=day.isoformat(), problem=None) if wanted else schedule
        claimed = replace(claimed, due=_next_due(claimed, now))
        return claimed if await self._schedules.advance(schedule, claimed) and wanted else None

    async def release(self, claimed: Schedule, as_before: Schedule) -> None:
        """Undo a claim, so that the quote is tried again."""
        await self._schedules.advance(claimed, as_before)

    async def give_up(self, claimed: Schedule, problem: str) -> None:
        """Keep the reason that today's quote was not posted, for the admins to read."""
        await self._schedules.advance(claimed, replace(claimed, problem=problem))


def _local_date(schedule: Schedule, now: float) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(schedule.zone)).date()


def _moment(schedule: Schedule, day: date) -> float:
    """A time that the clocks repeat is its first passing, and one they skip comes an hour on."""
    at = time.fromisoformat(schedule.local_time)
    return datetime.combine(day, at, ZoneInfo(schedule.zone)).timestamp()


def _next_due(schedule: Schedule, now: float) -> float:
    day = _local_date(schedule, now)
    if schedule.posted_on:
        day = max(day, date.fromisoformat(schedule.posted_on) + _DAY)
    return _moment(schedule, day if _moment(schedule, day) > now else day + _DAY)
