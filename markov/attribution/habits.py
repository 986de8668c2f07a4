"""An author's rates of the commonest words and shapes, with subject matter taken out.

A sea story or a page of dialogue moves hundreds of these rates together, whoever wrote it. The
directions in which one author's text varies most (`Topics`) are therefore discounted. This is
linear discriminant analysis with a shared covariance of low rank.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from markov.arrays import Floats, Ints
from markov.attribution.features import Triples
from markov.lexicon import CLASSES, STAND_INS, load_lexicon

_FUNCTION_WORDS = 200
SHAPES = CLASSES + _FUNCTION_WORDS
COMMON_WORDS = 6_000
COMMON_SHAPE_PAIRS = 2_000
HABITS = COMMON_WORDS + COMMON_SHAPE_PAIRS
TOPIC_GROUPS = (0, 1, 2, 4, 8, 16, 32, 64)
"""Topics, strongest first, share a fitted weight within each of these ranges."""
HABIT_TERMS = len(TOPIC_GROUPS)

_PRIOR_COUNT = 3


@cache
def _entry_shapes() -> Ints:
    """Map lexicon entries to shapes: a function word keeps its own, any other has its class."""
    shapes = load_lexicon().classes.astype(np.intp)
    shapes[len(STAND_INS) :][:_FUNCTION_WORDS] = np.arange(CLASSES, SHAPES)
    return shapes


def shape_pairs(triples: Triples) -> Ints:
    shapes = _entry_shapes().take(triples.entries[1:])
    pairs: Ints = shapes[0] * SHAPES + shapes[1]
    return pairs


def habits_of(triples: Triples, shape_pair_habits: Ints) -> Ints:
    """Return each token's two habits, its word and its pair of shapes; `HABITS` where rare."""
    habits = triples.entries[[2, 2]]
    habits[0][habits[0] >= COMMON_WORDS] = HABITS
    habits[1] = shape_pair_habits.take(shape_pairs(triples))
    return habits


@dataclass(frozen=True)
class Topics:
    """The usual rates of habits, and how they vary within one author's books."""

    shape_pair_habits: Ints
    """The habit that each pair of shapes counts towards."""
    rates: Floats
    """Each habit's mean rate per token."""
    spreads: Floats
    """Each habit's standard deviation, per token, between stretches of one author's text."""
    directions: Floats
    """The principal components of that variation, with shape (topics, habits)."""
    letter_rates: Floats
    """The share that each of the `LETTER_RUNS` has in the average author's vocabulary."""

    def terms(self, triples: Triples, counts: Ints) -> Floats:
        """Return what each use of a habit adds to an author's score, term by term.

        The result has shape (HABIT_TERMS, HABITS + 1); its last column is for rare habits. What
        a term charges for every token is spread over the columns, as each token has two habits.
        """
        habits = habits_of(triples, self.shape_pair_habits)
        used = np.bincount(habits.ravel(), np.tile(counts, 2), HABITS + 1)[:HABITS]
        size = counts.sum()
        log_ratios = np.log((used + _PRIOR_COUNT) / (self.rates * size + _PRIOR_COUNT))
        lean = self.rates * log_ratios / self.spreads
        groups = [self.directions[start:end] for start, end in pairwise(TOPIC_GROUPS)]
        slopes = np.stack([lean, *((group @ lean) @ group for group in groups)]) / self.spreads

        # A slope scores zero halfway between the average author and this one.
        midpoints = slopes @ (self.rates + used / size) / 2
        terms: Floats = np.pad(slopes, ((0, 0), (0, 1))) - midpoints[:, None] / 2
        return terms
