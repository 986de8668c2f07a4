"""The face of the attribution package."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from markov.arrays import Floats, Ints
from markov.attribution.calibration import discount, softmax
from markov.attribution.kin import dialect_evidence, settle_among_kin
from markov.attribution.panel import Panel
from markov.attribution.passage import Passage
from markov.attribution.phrases import telling_phrases
from markov.attribution.scoring import Scorer, Scores
from markov.attribution.verdict import ENOUGH_WORDS, Verdict, decide, telling_match
from markov.attribution.weights import Weights, load_weights
from markov.errors import MarkovError

_CLEAR_AMONG_KIN = 0.9


class Candidate(NamedTuple):
    author: str
    probability: float
    """The chance that this author wrote the passage, given that one of the candidates did."""
    log_probability: float
    """The natural log of the passage's probability under the author's order-1 chain."""
    score: float
    """The weighted log-probability ratios, and the other terms, by which authors are ranked."""


class Match(NamedTuple):
    """So many words in a row stand in the author's books."""

    author: str
    words: int


@dataclass(frozen=True)
class Attribution:
    verdict: Verdict
    ranking: tuple[Candidate, ...]
    word_count: int
    match: Match | None
    torn: bool
    """The verdict is for the winner's kin as a whole, of whom the winner is only the nearest."""
    _explain: Callable[[int], list[str]] = field(repr=False, compare=False)

    @property
    def short(self) -> bool:
        """Whether the verdict is unsure, and more text would help."""
        return self.verdict == "unsure" and self.word_count < ENOUGH_WORDS

    def phrases(self, limit: int = 3) -> list[str]:
        """Return the passage's phrases that most favour the winner over the runner-up."""
        return self._explain(limit)


class Judge:
    """Ranks the authors of some panels. It never changes, so threads may share one.

    Each group in `kin` holds versions of one work. Words that a `quoted` author shares with another
    are taken to be the quoted author's.
    """

    def __init__(
        self,
        *panels: Panel,
        kin: Collection[Collection[str]] = (),
        quoted: Collection[str] = (),
        weights: Weights | None = None,
    ) -> None:
        self.authors = tuple(author for panel in panels for author in panel.authors)
        self._numbers = {author: number for number, author in enumerate(self.authors)}
        if not self.authors or len(self._numbers) < len(self.authors):
            raise MarkovError("A judge needs at least one author, and no name twice.")
        self._kin, self._quoted = [*map(self._numbers_of, kin)], self._numbers_of(quoted)
        self._weights = weights or load_weights()
        self._scorer = Scorer([panel.dossiers for panel in panels], self._weights)

    def rank(self, text: str, among: Collection[str] | None = None) -> Attribution:
        """Rank every author, or those `among`."""
        numbers = self._choose(among)
        scores = self._scorer.score(Passage.read(text), self._quoted)
        words = len(scores.passage.words)
        logits = discount(scores.style, words, self._weights.calibration) + scores.matches
        if len(leaders := self._family(int(numbers[logits[numbers].argmax()]))) > 1:
            settle_among_kin(scores, logits, leaders)
        numbers = numbers[(-logits[numbers]).argsort(kind="stable")]

        winner = int(numbers[0])
        family = self._family(winner)
        run = telling_match(scores, winner, family)
        # The better of two poor candidates is not a likely one, so the whole panel has a say.
        shares = softmax(logits).tolist()
        share = sum(shares[relative] for relative in family)
        verdict = decide(scores, winner, run, share)
        return Attribution(
            verdict=verdict,
            ranking=self._ranking(scores, logits, numbers),
            word_count=words,
            match=Match(self.authors[winner], run.words) if run and verdict != "none" else None,
            torn=verdict == "likely" and shares[winner] < _CLEAR_AMONG_KIN * share,
            _explain=partial(self._explain, scores, numbers[:2].tolist()),
        )

    def _ranking(self, scores: Scores, logits: Floats, numbers: Ints) -> tuple[Candidate, ...]:
        logits = logits[numbers]
        columns = (
            map(self.authors.__getitem__, numbers.tolist()),
            softmax(logits).tolist(),
            np.log(scores.token_probabilities).sum(axis=1)[numbers].tolist(),
            logits.tolist(),
        )
        return tuple(map(Candidate._make, zip(*columns, strict=True)))

    def _family(self, author: int) -> list[int]:
        return next((group for group in self._kin if author in group), [author])

    def _numbers_of(self, authors: Collection[str]) -> list[int]:
        return [self._numbers[author] for author in authors if author in self._numbers]

    def _choose(self, among: Collection[str] | None) -> Ints:
        if among is None or self._numbers.keys() == {*among}:
            return np.arange(len(self.authors))
        if unknown := [author for author in among if author not in self._numbers]:
            raise MarkovError(f"There is no author called {unknown[0]!r} on this judge's panels.")
        if not among:
            raise MarkovError("There are no authors to choose among.")
        return np.array(sorted({self._numbers[author] for author in among}))

    def _explain(self, scores: Scores, leaders: list[int], limit: int) -> list[str]:
        if len(leaders) > 1 and leaders[1] in self._family(leaders[0]):
            winner, *others = map(scores.evidence.by_token, dialect_evidence(scores, leaders))
        else:
            winner, *others = (self._scorer.by_token(scores, author) for author in leaders)
        return list(islice(telling_phrases(scores.passage, winner - sum(others)), limit))
