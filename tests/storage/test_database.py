import sqlite3
from contextlib import closing

import pytest

from bot.errors import UserError
from bot.storage.database import Database
from bot.storage.request_log import Request, RequestLog
from bot.storage.schema import migrate, migrations

FIRST = "CREATE TABLE notes (text TEXT);\nINSERT INTO notes VALUES ('a; b');"
SECOND = "ALTER TABLE notes ADD COLUMN stars INTEGER DEFAULT 5;"


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
async def database(settings):
    opened = await Database.open(settings.database)
    yield opened
    await opened.close()


def test_a_migration_keeps_the_rows_and_a_copy_of_the_old_database(tmp_path):
    migrate(tmp_path / "db", [FIRST])
    migrate(tmp_path / "db", [FIRST, SECOND])

    assert query(tmp_path / "db", "SELECT * FROM notes") == [("a; b", 5)]
    assert query(tmp_path / "db.v1.bak", "SELECT * FROM notes") == [("a; b",)]
    assert query(tmp_path / "db", "PRAGMA journal_mode") == [("wal",)]


def test_a_failed_migration_changes_nothing(tmp_path):
    migrate(tmp_path / "db", [FIRST])

    with pytest.raises(sqlite3.Error):
        migrate(tmp_path / "db", [FIRST, SECOND, "NOT SQL;"])

    assert query(tmp_path / "db", "SELECT * FROM notes") == [("a; b",)]
    assert query(tmp_path / "db", "PRAGMA user_version") == [(1,)]


def test_a_newer_database_is_refused_with_a_remedy(tmp_path):
    migrate(tmp_path / "db", [FIRST, SECOND])

    with pytest.raises(UserError, match="Upgrade pseudoquote, or restore"):
        migrate(tmp_path / "db", [FIRST])


@pytest.mark.parametrize("version", range(1, len(migrations())))
def test_every_earlier_schema_upgrades_with_its_rows(tmp_path, version):
    migrate(tmp_path / "db", migrations()[:version])
    with closing(sqlite3.connect(tmp_path / "db")) as connection, connection:
        connection.execute("INSERT INTO requests VALUES (1, 0, 'quote', 2, 3, 'poe', 'ok', 1)")

    migrate(tmp_path / "db", migrations())

    assert query(tmp_path / "db", "SELECT author FROM requests") == [("poe",)]


async def test_a_file_that_is_not_a_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "db").write_text("Not a database. " * 20)

    with pytest.raises(UserError, match="not a database"):
        await Database.open(tmp_path / "db")

    assert (tmp_path / "db").read_text() == "Not a database. " * 20


async def test_a_transaction_that_raises_is_rolled_back(database):
    await database.write("CREATE TABLE notes (text TEXT)")

    with pytest.raises(ZeroDivisionError):
        async with database.transaction() as connection:
            await connection.execute("INSERT INTO notes VALUES ('lost')")
            raise ZeroDivisionError

    assert await database.write("INSERT INTO notes VALUES ('kept')") == 1
    assert [row["text"] for row in await database.read("SELECT * FROM notes")] == ["kept"]


async def test_closing_the_log_writes_every_row_that_was_not_forgotten(database):
    log = RequestLog(database)
    for user_id in range(1000):
        log.record(Request(0.0, "quote", None, user_id))
    async with database.transaction():
        log.forget(0)

    await log.close()

    assert query(database.path, "SELECT count(*), min(user_id) FROM requests") == [(999, 1)]
