import csv
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest


@pytest.fixture
def log(cli, settings):
    assert cli("stats").stdout == "No requests have been logged.\n"

    def write(*rows):
        with closing(sqlite3.connect(settings.database)) as connection, connection:
            connection.executemany("INSERT INTO requests VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", rows)

    return write


def test_it_gives_totals_error_rates_and_percentiles(cli, log):
    outcomes = ["error", "expired", "refused", "limited", *["ok"] * 96]
    log(*((0, "quote", 1, n % 3 + 1, "poe", outcomes[n], n + 1) for n in range(100)))
    log((86_400, "forgetme", None, None, None, "ok", 500))

    summary, _, _, quote, _, everything = cli("stats").stdout.splitlines()

    assert summary == "101 requests from 3 users in 1 server, 1970-01-01 to 1970-01-02 (UTC)"
    assert quote.split() == ["quote", "100", "1", "1", "2.00%", "50.0", "95.0", "99.0"]
    assert everything.split()[:2] == ["all", "101"]


def test_it_can_keep_to_recent_days(cli, log):
    log((0, "quote", 1, 1, None, "ok", 1), (time.time(), "help", 1, 1, None, "ok", 1))

    assert cli("stats", "--days", 7).stdout.startswith("1 request ")


def test_the_export_has_every_row_and_no_formulas(cli, log):
    log(*[(0, "quote", 1, 2, "достоевский", "ok", 1.5)] * 6000)
    log((0.25, "help", None, None, '=SUM(1,"2")', "ok", 2))

    cli("stats", "--csv", "log.csv")

    with Path("log.csv").open(encoding="utf-8", newline="") as file:
        header, first, *others, last = csv.reader(file)
    assert header == ["time", "command", "guild_id", "user_id", "author", "outcome", "latency_ms"]
    assert first[1:] == ["quote", "1", "2", "достоевский", "ok", "1.50"]
    assert len(others) == 5999
    assert last[:5] == ["1970-01-01T00:00:00.250+00:00", "help", "", "", '\'=SUM(1,"2")']
    assert cli("stats", "--csv", "-").stdout.count("\n") == 6002


def test_the_export_never_overwrites_the_database(cli, log, settings):
    log((0, "quote", 1, 1, None, "ok", 1))

    assert cli("stats", "--csv", settings.database).status == 1
    assert cli("stats").stdout.startswith("1 request ")
