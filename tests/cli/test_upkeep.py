import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.shelving import shelve


@pytest.fixture
def environment():
    return {"DISCORD_TOKEN": "a-token"}


def failures(result):
    assert result.status == 1
    return "\n".join(line for line in result.stdout.splitlines() if line.startswith("FAIL"))


def test_doctor_passes_a_sound_installation(cli, home):
    shelve(home, 5, "quill")
    cli("stats")

    result = cli("doctor")

    assert result.status == 0
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["ok"] * 5


def test_doctor_reports_every_fault_with_its_fix(cli, settings, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    shelve(settings.home, 5, "quill").model.write_bytes(b"rubbish")
    with closing(sqlite3.connect(settings.database)) as connection:
        connection.execute("PRAGMA user_version = 999")

    report = failures(cli("doctor"))

    assert "Reset Token" in report
    assert "Upgrade pseudoquote" in report
    assert "Quill (server 5) is damaged" in report


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_an_unwritable_state_folder_names_the_fix(cli, monkeypatch, command):
    Path("file").touch()
    monkeypatch.setenv("PSEUDOQUOTE_HOME", "file/home")

    result = cli(command)

    assert result.status == 1
    assert "set PSEUDOQUOTE_HOME to another folder" in result.stdout + result.stderr


def test_a_backup_overwrites_nothing(cli, home):
    shelve(home, None, "quill")
    assert cli("backup", "copy").status == 0

    assert "already exists" in cli("backup", "copy").stderr


def test_backing_up_the_wrong_folder_is_not_called_a_success(cli):
    assert "nothing to back up" in cli("backup", "copy").stderr
    assert list(Path().glob("*copy*")) == []
