import pytest

from bot.services.rate_limits import PER_USER
from bot.storage.erasure import SERVER_TABLES, USER_TABLES
from bot.storage.request_log import Request
from bot.storage.shelf import Shelf, Work
from tests.support.downtime import stay_down
from tests.support.shelving import shelve


async def tables_with(sim, column):
    sql = "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name = ?"
    return {name for (name,) in await sim.rows(sql, column)}


async def traces(sim, column, value):
    """The tables in which an id occurs."""
    return {
        table
        for table in await tables_with(sim, column)
        if await sim.rows(f"SELECT 1 FROM {table} WHERE {column} = ?", value)
    }


async def leave_traces(sim, guild_id, user_id):
    """Put a row about this server and this user in every table, and an author on its shelf."""
    sim.services.request_log.record(Request(sim.env.now().timestamp(), "quote", guild_id, user_id))
    await sim.services.request_log.flush()
    for row in (
        "restrictions VALUES (:guild, 'word', 'tea')",
        "daily_quotes VALUES (:guild, 1, 'random', '09:00', 'UTC', 9e9, NULL, NULL)",
        "rounds VALUES (:guild, :guild, 1, 1, 'wilde', 'Book', 'A.', 'B.', 'A', 9e9, 0)",
        "votes VALUES (:guild, :user, 'A')",
        "players VALUES (:guild, :user, 1, 1, 1, 1)",
        "fakes VALUES (:guild, 'wilde', 1, 0)",
    ):
        ids = {"guild": guild_id, "user": user_id}
        await sim.services.database.write(f"INSERT INTO {row}", ids)
    shelf = Shelf(sim.settings.home, guild_id)
    shelf.put("quill", "Ada Quill", {Work("Owls", "0", 5): "Owls."}, 1, lambda path: path.touch())


async def is_kept(sim, guild_id):
    rows = await traces(sim, "guild_id", guild_id)
    shelved = bool(Shelf(sim.settings.home, guild_id).authors())
    assert rows >= set(SERVER_TABLES) if shelved else not rows
    return shelved


async def test_erasure_knows_every_table(sim):
    assert await tables_with(sim, "user_id") == set(USER_TABLES)
    assert await tables_with(sim, "guild_id") == {*SERVER_TABLES, "departures"}


async def test_nothing_about_a_user_survives_forgetme(sim, server, home):
    other = await sim.add_server("Other")
    user_id = server.member.id
    await leave_traces(sim, server.id, user_id)
    await leave_traces(sim, other.id, server.admin.id)
    under_way = Request(0.0, "game", other.id, user_id)
    sim.services.request_log.expect(under_way)

    result = await server.slash("forgetme")
    sim.services.request_log.record(under_way)

    assert result.ephemeral
    assert await traces(sim, "user_id", user_id) == set()
    assert await traces(sim, "user_id", server.admin.id) == set(USER_TABLES)
    assert await sim.rows("SELECT user_id FROM requests WHERE command = 'forgetme'") == [(None,)]
    assert not any(user_id.to_bytes(8) in file.read_bytes() for file in home.glob("*.db*"))


async def test_forgetme_is_logged_with_no_user_even_when_it_is_turned_away(sim, server):
    for _ in range(PER_USER):
        sim.services.rate_limits.admit(server.member.id, None, sim.env.now().timestamp())

    await server.slash("forgetme")

    assert await sim.rows("SELECT outcome, user_id FROM requests") == [("limited", None)]


async def test_forgetme_reaches_rows_that_are_still_queued(sim):
    sim.services.request_log.record(Request(0.0, "quote", None, 7))

    await sim.services.privacy.forget_user(7)

    assert await sim.rows("SELECT * FROM requests") == []


@pytest.mark.parametrize(("environment", "days"), [({}, 90), ({"PSEUDOQUOTE_LOG_DAYS": 2}, 2)])
async def test_log_rows_expire(sim, env, server, days):
    await server.slash("help")

    await stay_down(sim, days=days, seconds=-1)
    assert len(await sim.rows("SELECT * FROM requests")) == 1
    await stay_down(sim, seconds=2)
    assert await sim.rows("SELECT * FROM requests") == []


@pytest.mark.parametrize("online", [True, False])
async def test_a_server_is_erased_a_week_after_it_removes_the_bot(sim, env, server, online):
    other = await sim.add_server("Other")
    await leave_traces(sim, server.id, 7)
    await leave_traces(sim, other.id, 7)

    if online:
        env.backend.remove_guild(server.id)
        await env.settle()
    else:
        await stay_down(sim, meanwhile=lambda: env.backend.remove_guild(server.id))

    await stay_down(sim, days=6, hours=23)
    await env.advance_time(600)
    assert await is_kept(sim, server.id)
    await stay_down(sim, hours=1)
    await env.advance_time(600)
    assert not await is_kept(sim, server.id)
    assert await sim.rows("SELECT round_id FROM votes") == [(other.id,)]
    assert await is_kept(sim, other.id)


@pytest.mark.parametrize("environment", [{"PSEUDOQUOTE_REMOVAL_DAYS": 0}])
async def test_what_was_derived_from_a_servers_authors_is_erased_too(sim, env, server, home):
    before = set(sim.settings.cache.iterdir())
    shelve(home, server.id, "leaver")
    await server.slash("quote", author="leaver")
    derived = set(sim.settings.cache.iterdir()) - before

    env.backend.remove_guild(server.id)
    await env.advance_time(900)

    assert derived
    assert not any(path.exists() for path in derived)


async def test_a_server_that_takes_the_bot_back_keeps_everything(sim, env):
    guild_id = 1 << 22
    await leave_traces(sim, guild_id, 7)
    await stay_down(sim, days=3)
    assert await sim.rows("SELECT guild_id FROM departures") == [(guild_id,)]

    await sim.add_server(id=guild_id)
    await stay_down(sim, days=30)
    await env.advance_time(600)

    assert await is_kept(sim, guild_id)
    assert await sim.rows("SELECT * FROM departures") == []


@pytest.mark.parametrize("environment", [{"PSEUDOQUOTE_REMOVAL_DAYS": 0}])
async def test_an_unavailable_server_is_not_taken_for_removed(sim, env, server):
    await leave_traces(sim, server.id, 7)
    env.backend.emit("GUILD_DELETE", {"id": str(server.id), "unavailable": True})
    await env.settle()

    await env.advance_time(3600)

    assert await is_kept(sim, server.id)
    assert await sim.rows("SELECT * FROM departures") == []


@pytest.mark.parametrize(
    "environment", [{"PSEUDOQUOTE_SHARD_COUNT": 2, "PSEUDOQUOTE_SHARD_IDS": 0}]
)
async def test_another_shards_server_is_not_taken_for_removed(sim, env):
    ours, theirs = 2 << 22, 3 << 22
    await leave_traces(sim, ours, 7)
    await leave_traces(sim, theirs, 7)

    await stay_down(sim)
    await stay_down(sim, days=30)
    await env.advance_time(600)

    assert not await is_kept(sim, ours)
    assert await is_kept(sim, theirs)
