"""Fit a linear score by maximum likelihood of the true author."""

from collections.abc import Callable

import numpy as np

from markov.arrays import Floats, Ints
from markov.attribution.calibration import softmax

_PENALTY = 5e-4
_SCALE_FLOOR = 0.5
_STEPS = 8


def _log_loss(probabilities: Floats, truths: Ints) -> float:
    return -float(np.log(probabilities[np.arange(len(truths)), truths] + 1e-30).mean())


def fit_softmax(terms: Floats, truths: Ints) -> Floats:
    """Return weights for `terms`, of shape (passages, authors, terms), by Newton's method.

    To save memory, `terms` is overwritten.
    """
    terms -= terms.mean(axis=1, keepdims=True)
    passages, _, size = terms.shape
    scales = np.sqrt(np.einsum("pat,pat->t", terms, terms, dtype=np.float64) / terms[..., 0].size)
    scales += _SCALE_FLOOR * np.median(scales) + 1e-9  # Keeps seldom-seen terms from large weights.
    terms /= scales.astype(np.float32)
    true_terms = terms[np.arange(passages), truths].mean(axis=0)

    def loss(weights: Floats) -> float:
        fit = _log_loss(softmax(terms @ weights.astype(np.float32)), truths)
        return fit + _PENALTY * float(weights @ weights) / 2

    weights = np.zeros(size)
    for _ in range(_STEPS):
        shares = softmax(terms @ weights.astype(np.float32))
        means = np.einsum("pa,pat->pt", shares, terms)
        gradient = means.mean(axis=0) - true_terms + _PENALTY * weights
        spread = (terms[::2] - means[::2, None]) * np.sqrt(shares[::2, :, None])  # Half will do.
        centred = spread.reshape(-1, size)
        curvature = centred.T @ centred * (2 / passages) + _PENALTY * np.eye(size)
        step = np.linalg.solve(curvature, gradient)
        weights = min((weights - step * length for length in (1, 0.5, 0.2)), key=loss)
    fitted: Floats = weights / scales
    return fitted


def minimise(loss: Callable[[Floats], float], start: Floats) -> Floats:
    """Find a minimum in a few dimensions by compass search."""
    best, step = start, 0.2
    moves = np.concatenate([np.eye(len(start)), -np.eye(len(start))])
    while step > 0.01:
        candidate = min([best, *(best + moves * step)], key=loss)
        if candidate is best:
            step /= 2
        best = candidate
    return best
