"""The authors, words and options that a server's admins have ruled out."""

from collections.abc import Iterable
from enum import StrEnum

from bot.storage.database import Database


class Kind(StrEnum):
    AUTHOR = "author"
    WORD = "word"
    OPTION = "option"


class Restrictions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, guild_id: int) -> dict[Kind, frozenset[str]]:
        rows = await self._database.read(
            "SELECT kind, item FROM restrictions WHERE guild_id = ?", (guild_id,)
        )
        return {kind: frozenset(item for of, item in rows if of == kind) for kind in Kind}

    async def change(
        self, guild_id: int, kind: Kind, *, add: Iterable[str] = (), remove: Iterable[str] = ()
    ) -> None:
        async with self._database.transaction() as connection:
            await connection.executemany(
                "INSERT OR IGNORE INTO restrictions (guild_id, kind, item) VALUES (?, ?, ?)",
                [(guild_id, kind, item) for item in add],
            )
            await connection.executemany(
                "DELETE FROM restrictions WHERE guild_id = ? AND kind = ? AND item = ?",
                [(guild_id, kind, item) for item in remove],
            )
