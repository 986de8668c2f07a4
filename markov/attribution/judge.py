"""The face of the attribution package."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from markov.arrays import Ints
from markov.attribution.calibration import discount, softmax
from markov.attribution.panel import Panel
from markov.attribution.passage import Passage
from markov.attribution.phrases import telling_phrases
from markov.attribution.scoring import Scorer, Scores
from markov.attribution.verdict import ENOUGH_WORDS, Verdict, decide, quoted_run
from markov.attribution.weights import Weights, load_weights
from markov.errors import MarkovError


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
    """Ranks the authors of some panels. It never changes, so threads may share one."""

    def __init__(self, *panels: Panel, weights: Weights | None = None) -> None:
        self.authors = tuple(author for panel in panels for author in panel.authors)
        self._numbers = {author: number for number, author in enumerate(self.authors)}
        if not self.authors or len(self._numbers) < len(self.authors):
            raise MarkovError("A judge needs at least one author, and no name twice.")
        self._weights = weights or load_weights()
        self._scorer = Scorer([panel.dossiers for panel in panels], self._weights)

    def rank(
        self, text: str, among: Collection[str] | None = None, kin: Collection[Collection[str]] = ()
    ) -> Attribution:
        """Rank every author, or those `among`. Each group in `kin` holds versions of one work."""
        numbers = self._choose(among)
        scores = self._scorer.score(Passage.read(text))
        words = len(scores.passage.words)
        logits = discount(scores.style[numbers], words, self._weights.calibration)
        logits += scores.matches[numbers]
        order = (-logits).argsort(kind="stable")
        numbers, logits = numbers[order], logits[order]
        ranked: list[int] = numbers.tolist()
        ranking = tuple(
            map(
                Candidate,
                map(self.authors.__getitem__, ranked),
                softmax(logits).tolist(),
                np.log(scores.token_probabilities).sum(axis=1)[numbers].tolist(),
                logits.tolist(),
            )
        )

        winner = ranking[0]
        run = quoted_run(scores, ranked[0])
        judge = partial(decide, scores, ranked[0], float(self._scorer.sizes[ranked[0]]), run)
        family = next((group for group in kin if winner.author in group), ())
        verdict, torn = judge(winner.probability), False
        if verdict == "unsure" and family:
            verdict = judge(sum(each.probability for each in ranking if each.author in family))
            torn = verdict == "likely"
        match = Match(winner.author, run.stop - run.start) if run else None
        return Attribution(
            verdict, ranking, words, match, torn, partial(self._explain, scores, ranked)
        )

    def _choose(self, among: Collection[str] | None) -> Ints:
        if among is None:
            return np.arange(len(self.authors))
        if unknown := [author for author in among if author not in self._numbers]:
            raise MarkovError(f"There is no author called {unknown[0]!r} on this judge's panels.")
        if not among:
            raise MarkovError("There are no authors to choose among.")
        return np.array(sorted({self._numbers[author] for author in among}))

    def _explain(self, scores: Scores, ranked: list[int], limit: int) -> list[str]:
        winner, *others = (self._scorer.by_token(scores, author) for author in ranked[:2])
        return list(islice(telling_phrases(scores.passage, winner - sum(others)), limit))
