"""Give each common word a vector, so that words which share sentences point the same way."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from markov.fitting.components import principal_components
from markov.lexicon import STAND_INS, load_lexicon
from markov.transitions import BOUNDARY_ID
from markov.vocabulary import encode

_WORDS = 12_000
_CONTEXTS = 3_000
_DIMENSIONS = 32
_DISTANCES = range(3, 16)  # Nearer neighbours tell of grammar rather than of subject.
_HALF_WEIGHT_RATE = 1e-3


def fit_meanings(authors: Iterable[Sequence[str]]) -> NDArray[np.int8]:
    """Factorise the mutual information of nearby words, as Levy and Goldberg (2014) do.

    It is measured within each author, so it says what goes together and not who wrote it.
    """
    seen, expected = np.zeros((2, _WORDS, _CONTEXTS), np.float32)
    for works in authors:
        encoding = encode(works)
        entries = load_lexicon().look_up(encoding.vocabulary.spellings())[encoding.ids]
        sentences = (encoding.ids == BOUNDARY_ID).cumsum()
        cells = []
        for distance in _DISTANCES:
            near = np.flatnonzero(sentences[distance:] == sentences[:-distance])
            pair = entries[near], entries[near + distance]
            for words, contexts in (pair, pair[::-1]):
                cells.append(
                    (words * _CONTEXTS + contexts)[(words < _WORDS) & (contexts < _CONTEXTS)]
                )
        counts = np.bincount(np.concatenate(cells), minlength=seen.size).astype(np.float32)
        table = counts.reshape(seen.shape)
        seen += table
        expected += np.outer(table.sum(axis=1), table.sum(axis=0) / table.sum())

    information = np.log((seen + 2) / (expected + 2))
    information -= information.mean(axis=0)
    vectors = information @ principal_components(information, _DIMENSIONS).T
    vectors /= np.sqrt(vectors.std(axis=0))
    rates = seen.sum(axis=1, keepdims=True) / seen.sum()
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) * (1 + rates / _HALF_WEIGHT_RATE)
    vectors[: len(STAND_INS)] = 0
    meanings: NDArray[np.int8] = (vectors * 63).round().astype(np.int8)
    return meanings
