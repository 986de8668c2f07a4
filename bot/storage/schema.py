"""Bring a database up to date with the numbered files in `migrations/`.

The number of the last file applied is the database's `user_version`. A released file never changes.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from importlib import resources
from pathlib import Path

from bot.errors import UserError


def migrations() -> list[str]:
    """Every migration's SQL, oldest first."""
    files = (resources.files("bot.storage") / "migrations").iterdir()
    scripts = {file.name: file for file in files if file.name.endswith(".sql")}
    return [scripts[name].read_text(encoding="utf-8") for name in sorted(scripts)]


def migrate(path: Path, scripts: Sequence[str]) -> None:
    """Apply the scripts that the database lacks, all or none, after copying it.

    A database that is up to date is only read, so another process's lock does not stop a start.
    """
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        if _version(connection, len(scripts)) < len(scripts):
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("BEGIN IMMEDIATE")
            # Another shard's process may have got there first.
            version = _version(connection, len(scripts))
            if 0 < version < len(scripts):
                copy_database(path, path.with_name(f"{path.name}.v{version}.bak"))
            for statement in _statements("\n".join(scripts[version:])):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(scripts)}")
            connection.execute("COMMIT")


def inspect_database(path: Path) -> int:
    """Read every page, and return how many migrations are pending. Raises UserError if damaged."""
    newest = len(migrations())
    try:
        with closing(sqlite3.connect(path)) as connection:
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
            pending = newest - _version(connection, newest)
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise UserError(
            f"{path} cannot be read: {verdict}. Check that this user may write to it. "
            "If it is damaged, restore a backup, or move it away to start afresh."
        )
    return pending


def _version(connection: sqlite3.Connection, newest: int) -> int:
    """How many migrations have been applied. A database from a later release is refused."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > newest:
        raise UserError(
            f"The database was written by a newer pseudoquote (schema {version}; this release "
            f"knows {newest}). Upgrade pseudoquote, or restore the copy made before the upgrade: "
            f"the file ending in .v{newest}.bak in the state folder."
        )
    return version


def copy_database(source: Path, target: Path) -> None:
    """Take a consistent copy, even while another process writes."""
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


def _statements(script: str) -> Iterator[str]:
    # executescript() would commit the open transaction, and give up the write lock with it.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
