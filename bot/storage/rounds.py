"""The game's open rounds, their votes, and the scores that they add up to."""

from dataclasses import asdict, dataclass
from typing import NamedTuple

from bot.storage.database import Database

_SCORE_PLAYERS = """
    INSERT INTO players (guild_id, user_id, played, won, streak, best_streak)
    SELECT :guild_id, user_id, 1, won, won, won
    FROM (SELECT user_id, choice = :answer AS won FROM votes WHERE round_id = :id) WHERE true
    ON CONFLICT (guild_id, user_id) DO UPDATE SET
        played = played + 1,
        won = won + excluded.won,
        streak = (streak + 1) * excluded.won,
        best_streak = max(best_streak, (streak + 1) * excluded.won)
"""
_SCORE_FAKES = """
    INSERT INTO fakes (guild_id, author, votes, fooled)
    SELECT :guild_id, :author, count(*), sum(choice != :answer)
    FROM votes WHERE round_id = :id GROUP BY round_id
    ON CONFLICT (guild_id, author) DO UPDATE SET
        votes = votes + excluded.votes, fooled = fooled + excluded.fooled
"""


@dataclass(frozen=True)
class Round:
    """A row of `rounds`, whose migration describes the columns."""

    id: int
    guild_id: int
    channel_id: int
    author: str
    book: str
    sentence_a: str
    sentence_b: str
    answer: str
    closes_at: float
    message_id: int | None = None
    scored: bool = False


class Player(NamedTuple):
    user_id: int
    played: int
    won: int
    streak: int
    best_streak: int


class Fakes(NamedTuple):
    """How one author's generated sentences have fared."""

    author: str
    votes: int
    fooled: int


class Rounds:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, round_: Round) -> None:
        await self._database.write(
            """
            INSERT INTO rounds VALUES (:id, :guild_id, :channel_id, :message_id, :author, :book,
                :sentence_a, :sentence_b, :answer, :closes_at, :scored)
            """,
            asdict(round_),
        )

    async def set_message(self, round_id: int, message_id: int) -> None:
        sql = "UPDATE rounds SET message_id = ? WHERE id = ?"
        await self._database.write(sql, (message_id, round_id))

    async def get(self, round_id: int) -> Round | None:
        rows = await self._database.read("SELECT * FROM rounds WHERE id = ?", (round_id,))
        return Round(**rows[0]) if rows else None

    async def all(self) -> list[Round]:
        return [Round(**row) for row in await self._database.read("SELECT * FROM rounds")]

    async def delete(self, round_id: int) -> None:
        await self._database.write("DELETE FROM rounds WHERE id = ?", (round_id,))

    async def add_vote(self, round_id: int, user_id: int, choice: str) -> bool:
        """False if the member has already voted, or the round has been scored."""
        sql = "INSERT OR IGNORE INTO votes SELECT id, ?, ? FROM rounds WHERE id = ? AND NOT scored"
        return await self._database.write(sql, (user_id, choice, round_id)) > 0

    async def votes(self, round_id: int) -> dict[int, str]:
        """Each voter's choice."""
        sql = "SELECT user_id, choice FROM votes WHERE round_id = ?"
        rows = await self._database.read(sql, (round_id,))
        return {row["user_id"]: row["choice"] for row in rows}

    async def score(self, round_: Round) -> None:
        """Add a round's votes to the scores. Doing so again changes nothing."""
        async with self._database.transaction() as connection:
            sql = "UPDATE rounds SET scored = 1 WHERE id = ? AND NOT scored"
            if (await connection.execute(sql, (round_.id,))).rowcount:
                await connection.execute(_SCORE_PLAYERS, asdict(round_))
                await connection.execute(_SCORE_FAKES, asdict(round_))

    async def best_players(self, guild_id: int, limit: int) -> list[Player]:
        return await self._players(guild_id, "won DESC, played", limit)

    async def best_streaks(self, guild_id: int, limit: int) -> list[Player]:
        return await self._players(guild_id, "best_streak DESC, streak DESC", limit)

    async def fakes(self, guild_id: int) -> list[Fakes]:
        sql = "SELECT author, votes, fooled FROM fakes WHERE guild_id = ?"
        return [Fakes(*row) for row in await self._database.read(sql, (guild_id,))]

    async def _players(self, guild_id: int, order: str, limit: int) -> list[Player]:
        sql = f"""
            SELECT user_id, played, won, streak, best_streak FROM players
            WHERE guild_id = ? ORDER BY {order} LIMIT ?
        """
        return [Player(*row) for row in await self._database.read(sql, (guild_id, limit))]
