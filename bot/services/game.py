"""Real or fake: the rules of a round, and the leaderboard."""

import asyncio
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.services.game_books import GameBooks
from bot.services.game_pairs import RealBook, matched_pair
from bot.services.roster import Author
from bot.services.server_settings import ServerSettings
from bot.services.warming import Warmer
from bot.storage.rounds import Fakes, Player, Round, Rounds

ROUND_SECONDS = 30
CHOICES = ("A", "B")
CALLED_OFF = "This round is off: its author is no longer available here."
_PLAYERS_SHOWN = 10
_STREAKS_SHOWN = 5


class Puzzle(NamedTuple):
    """Two sentences in the order to show them. `answer` is the real one's letter."""

    author: Author
    book: str
    sentences: tuple[str, str]
    answer: str


@dataclass(frozen=True)
class Result:
    """A closed round, fit to be shown, and the ids of those who chose rightly."""

    round: Round
    author: Author
    winners: list[int]
    voter_count: int


@dataclass(frozen=True)
class Leaderboard:
    """Best first. `fakes` gives authors by name."""

    players: list[Player]
    streaks: list[Player]
    fakes: list[Fakes]


class Game:
    """Times are Unix seconds."""

    def __init__(
        self,
        core: CoreServices,
        warm: Warmer,
        server_settings: ServerSettings,
        rounds: Rounds,
        books: GameBooks,
    ) -> None:
        self.rounds = rounds
        self._core = core
        self._warm = warm
        self._server_settings = server_settings
        self._books = books

    async def set_puzzle(self, name: str, audience: Audience) -> Puzzle:
        """`name` may be "random". The first puzzle for a shipped author downloads a book."""
        author, books = await self._choose(self._core.roster.candidates(name, audience))
        writer = await self._warm(lambda: self._core.voices.writer(author))
        accept = self._core.word_filter.with_extra(audience.blocked_words).allows_quote
        chance = Random(self._core.chance.getrandbits(64))
        pair = await asyncio.to_thread(matched_pair, writer, books, accept, chance)
        if chance.getrandbits(1):
            return Puzzle(author, pair.book, (pair.real, pair.fake), "A")
        return Puzzle(author, pair.book, (pair.fake, pair.real), "B")

    async def vote(
        self, round_id: int, user_id: int, choice: str, audience: Audience, now: float
    ) -> Round:
        round_ = await self.rounds.get(round_id)
        if round_ is None or round_.guild_id != audience.guild_id or now >= round_.closes_at:
            raise UserError("This round is over. Start another with /game.")
        if round_.author not in self._core.roster.by_slug(audience):
            raise UserError(CALLED_OFF)
        if not await self.rounds.add_vote(round_id, user_id, choice):
            if earlier := (await self.rounds.votes(round_id)).get(user_id):
                raise UserError(f"You have already voted for {earlier}. Everyone gets one vote.")
            raise UserError("This round closed before your vote could be counted.")
        return round_

    async def close(self, round_: Round) -> Result | None:
        """Score a round, however often it is asked. None if its author was hidden or removed."""
        audience = await self._server_settings.audience(round_.guild_id)
        if not (author := self._core.roster.by_slug(audience).get(round_.author)):
            return None
        await self.rounds.score(round_)
        votes = await self.rounds.votes(round_.id)
        winners = [user_id for user_id, choice in votes.items() if choice == round_.answer]
        # A word may have been blocked since the round began.
        mask = self._core.word_filter.with_extra(audience.blocked_words).mask
        shown = replace(
            round_,
            book=mask(round_.book),
            sentence_a=mask(round_.sentence_a),
            sentence_b=mask(round_.sentence_b),
        )
        return Result(shown, author, winners, len(votes))

    async def leaderboard(self, guild_id: int) -> Leaderboard:
        authors = self._core.roster.by_slug(await self._server_settings.audience(guild_id))
        fakes = [
            entry._replace(author=authors[entry.author].name)
            for entry in await self.rounds.fakes(guild_id)
            if entry.author in authors
        ]
        # Two imagined votes on each side keep a lucky one out of one from topping the list.
        fakes.sort(key=lambda entry: (entry.fooled + 2) / (entry.votes + 4), reverse=True)
        streaks = await self.rounds.best_streaks(guild_id, _STREAKS_SHOWN)
        return Leaderboard(
            await self.rounds.best_players(guild_id, _PLAYERS_SHOWN),
            [player for player in streaks if player.best_streak],
            fakes,
        )

    async def _choose(self, candidates: list[Author]) -> tuple[Author, list[RealBook]]:
        """Any of the candidates, or when the mirror fails, any whose book is already here."""
        sound = list(filter(self._core.voices.is_sound, candidates))
        author = self._core.chance.choice(sound or candidates)
        try:
            return author, await self._books.open(author)
        except UserError:
            others = [one for one in candidates if one != author and self._books.at_hand(one)]
            if not others:
                raise
            return await self._choose(others)
