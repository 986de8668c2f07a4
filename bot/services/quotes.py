"""Invent a quote: choose the authors, steer the writer, and keep to the audience's rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.roster import Author, Roster, is_random
from bot.services.voices import Voices
from bot.services.wordfilter import WordFilter
from bot.wording import listed
from markov import DEFAULT_WILDNESS, LENGTHS, Brief, count_words
from markov.errors import UnknownWordError

MOST_SUGGESTED = 4


@dataclass(frozen=True)
class QuoteRequest:
    """What was asked for. `author` and `blend` are names as typed, or "random"."""

    author: str
    about: str | None = None
    start: str | None = None
    blend: str | None = None
    length: str = "default"
    wildness: float = DEFAULT_WILDNESS
    card: bool = False

    @property
    def words(self) -> str:
        """Those that the quote must have."""
        return " ".join(filter(None, (self.start, self.about)))


@dataclass(frozen=True)
class Quote:
    """`opening` is the start of `text` that the member chose, if they chose one."""

    text: str
    authors: tuple[Author, ...]
    opening: str = ""

    @property
    def attribution(self) -> str:
        return listed([author.name for author in self.authors])


class Quotes:
    def __init__(self, roster: Roster, voices: Voices, word_filter: WordFilter) -> None:
        self._roster = roster
        self._voices = voices
        self._word_filter = word_filter

    def write(self, request: QuoteRequest, audience: Audience, seed: int) -> Quote:
        """The same request, audience and seed give the same quote."""
        word_filter = self._word_filter.with_extra(audience.blocked_words)
        brief = _brief(request, audience, word_filter)
        authors = self._cast(request, audience, Random(seed))
        writer = self._voices.writer(authors[0])
        blend = self._voices.writer(authors[1]) if request.blend else None
        try:
            text = writer.write(brief, seed=seed, accept=word_filter.allows_quote, blend=blend)
        except UnknownWordError as error:
            raise self.explain_unknown(error, authors, audience) from error
        if not brief.start:
            return Quote(text, authors)
        quotation_mark, chosen, _ = text.partition(writer.opening(brief.start, blend))
        return Quote(text, authors, quotation_mark + chosen)

    def explain_unknown(
        self, error: UnknownWordError, authors: Sequence[Author], audience: Audience
    ) -> UserError:
        """Add what the author says instead, and who else says it."""
        word_filter = self._word_filter.with_extra(audience.blocked_words)
        tried = listed([author.name for author in authors], "or")
        message = f"The word “{error.word}” does not occur in {tried}."
        if near := list(filter(word_filter.allows_quote, error.near)):
            message += f" Near words that do: {listed(near[:MOST_SUGGESTED])}."
        users = islice(self._using(error.word, self._roster.visible(audience)), MOST_SUGGESTED)
        if names := [user.name for user in users]:
            return UserError(f"{message} It does occur in {listed(names)}.")
        return UserError(f"{message} No other author here uses it.")

    def _cast(
        self, request: QuoteRequest, audience: Audience, chance: Random
    ) -> tuple[Author, ...]:
        """The author, followed by the one to blend with them, if any. One must have the words."""
        names = [request.author, *filter(None, [request.blend])]
        cast = [None if is_random(name) else self._roster.find(name, audience) for name in names]
        for place, name in enumerate(names):
            if is_random(name):
                chosen = list(filter(None, cast))
                candidates = self._roster.candidates(name, audience)
                candidates = [author for author in candidates if author not in chosen] or candidates
                chance.shuffle(candidates)
                is_met = any(self._suits(author, request) for author in chosen)
                cast[place] = self._first_to_suit(
                    candidates, QuoteRequest(name) if is_met else request
                )
        if len(set(cast)) < len(cast):
            raise UserError("A blend needs two different authors.")
        return tuple(filter(None, cast))

    def _first_to_suit(self, authors: Sequence[Author], request: QuoteRequest) -> Author:
        for author in filter(self._voices.is_sound, authors):
            if self._suits(author, request):
                return author
        raise UserError(f"No author here uses “{request.words}”. Try another word.")

    def _suits(self, author: Author, request: QuoteRequest) -> bool:
        """Whether the author has all the words, and those of `about` in one piece."""
        if request.words and not self._voices.uses(author, request.words):
            return False
        about = request.about or ""
        return count_words(about) < 2 or self._voices.writer(author).says(about)

    def _using(self, word: str, authors: Sequence[Author]) -> Iterator[Author]:
        return (a for a in authors if self._voices.is_sound(a) and self._voices.uses(a, word))


def _brief(request: QuoteRequest, audience: Audience, word_filter: WordFilter) -> Brief:
    about, start = ((words or "").strip() or None for words in (request.about, request.start))
    if request.card and not audience.allows_cards:
        raise UserError("Cards are turned off in this server. Ask again without one.")
    if start and not audience.allows_start:
        raise UserError("Choosing how a quote starts is turned off in this server.")
    if not (word_filter.allows_opening(start or "") and word_filter.allows_quote(about or "")):
        raise UserError("The word filter keeps that out of quotes. Try other words.")
    if request.length not in LENGTHS:
        raise UserError(f"The length must be {listed(list(LENGTHS), 'or')}.")
    return Brief(
        about=about, start=start, length=LENGTHS[request.length], wildness=request.wildness
    )
