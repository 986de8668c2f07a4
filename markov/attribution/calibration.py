"""Turn scores into percentages that mean what they say."""

import numpy as np

from markov.arrays import Floats


def discount(style: Floats, words: int, calibration: Floats) -> Floats:
    """Return log odds against the leader, for style scores along the last axis.

    The n-grams of one passage are not independent witnesses, so a lead is discounted: the more,
    the longer the passage and the larger the lead.
    """
    scale, length_power, lead_power = calibration.tolist()
    behind = style.max(axis=-1, keepdims=True) - style.astype(np.float64)
    log_odds: Floats = -scale * (words / 100) ** length_power * behind**lead_power
    return log_odds


def softmax(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - log_odds.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares
