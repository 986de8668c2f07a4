"""Look inside the chain: what an author says after a word or phrase."""

from dataclasses import dataclass
from itertools import islice

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.quotes import Quotes
from bot.services.roster import Author, Roster
from bot.services.voices import Voices
from bot.services.wordfilter import WordFilter
from markov import Successor, count_words
from markov.errors import UnknownWordError

USUAL_ROWS = 10

_MARK_NAMES = {
    ".": "full stop",
    ",": "comma",
    ";": "semicolon",
    ":": "colon",
    "!": "exclamation mark",
    "?": "question mark",
    "—": "dash",
    "“": "speech opens",
    "”": "speech ends",
}


@dataclass(frozen=True)
class NextWords:
    """`rows` are the commonest of the words that follow `context`, the phrase's matched end."""

    author: Author
    context: str
    rows: list[Successor]
    summary: str

    @property
    def heading(self) -> str:
        return f"After “{self.context}” in {self.author.name}"

    @staticmethod
    def label(row: Successor) -> str:
        """The word, or a punctuation mark with its name, since a mark alone is easily missed."""
        return f"{row.word} ({_MARK_NAMES[row.word]})" if row.word in _MARK_NAMES else row.word


class Successors:
    def __init__(
        self, roster: Roster, voices: Voices, word_filter: WordFilter, quotes: Quotes
    ) -> None:
        self._roster = roster
        self._voices = voices
        self._word_filter = word_filter
        self._quotes = quotes

    def after(
        self, name: str, phrase: str, audience: Audience, limit: int = USUAL_ROWS
    ) -> NextWords:
        word_filter = self._word_filter.with_extra(audience.blocked_words)
        if not word_filter.allows(phrase):
            raise UserError("The word filter keeps that out of my replies. Try other words.")
        author = self._roster.find(name, audience)
        try:
            found = self._voices.writer(author).successors(phrase)
        except UnknownWordError as error:
            raise self._quotes.explain_unknown(error, [author], audience) from error

        allowed = (row for row in found.rows if word_filter.allows(f"{found.context} {row.word}"))
        summary = _how_often(found.total, len(found.rows))
        if count_words(found.context) < count_words(phrase):
            summary = f"The chain has counts for only this much of the phrase. {summary}"
        return NextWords(author, found.context, list(islice(allowed, limit)), summary)


def _how_often(times: int, continuations: int) -> str:
    if times == 1:
        return "It occurs once."
    if continuations == 1:
        return f"It occurs {times:,} times, always with the same continuation."
    return f"It occurs {times:,} times, with {continuations:,} different continuations."
