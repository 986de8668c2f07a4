"""Cost each token of a tour, from 0 to 7, by the harm that passing it may do a quote."""

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Floats, Hashes, Ints
from markov.fingerprints import RUN, probes
from markov.model import Model
from markov.quoting.style import is_clutter
from markov.text.joining import STOPS
from markov.transitions import BOUNDARY_ID
from markov.vocabulary import Vocabulary

_POSSIBLE_SEAM, _CERTAIN_SEAM, _CLUTTER = 2, 5, 7


def seam_costs(model: Model) -> NDArray[np.uint8]:
    """Cost each top-order entry by the chance that it changes passage, heedless of grammar."""
    matrix = model.matrices[-1]
    totals = model.matrices[-2].counts[matrix.entry_rows]
    chances: Floats = 1 - np.divide(matrix.counts, totals, dtype=np.float32)
    return (chances * _POSSIBLE_SEAM).round().astype(np.uint8)


def find_snags(
    vocabulary: Vocabulary,
    tokens: Ints,
    seams: NDArray[np.uint8],
    order: int,
    fingerprints: Hashes,
) -> NDArray[np.uint8]:
    """Turn the `seams` of the tour's `tokens` into snags, in place."""
    spellings, is_boundary = vocabulary.spellings(), tokens == BOUNDARY_ID
    for lag in range(1, order + 1):  # A context that holds its sentence's start hides nothing.
        seams[np.roll(is_boundary, lag)] = 0
    seams[_ends_of_new_runs(vocabulary, tokens, fingerprints)] = _CERTAIN_SEAM

    follows_stop = np.roll(np.array([spelling in STOPS for spelling in spellings])[tokens], 1)
    is_untidy = np.fromiter(map(is_clutter, spellings), np.bool_)[tokens]
    seams[is_untidy | (is_boundary & ~follows_stop)] = _CLUTTER
    return seams


def _ends_of_new_runs(vocabulary: Vocabulary, tokens: Ints, fingerprints: Hashes) -> Ints:
    """Find where a sentence of the tour first has five words that the author never wrote."""
    places = np.flatnonzero(vocabulary.is_word[tokens]).astype(np.int32)
    found = [probe.found_in(fingerprints) for probe in probes(vocabulary.hashes[tokens[places]])]
    sentences = (tokens == BOUNDARY_ID).cumsum(dtype=np.int32)[places]
    is_new = ~np.concatenate(found) & (sentences[RUN - 1 :] == sentences[: 1 - RUN])
    ends: Ints = places[RUN - 1 :][is_new & ~np.roll(is_new, 1)]
    return ends
