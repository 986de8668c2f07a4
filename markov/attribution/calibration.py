"""Turn scores into percentages that mean what they say."""

import math

import numpy as np

from markov.arrays import Floats

LENGTHS = (10, 25, 100, 300, 1_000)
_LOG_LENGTHS = np.log(LENGTHS)


def discount(style: Floats, words: int, calibration: Floats) -> Floats:
    """Return log odds against the leader, for style scores along the last axis.

    The n-grams of one passage are not independent witnesses, so a lead is discounted: the more,
    the longer the passage and the larger the lead. `calibration` holds the power to which the lead
    is raised, then the log of its factor at each of the `LENGTHS`.
    """
    scale = np.interp(math.log(words), _LOG_LENGTHS, calibration[1:])
    behind = style.max(axis=-1, keepdims=True) - style.astype(np.float64)
    log_odds: Floats = -math.exp(scale) * behind ** calibration[0]
    return log_odds


def softmax(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - log_odds.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares
