"""Draft several sentences, and keep the best one that is new and well formed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from markov.errors import NoQuoteError
from markov.fingerprints import Probe, stretches
from markov.quoting.brief import Brief
from markov.quoting.draft import DeadEndError, Draft
from markov.quoting.drafting import LONGEST_SENTENCE, Drafter
from markov.quoting.source import Source
from markov.quoting.steering import Phrase
from markov.quoting.style import (
    count_parts,
    full_stop,
    lacks_question_mark,
    reads_well,
    repeats_itself,
)
from markov.text.joining import join, space
from markov.text.tokens import hash_tokens, is_word

LONGEST_COPY = 13
LARGEST_COPIED_SHARE = 0.63
SMALLEST_BLEND_SHARE = 0.34

_USUAL_SENTENCE = 14, 24
_ATTEMPTS = 12
_STRICT_ATTEMPTS = 4
_ROUNDS = 8


@dataclass
class _Quote:
    """The sentences accepted so far."""

    sentences: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    first_authors_words: int = 0


class Composer:
    """Writes one quote. All its work is bounded: it ends with a quote or with `NoQuoteError`."""

    def __init__(
        self, sources: Sequence[Source], brief: Brief, random: Random, accept: Callable[[str], bool]
    ) -> None:
        self._sources, self._brief, self._random, self._accept = sources, brief, random, accept
        self._start = Phrase.start(brief.start, sources) if brief.start else None
        self._about = Phrase.about(brief.about, sources) if brief.about else None
        if self._start and self._about and _contains(self._start.tokens, self._about.tokens):
            self._about = None
        phrases = [phrase for phrase in (self._start, self._about) if phrase]
        self._drafter = Drafter(sources, brief.wildness, random, phrases)

    def compose(self) -> str:
        for attempt in range(_ATTEMPTS):
            with suppress(DeadEndError):
                return space(self._attempt(strict=attempt < _STRICT_ATTEMPTS).sentences)
        raise NoQuoteError(
            "I could not make a new quote like that. Try other words or another length; "
            "an author with more text has more to work with."
        )

    def _attempt(self, strict: bool) -> _Quote:
        """Unless `strict`, sentences may fall short, and `start` and `about` have one each."""
        quote, length = _Quote(), self._brief.length
        start, about = self._start, self._about
        while len(quote.words) < length.fewest or about:
            apart = bool(start and about) and (not strict or length.fewest > LONGEST_SENTENCE)
            self._add_sentence(quote, start, None if apart else about, strict, leave_room=apart)
            start, about = None, about if apart else None
        return quote

    def _add_sentence(
        self,
        quote: _Quote,
        start: Phrase | None,
        about: Phrase | None,
        strict: bool,
        leave_room: bool,
    ) -> None:
        length = self._brief.length
        fewest, most = length.fewest - len(quote.words), length.most - len(quote.words)
        if leave_room:
            fewest, most = 1, min(most // 2 + 1, LONGEST_SENTENCE)
        elif length.fewest > LONGEST_SENTENCE:
            fewest, most = min(_USUAL_SENTENCE[0], most), min(_USUAL_SENTENCE[1], most)
        for _ in range(_ROUNDS):
            wanted = round(self._random.triangular(max(fewest, 1), most))
            for draft in self._drafter.drafts(wanted, start, about):
                words = draft.words + (start.words if start else 0)
                if (fewest if strict else 1) <= words <= most and self._keep(quote, draft, start):
                    return
        raise DeadEndError

    def _keep(self, quote: _Quote, draft: Draft, start: Phrase | None) -> bool:
        """Add the draft to the quote if it passes every check."""
        tokens = list(start.tokens) if start else []
        for piece in draft.pieces:
            tokens += piece.source.vocabulary.spell(piece.ids().tolist())
        if is_word(tokens[-1]):
            tokens.append(full_stop(tokens[-1]))
        own_words = [token.lower() for token in tokens if is_word(token)]
        words = quote.words + own_words
        first_authors_words = quote.first_authors_words + sum(
            piece.words for piece in draft.pieces if piece.source is self._sources[0]
        )
        if start and lacks_question_mark(tokens, own_words):  # The member began a question.
            tokens[-1] = "?"
        chosen = self._start.words - 1 if self._start else 0  # They may repeat themselves, too.
        if not reads_well(tokens, own_words) or repeats_itself(words[chosen:]):
            return False
        if not self._is_fair_blend(first_authors_words, len(words)) or not self._is_new(words):
            return False
        sentences = [*quote.sentences, join(tokens)]
        if not self._accept(space(sentences)):
            return False
        quote.sentences, quote.words = sentences, words
        quote.first_authors_words = first_authors_words
        return True

    def _is_fair_blend(self, first_authors_words: int, words: int) -> bool:
        if len(self._sources) == 1 or words < self._brief.length.fewest:
            return True
        written = words - (self._start.words if self._start else 0)
        return (
            min(first_authors_words, written - first_authors_words)
            >= SMALLEST_BLEND_SHARE * written
        )

    def _is_new(self, words: list[str]) -> bool:
        """Prove that no long run of `words` is in any of the authors' books."""
        allowed = min(
            LARGEST_COPIED_SHARE * max(len(words), self._brief.length.fewest), LONGEST_COPY
        )
        probe = Probe(hash_tokens(words))
        return all(
            count_parts(words[stretch]) <= allowed
            for source in self._sources
            for stretch in stretches(probe.found_in(source.fingerprints))
        )


def _contains(tokens: list[str], part: list[str]) -> bool:
    return any(tokens[start : start + len(part)] == part for start in range(len(tokens)))
