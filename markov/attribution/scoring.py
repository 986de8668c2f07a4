"""Add up the terms of each author's score."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from markov.arrays import Floats, Ints
from markov.attribution.evidence import Evidence, size_terms
from markov.attribution.habits import habits_of
from markov.attribution.matches import Run, drop_quotations, find_runs, match_scores
from markov.attribution.panel import Dossiers
from markov.attribution.passage import Passage
from markov.attribution.weights import Weights


@dataclass(frozen=True)
class Scores:
    """One passage's scores. Each term has an entry for each author."""

    passage: Passage
    evidence: Evidence
    token_probabilities: Floats
    runs: list[Run]
    ngrams: Floats
    habits: Floats
    matches: Floats

    @property
    def style(self) -> Floats:
        return self.ngrams + self.habits


class Scorer:
    def __init__(self, dossiers: Sequence[Dossiers], weights: Weights) -> None:
        self._dossiers, self._weights = dossiers, weights
        self.sizes: Floats = np.concatenate([each.sizes for each in dossiers])
        self._size_terms = size_terms(self.sizes)

    def score(self, passage: Passage, quoted: Collection[int] = ()) -> Scores:
        evidence = Evidence.gather(passage, self._dossiers, self.sizes)
        weighed = evidence.weigh(self._weights)
        ngrams = ((evidence.log_ratios @ weighed[:, :2]).T * self._size_terms[:2]).sum(axis=0)
        ngrams += (np.ones(len(weighed), np.float32) @ weighed[:, 2:]) @ self._size_terms[2:]

        used = self._habits_of(passage).ravel()
        ones = np.ones(len(used), np.float32)  # A product with these is faster than a sum.
        habits = np.concatenate([ones @ each.habits.take(used, axis=0) for each in self._dossiers])

        probabilities = evidence.token_probabilities(self.sizes)
        runs = drop_quotations(find_runs(passage, evidence, self._dossiers, self.sizes), quoted)
        matches = match_scores(runs, len(self.sizes), len(passage.words))
        return Scores(passage, evidence, probabilities, runs, ngrams, habits, matches)

    def by_token(self, scores: Scores, author: int) -> Floats:
        """Share out an author's score among the tokens that earned it."""
        evidence, factors = scores.evidence, self._size_terms[:, author]
        weighed = evidence.weigh(self._weights)
        by_ngram = evidence.log_ratios[author] * (weighed[:, :2] @ factors[:2])
        by_ngram += weighed[:, 2:] @ factors[2:]
        columns = [column for each in self._dossiers for column in each.habits.T]
        shares: Floats = columns[author][self._habits_of(scores.passage)].sum(axis=0)
        for length, earned in enumerate((by_ngram / evidence.repeats)[evidence.columns], 1):
            for lag in range(length):
                shares += np.roll(earned, -lag) / length
        runs = [run for run in scores.runs if run.author == author]
        for run in runs:
            earned = scores.matches[author] * run.strength / sum(each.strength for each in runs)
            shares[scores.passage.words[run.start : run.stop]] += earned / (run.stop - run.start)
        return shares

    def _habits_of(self, passage: Passage) -> Ints:
        return habits_of(passage.triples, self._weights.topics.shape_pair_habits)
