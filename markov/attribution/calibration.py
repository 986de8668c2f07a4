"""Turn scores into percentages that mean what they say."""

import math

import numpy as np

from markov.arrays import Floats

LENGTHS = (10, 25, 100, 300, 1_000)
_LOG_LENGTHS = np.log(LENGTHS)


def discount(style: Floats, words: int, calibration: Floats) -> Floats:
    """Return log odds against the leader, for style scores along the last axis.

    The n-grams of one passage are not independent witnesses, so a longer passage's lead is
    discounted more. `calibration` holds the log of the factor at each of the `LENGTHS`.
    """
    scale = np.interp(math.log(words), _LOG_LENGTHS, calibration)
    behind = style.max(axis=-1, keepdims=True) - style.astype(np.float64)
    log_odds: Floats = -math.exp(scale) * behind
    return log_odds


def softmax(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - log_odds.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares
