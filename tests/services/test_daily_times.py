from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.services.daily import Daily
from bot.storage.database import Database
from bot.storage.schedules import Schedule, Schedules


@pytest.fixture
async def daily(settings):
    database = await Database.open(settings.database)
    yield Daily(Schedules(database))
    await database.close()


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


async def posts_at(daily, now):
    return [claimed for due in await daily.due(now) if (claimed := await daily.claim(due, now))]


@pytest.mark.parametrize("time", ["00:00", "01:30", "02:30", "23:59"])
@pytest.mark.parametrize(
    ("zone", "start"),
    [
        ("America/New_York", "2026-03-06"),
        ("America/New_York", "2026-10-30"),
        ("America/Santiago", "2026-09-04"),
        ("Australia/Lord_Howe", "2026-04-03"),
    ],
)
async def test_there_is_one_quote_a_day_through_a_clock_change(daily, zone, start, time):
    now = at(start) + 1
    await daily.start(Schedule(1, 2, "random", time, zone), now)

    dates = []
    for _ in range(5):
        now = (await daily.schedule(1)).due
        assert len(await posts_at(daily, now)) == 1
        dates.append(datetime.fromtimestamp(now, ZoneInfo(zone)).toordinal())

    assert dates == list(range(dates[0], dates[0] + 5))


@pytest.mark.parametrize(
    ("time", "back", "late", "next_due"),
    [
        ("09:00", "2026-01-05 22:00", 1, "2026-01-06 09:00"),
        ("09:00", "2026-01-05 08:50", 0, "2026-01-05 09:00"),
        ("23:55", "2026-01-05 00:10", 1, "2026-01-05 23:55"),
    ],
)
async def test_downtime_earns_one_late_quote_at_most(daily, time, back, late, next_due):
    await daily.start(Schedule(1, 2, "random", time, "UTC"), at("2026-01-01"))

    assert len(await posts_at(daily, at(back)) + await posts_at(daily, at(back))) == late
    assert (await daily.schedule(1)).due == at(next_due)


async def test_moving_the_time_does_not_repeat_todays_quote(daily):
    await daily.start(Schedule(1, 2, "random", "09:00", "UTC"), at("2026-01-01"))
    await posts_at(daily, at("2026-01-01 09:00"))

    moved = await daily.start(Schedule(1, 2, "random", "18:00", "UTC"), at("2026-01-01 10:00"))

    assert moved.due == at("2026-01-02 18:00")


async def test_only_one_of_two_claims_wins(daily):
    schedule = await daily.start(Schedule(1, 2, "random", "09:00", "UTC"), at("2026-01-01"))

    assert await daily.claim(schedule, schedule.due)
    assert not await daily.claim(schedule, schedule.due)
