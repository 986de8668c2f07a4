"""Give every transition a probability above zero, the same way for every author."""

import numpy as np

from markov.arrays import Floats

UNKNOWN_SHARE = 0.02
"""The part of the order-0 distribution that is spread evenly over all possible tokens."""

POSSIBLE_TOKENS = 2**32
"""Tokens are known by a 32-bit hash, so this many can be told apart."""


def transition_probabilities(
    pair_counts: Floats, context_counts: Floats, token_counts: Floats, total: Floats | float
) -> Floats:
    """Return P(token | previous token), from how often each occurred and both did together.

    Over all possible tokens the result totals one, and the chance of an unknown token after
    another is the same in every model. The arguments broadcast.
    """
    alone = token_counts * ((1 - UNKNOWN_SHARE) / total) + UNKNOWN_SHARE / POSSIBLE_TOKENS
    return back_off(pair_counts, context_counts, alone)


def back_off(counts: Floats, context_counts: Floats, shorter: Floats) -> Floats:
    """Mix what followed a context with the probability given by a `shorter` one.

    This is Witten-Bell smoothing, with the number of different successors of a context estimated
    from its count by Heaps' law.
    """
    successors = 2 * np.sqrt(context_counts * np.sqrt(context_counts)) + 1
    probabilities: Floats = (counts + successors * shorter) / (context_counts + successors)
    return probabilities
