from datetime import UTC, datetime

import discord
import pytest

from tests.support.downtime import stay_down


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


async def set_up(server, channel=None, **options):
    options = {"time": "09:00", "zone": "UTC", "author": "wilde", **options}
    return await server.manage("settings daily", channel=channel or server.channel, **options)


def posts(channel):
    return [message for message in channel.history() if "Quote of the day" in message.content]


async def daily_status(server):
    return (await server.manage("settings show")).response.embeds[0].fields[0].value


async def test_it_keeps_local_time_through_a_clock_change_and_restarts(sim, env, server):
    await stay_down(sim, until=utc("2026-03-07 00:00"))
    await set_up(server, zone="New York")

    for eve in ("2026-03-07 13:59", "2026-03-08 12:59", "2026-03-09 12:59"):
        await stay_down(sim, until=utc(eve))
        await env.advance_time(120)
        await sim.restart()
        await env.advance_time(60)

    times = [f"{message.created_at:%d %H:%M}" for message in posts(server.channel)]
    assert times == ["07 14:00", "08 13:00", "09 13:00"]
    assert "Oscar Wilde" in posts(server.channel)[0].embeds[0].author.name


async def test_a_week_of_downtime_brings_one_late_quote(sim, env, server):
    await set_up(server)

    await stay_down(sim, days=7, hours=12)
    await env.advance_time(300)

    assert len(posts(server.channel)) == 1


async def test_it_is_easy_to_stop(sim, server):
    await set_up(server)
    await server.manage("settings daily-off")

    await stay_down(sim, hours=10)

    assert posts(server.channel) == []


async def test_missing_permissions_are_named_at_set_up(sim, server):
    closed = discord.PermissionOverwrite(send_messages=False, embed_links=False)
    news = server.guild.create_text_channel("news", overwrites={server.guild.default_role: closed})

    result = await set_up(server, news)

    assert "Send Messages and Embed Links" in result.response.content
    assert await sim.rows("SELECT * FROM daily_quotes") == []


async def test_a_broken_channel_is_reported_and_stops_nobody_else(sim, env, server):
    other = await sim.add_server("Other")
    await set_up(server)
    await set_up(other)
    path = f"/channels/{server.channel.id}/messages"
    env.inject_error("POST", path, status=403, code=50013, message="Missing Permissions")

    await stay_down(sim, hours=10)

    assert (len(posts(server.channel)), len(posts(other.channel))) == (0, 1)
    assert "Missing Permissions" in await daily_status(server)


async def test_an_outage_at_discord_only_delays_it(sim, env, server):
    await set_up(server)
    env.inject_error("POST", "/channels/*/messages", status=503, times=2)

    await stay_down(sim, hours=10)
    await env.advance_time(300)

    assert len(posts(server.channel)) == 1


async def test_a_hidden_author_is_not_posted(sim, server):
    await set_up(server)
    await server.manage("settings hide", author="wilde")

    await stay_down(sim, hours=10)

    assert posts(server.channel) == []
    assert "hidden" in await daily_status(server)


@pytest.mark.parametrize(
    "environment", [{"PSEUDOQUOTE_SHARD_COUNT": 2, "PSEUDOQUOTE_SHARD_IDS": 0}]
)
async def test_another_processs_server_is_left_to_it(sim):
    theirs = await sim.add_server(shard_id=1)
    row = (theirs.id, theirs.channel.id, "wilde", "09:00", "UTC", 0.0, None, None)
    await sim.services.database.write("INSERT INTO daily_quotes VALUES (?,?,?,?,?,?,?,?)", row)

    await stay_down(sim, hours=10)

    assert posts(theirs.channel) == []
    assert await sim.rows("SELECT * FROM daily_quotes") == [row]


async def test_a_fault_while_writing_does_not_use_up_the_day(sim, env, server, monkeypatch):
    await set_up(server)
    sim.expects_errors = True
    with monkeypatch.context() as broken:
        broken.setattr("bot.services.quotes.Quotes.write", None)
        await stay_down(sim, hours=10)

    await env.advance_time(60)

    assert len(posts(server.channel)) == 1


async def test_a_deleted_channel_is_reported(sim, env, server):
    news = server.guild.create_text_channel("news")
    await set_up(server, news)

    await stay_down(sim, hours=10, meanwhile=lambda: env.backend.delete_channel(news.id))

    assert "no longer exists" in await daily_status(server)
