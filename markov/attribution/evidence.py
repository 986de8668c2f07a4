"""Compare each author's use of a passage's n-grams with that of the average author."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from markov.arrays import Floats, Ints, number_distinct
from markov.attribution.features import KINDS, PAIRS, WORDS
from markov.attribution.panel import Dossiers
from markov.attribution.passage import Passage
from markov.attribution.weights import RatioWeights
from markov.lexicon import load_lexicon
from markov.smoothing import back_off, transition_probabilities

_BAND_EDGES = np.array([4e-7, 1.5e-6, 6e-6, 3e-5, 2e-4, 2e-3], np.float32)

_PRIOR_COUNT = np.float32(0.3)
_SAME_LANGUAGE = 0.45
_FITTED_AUTHORS = 24
_USUAL_SIZE = 300_000
_FITTED_SIZES = 1_500, 1_000_000


def size_terms(sizes: Floats) -> Floats:
    """Return the factors, with shape (SIZE_TERMS, authors), that level large and small authors.

    The first two multiply log ratios, and the last two the number of n-grams.
    """
    relative = np.log(sizes.clip(*_FITTED_SIZES) / _USUAL_SIZE)
    return np.stack([np.ones_like(relative), relative, relative, relative**2])


def _speakers(counts: Floats, sizes: Floats) -> int:
    """Count the authors who share the passage's language: the rest must not thin the average."""
    familiarity = counts.sum(axis=1) / sizes
    speakers = np.count_nonzero(familiarity >= _SAME_LANGUAGE * familiarity.max())
    return max(int(speakers), min(len(sizes), _FITTED_AUTHORS))


@dataclass(frozen=True)
class Evidence:
    """A passage's distinct n-grams. Two-dimensional arrays have a column for each."""

    counts: Floats
    """Each author's count."""
    pooled: Floats
    """Their sum."""
    log_ratios: Floats
    """The log of each author's count over the count expected of an author of that size."""
    repeats: Ints
    """How often the passage uses each n-gram."""
    emphasis: Floats
    """How much each counts: less for each repeat, and nothing if no author knows it."""
    bands: Ints
    classes: Ints
    """The class of each token, as in `columns`."""
    columns: Ints
    """The n-gram of each kind that ends at each token, with shape (kinds, tokens)."""

    @classmethod
    def gather(cls, passage: Passage, dossiers: Sequence[Dossiers], sizes: Floats) -> "Evidence":
        keys = passage.triples.keys()
        distinct, inverse = number_distinct(keys.ravel())
        columns = inverse.reshape(keys.shape)
        parts = [each.index.look_up(distinct) for each in dossiers]
        counts = np.concatenate(parts) if len(parts) > 1 else parts[0]

        rates = (
            1 / (sizes * (len(sizes) if len(parts) == 1 else _speakers(counts, sizes)))
        ) @ counts
        expected = sizes[:, None] * rates
        expected += _PRIOR_COUNT
        log_ratios = counts + _PRIOR_COUNT
        log_ratios /= expected
        np.log(log_ratios, out=log_ratios)

        kinds = np.empty(len(distinct), np.intp)
        kinds[columns] = np.arange(len(KINDS))[:, None]
        bands = _BAND_EDGES.searchsorted(rates) * len(KINDS) + kinds
        classes = load_lexicon().fine_classes.take(passage.triples.entries[2])
        repeats = np.bincount(inverse)
        emphasis = np.sqrt(repeats * (rates > 0), dtype=np.float32)
        return cls(
            counts,
            np.ones(len(sizes), np.float32) @ counts,
            log_ratios,
            repeats,
            emphasis,
            bands,
            classes,
            columns,
        )

    def weigh(self, weights: RatioWeights) -> Floats:
        """Return each n-gram's weight for each of the size terms, with shape (n-grams, terms)."""
        weighed = weights.bands.take(self.bands, axis=0)
        weighed[self.columns[WORDS], 0] += weights.classes.take(self.classes)  # Once for each word.
        weighed *= self.emphasis[:, None]
        return weighed

    def by_token(self, by_ngram: Floats) -> Floats:
        """Share out what each n-gram earned among the tokens that make it up."""
        shares = np.zeros(self.columns.shape[1])
        for length, earned in enumerate((by_ngram / self.repeats)[self.columns], 1):
            shares += np.convolve(earned, np.full(length, 1 / length))[length - 1 :]
        return shares

    def pooled_surprise(self, sizes: Floats) -> Floats:
        """Return each token's surprise, in nats, under an order-2 chain of all the authors."""
        words, pairs, triples = self.pooled[self.columns]
        before = np.arange(-1, len(words) - 1)
        chances = transition_probabilities(pairs, words[before], words, float(sizes.sum()))
        contexts = np.maximum(pairs[before], triples)
        surprise: Floats = -np.log(back_off(triples, contexts, chances))
        return surprise

    def token_probabilities(self, sizes: Floats) -> Floats:
        """Return each token's probability in each author's order-1 chain: (authors, tokens)."""
        each = self.counts.take(self.columns[WORDS], axis=1)
        before = self.counts.take(self.columns[WORDS, np.arange(-1, each.shape[1] - 1)], axis=1)
        pairs = self.counts.take(self.columns[PAIRS], axis=1)
        return transition_probabilities(pairs, before, each, sizes[:, None])
