"""Correct two effects of size that the fitted weights, which see only novelists, do not.

Two essayists both outscore a panel of novelists on any essay. The more text one has, the more of
the kind's usual phrases it holds, and so the more of that common lead it collects. And a very small
author's scores are the noisiest, so it wins by luck the passages that suit nobody.
"""

import numpy as np

from markov.arrays import Floats

# Measured by splitting single authors' books into two "authors" of different sizes.
_USUAL_SIZE = 130_000
_GAIN_PER_LOG_SIZE = 0.25
_CHANCE_LEAD = 1.5

_SMALL_SIZE = 50_000
_HANDICAP_PER_LOG_SIZE = 0.18


class Leveller:
    def __init__(self, sizes: Floats) -> None:
        self._shares = (1 + _GAIN_PER_LOG_SIZE * np.log(sizes / _USUAL_SIZE)).clip(0.3, 1.4)
        self._handicaps = _HANDICAP_PER_LOG_SIZE * np.log(_SMALL_SIZE / sizes).clip(0, 2)

    def level(self, style: Floats) -> Floats:
        """Give every author the same share of whatever lead the best two both have."""
        fair: Floats = style - self._handicaps
        leads = style / self._shares - _CHANCE_LEAD
        if (common := min(sorted(leads.tolist())[-2:])) > 0:
            fair += (1 - self._shares) * leads.clip(0, common)
        return fair
