"""Draft several sentences, and keep the best one that is new and well formed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from markov.errors import NoQuoteError
from markov.fingerprints import RUN, Probe, longest_run
from markov.quoting.brief import Brief
from markov.quoting.growing import SHARED_WORDS, DeadEndError, Draft, Grower, Piece
from markov.quoting.joints import LEFT, RIGHT
from markov.quoting.source import Source
from markov.quoting.steering import Phrase
from markov.quoting.style import count_parts, full_stop, reads_well, repeats_itself
from markov.text.joining import join, space
from markov.text.tokens import hash_tokens, is_word

LONGEST_COPY = 14
LARGEST_COPIED_SHARE = 0.65
SMALLEST_BLEND_SHARE = 0.34

_LONGEST_SENTENCE = 40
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

    def compose(self) -> str:
        for attempt in range(_ATTEMPTS):
            with suppress(DeadEndError):
                return space(self._attempt(strict=attempt < _STRICT_ATTEMPTS).sentences)
        raise NoQuoteError(
            "I could not make a new quote like that. Try other words or another length; "
            "an author with more text has more to work with."
        )

    def _attempt(self, strict: bool) -> _Quote:
        """Unless `strict`, a sentence may fall short, and `start` and `about` each get their own."""
        quote, length = _Quote(), self._brief.length
        start, about = self._start, self._about
        while len(quote.words) < length.fewest or about:
            apart = bool(start and about) and (not strict or length.fewest > _LONGEST_SENTENCE)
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
            fewest, most = 1, min(most // 2 + 1, _LONGEST_SENTENCE)
        elif length.fewest > _LONGEST_SENTENCE:
            fewest, most = min(_USUAL_SENTENCE[0], most), min(_USUAL_SENTENCE[1], most)
        for _ in range(_ROUNDS):
            wanted = round(self._random.triangular(max(fewest, 1), most))
            for draft in sorted(self._drafts(wanted, start, about), key=lambda draft: draft.cost):
                words = draft.words + (start.words if start else 0)
                if (fewest if strict else 1) <= words <= most and self._keep(quote, draft, start):
                    return
        raise DeadEndError

    def _drafts(self, wanted: int, start: Phrase | None, about: Phrase | None) -> Iterator[Draft]:
        wildness = self._brief.wildness
        longest = min(wanted * 0.47, 11) * min(1.3 - wildness * 0.75, 1.05)
        grower = Grower(
            self._sources, self._random, 0.2 + 1.5 * wildness, max(round(longest), RUN - 1)
        )
        for _ in range(1 + round(6 * (1 - wildness) ** 2)):
            with suppress(DeadEndError):
                if start:
                    yield self._grow_on(grower, wanted - start.words, start, about)
                else:
                    yield self._grow_outwards(grower, wanted, about)

    def _grow_outwards(self, grower: Grower, wanted: int, about: Phrase | None) -> Draft:
        pivot = about.piece(self._random) if about else self._any_pivot()
        draft = Draft([pivot])
        pivot.shared += (grower.longest_run - SHARED_WORDS) // 2  # Half its run is for the right.
        grower.finish(draft, LEFT, (wanted - pivot.words) // 2)
        pivot.shared = SHARED_WORDS * (len(draft.pieces) > 1)
        grower.finish(draft, RIGHT, wanted - draft.words)
        return draft

    def _grow_on(self, grower: Grower, wanted: int, start: Phrase, about: Phrase | None) -> Draft:
        draft = Draft([start.sequel(self._random)])
        if about:
            if self._random.random() < wanted / _LONGEST_SENTENCE:
                grower.hop(draft, RIGHT)
            grower.hop(draft, RIGHT, about.lead_ins(self._random))
            about.read_on(draft.pieces[-1])
        grower.finish(draft, RIGHT, wanted - draft.words)
        return draft

    def _any_pivot(self) -> Piece:
        source = self._random.choice(self._sources)
        gap = int(source.pivots[self._random.randrange(len(source.pivots))])
        return Piece(source, gap, gap + 1, words=1)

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
        if not reads_well(tokens, own_words) or (quote.words and repeats_itself(words)):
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
        runs = (longest_run(probe.found_in(source.fingerprints)) for source in self._sources)
        return all(count_parts(words[run]) <= allowed for run in runs)


def _contains(tokens: list[str], part: list[str]) -> bool:
    return any(tokens[start : start + len(part)] == part for start in range(len(tokens)))
