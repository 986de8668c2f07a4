"""The score as a sum of terms, each with one weight to fit."""

from collections.abc import Sequence

import numpy as np

from markov.arrays import Floats
from markov.attribution.evidence import Evidence, size_terms
from markov.attribution.features import WORDS, count_triples
from markov.attribution.habits import HABIT_TERMS, Topics, habits_of
from markov.attribution.panel import Dossiers
from markov.attribution.passage import Passage
from markov.attribution.weights import BANDS, RATIO_TERMS, WORD_CLASSES, Weights, relative_length
from markov.model import Model


def as_weights(fitted: Floats, topics: Topics, calibration: Floats) -> Weights:
    """Name the weights of the terms that `with_length` returns."""
    habits, ratios = np.split(fitted.astype(np.float32), [HABIT_TERMS])
    return Weights(topics, habits, ratios.reshape(2, RATIO_TERMS), calibration)


def with_length(terms: Floats, words: int) -> Floats:
    """Add the terms whose weights say how the others' change with a passage's length."""
    return np.concatenate([terms, terms[..., HABIT_TERMS:] * relative_length(words)], axis=-1)


class TermMeter:
    """Measures the terms of passages' scores against one set of authors."""

    def __init__(self, models: Sequence[Model], topics: Topics) -> None:
        blank = as_weights(np.zeros(HABIT_TERMS + 2 * RATIO_TERMS), topics, np.zeros(0))
        self._dossiers, self._topics = Dossiers.compile(models, blank), topics
        self._factors = size_terms(self._dossiers.sizes).T
        by_author = [topics.terms(*count_triples(model)).T for model in models]
        self._habits = np.stack(by_author, axis=1, dtype=np.float32)

    def measure(self, passage: Passage) -> Floats:
        """Return an array of shape (authors, HABIT_TERMS + RATIO_TERMS)."""
        evidence = Evidence.gather(passage, [self._dossiers], self._dossiers.sizes)
        words = evidence.columns[WORDS]
        cells = np.zeros((len(evidence.bands), BANDS + WORD_CLASSES), np.float32)
        cells[np.arange(len(cells)), evidence.bands] = evidence.emphasis
        cells[words, BANDS + evidence.classes] = evidence.emphasis[words]
        by_band, by_class = np.split(evidence.log_ratios @ cells, [BANDS], axis=1)
        totals = np.broadcast_to(cells[:, :BANDS].sum(axis=0), by_band.shape)
        sized = np.stack([by_band, by_band, totals, totals], axis=-1) * self._factors[:, None]

        habits = self._habits[habits_of(passage.triples, self._topics.shape_pair_habits).ravel()]
        letters = self._dossiers.letters[passage.letter_runs].sum(axis=0)[:, None]
        parts = (
            habits.sum(axis=0),
            sized.reshape(len(sized), -1),
            by_class,
            letters * self._factors[:, :2],
        )
        return np.hstack(parts, dtype=np.float32)
