"""The score as a sum of terms, each with one weight to fit."""

from collections.abc import Sequence

import numpy as np

from markov.arrays import Floats
from markov.attribution.evidence import BANDS, SIZE_TERMS, WORD_CLASSES, Evidence, size_terms
from markov.attribution.features import count_triples
from markov.attribution.habits import HABIT_TERMS, Topics, habits_of
from markov.attribution.panel import Dossiers
from markov.attribution.passage import Passage
from markov.attribution.weights import Weights
from markov.model import Model

_BAND_TERMS = BANDS * SIZE_TERMS
TERMS = _BAND_TERMS + WORD_CLASSES - 1 + HABIT_TERMS


def as_weights(fitted: Floats, topics: Topics, calibration: Floats) -> Weights:
    """Name the weights of the terms that `measure_terms` returns."""
    bands, classes, habits = np.split(fitted.astype(np.float32), [_BAND_TERMS, -HABIT_TERMS])
    classes = np.append(classes, np.float32(0))
    return Weights(topics, habits, bands.reshape(BANDS, SIZE_TERMS), classes, calibration)


def measure_terms(passages: Sequence[Passage], models: Sequence[Model], topics: Topics) -> Floats:
    """Return every term of every score, with shape (passages, authors, TERMS)."""
    dossiers = Dossiers.compile(models, as_weights(np.zeros(TERMS), topics, np.ones(3)))
    factors = size_terms(dossiers.sizes).T[:, None, :]
    by_author = [topics.terms(*count_triples(model)).T for model in models]
    habit_terms = np.stack(by_author, axis=1, dtype=np.float32)
    terms = np.empty((len(passages), len(models), TERMS), np.float32)
    for row, passage in zip(terms, passages, strict=True):
        evidence = Evidence.gather(passage, [dossiers], dossiers.sizes)
        cells = np.zeros((len(evidence.bands), BANDS + WORD_CLASSES), np.float32)
        for cell in (evidence.bands, BANDS + evidence.classes):
            cells[np.arange(len(cells)), cell] = evidence.emphasis
        ratios = evidence.log_ratios @ cells
        totals = np.broadcast_to(cells[:, :BANDS].sum(axis=0), (len(models), BANDS))
        by_band = np.stack([ratios[:, :BANDS]] * 2 + [totals] * 2, axis=-1) * factors
        habits = habit_terms[habits_of(passage.triples, topics.shape_pair_habits).ravel()]
        row[:] = np.hstack([by_band.reshape(len(models), -1), ratios[:, BANDS:-1], habits.sum(0)])
    return terms
