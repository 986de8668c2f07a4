"""Offer drafts of a sentence, made whichever way suits the author and what was asked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from markov.fingerprints import RUN
from markov.quoting.brief import DEFAULT_WILDNESS
from markov.quoting.draft import SHARED_WORDS, DeadEndError, Draft, Piece
from markov.quoting.growing import Grower
from markov.quoting.joints import LEFT, RIGHT
from markov.quoting.source import Source
from markov.quoting.splicing import Clause, Splicer
from markov.quoting.steering import Phrase
from markov.quoting.style import is_clutter
from markov.text.tokens import is_word

LONGEST_SENTENCE = 40

_LARGEST_SPLICED_SHARE = 0.95
_SPLICES_TRIED = 3
_MOST_GROWN = 12
_PIECE_SHARE = 0.43


class Drafter:
    def __init__(
        self, sources: Sequence[Source], wildness: float, random: Random, phrases: Sequence[Phrase]
    ) -> None:
        self._sources, self._wildness, self._random = sources, wildness, random
        # A few clauses must be spliced less often and less choosily, or they keep coming back.
        self._scarcity = min(source.clauses.scarcity.item() for source in sources)
        self._narrowness = sum(phrase.uses**-0.5 for phrase in phrases)
        self._temperature = (0.15 + wildness) * (1 + 3.3 * max(self._scarcity, self._narrowness))
        self._splicer = Splicer(sources, random, self._temperature)
        share = min(1.25 - 1.4 * self._scarcity, _LARGEST_SPLICED_SHARE)
        self._splices = random.random() < max(share, 0) ** ((wildness / DEFAULT_WILDNESS) ** 2)

    def drafts(self, wanted: int, start: Phrase | None, about: Phrase | None) -> Iterator[Draft]:
        """Yield drafts of about `wanted` words, best first. They leave out the words of `start`."""
        for _ in range(_SPLICES_TRIED if self._splices and not (start and about) else 0):
            with suppress(DeadEndError):
                yield self._splice(wanted, start, about)
        yield from self._grow(wanted, start, about)

    def _grow(self, wanted: int, start: Phrase | None, about: Phrase | None) -> list[Draft]:
        # Wilder quotes have shorter pieces, and are the best of fewer drafts.
        longest = min(wanted * _PIECE_SHARE, 11) * min(1.3 - self._wildness * 0.75, 1.05)
        choosiness = (1 - self._wildness) ** 2 * (1 - self._scarcity) / (1 + self._narrowness)
        grower = Grower(
            self._sources, self._random, self._temperature, max(round(longest), RUN - 1)
        )
        grown = []
        for _ in range(1 + round(_MOST_GROWN * choosiness)):
            with suppress(DeadEndError):
                grown.append(
                    self._grow_on(grower, wanted - start.words, start, about)
                    if start
                    else self._grow_outwards(grower, wanted, about)
                )
        return sorted(grown, key=lambda draft: draft.cost)

    def _splice(self, wanted: int, start: Phrase | None, about: Phrase | None) -> Draft:
        if about:
            return self._splicer.draft(wanted, self._anchor(about))
        if not start:
            return self._splicer.draft(wanted)
        draft = self._splicer.draft(wanted, self._anchor(start), opening=True)
        draft.pieces[0].start += len(start.tokens)
        draft.pieces[0].words -= start.words
        return draft

    def _anchor(self, phrase: Phrase) -> Clause:
        """Pick a clause with the phrase; not always, if they are so few that one would recur."""
        if self._random.random() * (sum(len(numbers) for _, numbers in phrase.clauses) + 1) < 1:
            self._splices = False
            raise DeadEndError
        source, numbers = self._random.choice(phrase.clauses)
        return Clause(source, int(self._random.choice(numbers.data)))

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
            if self._random.random() < wanted / LONGEST_SENTENCE:
                grower.hop(draft, RIGHT)
            grower.hop(draft, RIGHT, about.lead_ins(self._random))
            about.read_on(draft.pieces[-1])
        grower.finish(draft, RIGHT, wanted - draft.words)
        return draft

    def _any_pivot(self) -> Piece:
        """Start from the rarest of a few words, since jumps are drawn to common ones."""
        source = self._random.choice(self._sources)
        tokens, usual_ids = source.tokens.data, source.usual_ids.data
        gaps = self._random.choices(range(len(tokens)), k=min(2 + round(12 * self._scarcity), 6))
        gap = max(gaps, key=lambda gap: usual_ids[tokens[gap]])
        (spelling,) = source.vocabulary.spell([tokens[gap]])
        if not is_word(spelling) or is_clutter(spelling):
            raise DeadEndError
        return Piece(source, gap, gap + 1, words=1)
