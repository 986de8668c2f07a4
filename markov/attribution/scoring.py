"""Add up the terms of each author's score."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from markov.arrays import Floats, Ints
from markov.attribution.evidence import Evidence, size_terms
from markov.attribution.habits import habits_of
from markov.attribution.levelling import Leveller
from markov.attribution.matches import Run, drop_quotations, find_runs, match_scores
from markov.attribution.panel import Dossiers
from markov.attribution.passage import Passage
from markov.attribution.weights import Weights


@dataclass(frozen=True)
class Scores:
    """One passage's scores. Each term has an entry for each author."""

    passage: Passage
    evidence: Evidence
    sizes: Floats
    token_probabilities: Floats
    runs: list[Run]
    quoted: Collection[int]
    ngrams: Floats
    habits: Floats
    letters: Floats
    style: Floats
    """The sum of those three, levelled."""
    matches: Floats

    def runs_of(self, author: int) -> list[Run]:
        return [run for run in self.runs if run.author == author]

    def copied_share(self, author: int) -> float:
        """Return how much of the passage stands word for word in the author's books."""
        return sum(run.words for run in self.runs_of(author)) / len(self.passage.words)


class Scorer:
    def __init__(self, dossiers: Sequence[Dossiers], weights: Weights) -> None:
        self._dossiers, self._weights = dossiers, weights
        self.sizes: Floats = np.concatenate([each.sizes for each in dossiers])
        self._size_terms, self._leveller = size_terms(self.sizes), Leveller(self.sizes)

    def score(self, passage: Passage, quoted: Collection[int] = ()) -> Scores:
        evidence = Evidence.gather(passage, self._dossiers, self.sizes)
        weights = self._weights.for_length(len(passage.words))
        weighed = evidence.weigh(weights)
        ngrams = ((evidence.log_ratios @ weighed[:, :2]).T * self._size_terms[:2]).sum(axis=0)
        ngrams += (np.ones(len(weighed), np.float32) @ weighed[:, 2:]) @ self._size_terms[2:]

        habits = _total([each.habits for each in self._dossiers], self._habits_of(passage).ravel())
        letters = _total([each.letters for each in self._dossiers], passage.letter_runs)
        letters *= weights.letters @ self._size_terms[:2]

        style = self._leveller.level(ngrams + habits + letters)

        probabilities = evidence.token_probabilities(self.sizes)
        runs = drop_quotations(find_runs(passage, evidence, self._dossiers, self.sizes), quoted)
        matches = match_scores(runs, len(self.sizes), len(passage.words))
        return Scores(
            passage,
            evidence,
            self.sizes,
            probabilities,
            runs,
            quoted,
            ngrams,
            habits,
            letters,
            style,
            matches,
        )

    def by_token(self, scores: Scores, author: int) -> Floats:
        """Share out an author's score among the tokens that earned it."""
        evidence, factors = scores.evidence, self._size_terms[:, author]
        weights = self._weights.for_length(len(scores.passage.words))
        weighed = evidence.weigh(weights)
        by_ngram = evidence.log_ratios[author] * (weighed[:, :2] @ factors[:2])
        by_ngram += weighed[:, 2:] @ factors[2:]
        passage = scores.passage
        habits, letters = self._columns_of(author)
        shares: Floats = evidence.by_token(by_ngram) + habits[self._habits_of(passage)].sum(axis=0)
        by_run = letters[passage.letter_runs] * (weights.letters @ factors[:2])
        shares += np.bincount(passage.letter_tokens, by_run, len(shares))
        runs = scores.runs_of(author)
        rate = scores.matches[author] / (sum(run.strength for run in runs) or 1)
        for run in runs:
            shares[passage.words[run.start : run.stop]] += rate * run.strength / run.words
        return shares

    def _columns_of(self, author: int) -> tuple[Floats, Floats]:
        for each in self._dossiers:
            if author < len(each.sizes):
                break
            author -= len(each.sizes)
        return each.habits[:, author], each.letters[:, author]

    def _habits_of(self, passage: Passage) -> Ints:
        return habits_of(passage.triples, self._weights.topics.shape_pair_habits)


def _total(tables: Sequence[Floats], rows: Ints) -> Floats:
    """Sum some rows of tables that stand side by side."""
    ones = np.ones(len(rows), np.float32)  # A product with these is faster than a sum.
    return np.concatenate([ones @ table.take(rows, axis=0) for table in tables])
