"""Choose among versions of one work, such as two translations.

They share their subject, so a rare word says only which of them happens to hold the passage.
What tells them apart is their commonest words and pairs: "unto" against "to".
"""

from collections.abc import Sequence

import numpy as np

from markov.arrays import Floats
from markov.attribution.features import KINDS, PAIRS
from markov.attribution.scoring import Scores

_FEWEST_USES = 30
_DISCOUNT = 0.22
_COPIED_SHARE = 0.85


def dialect_evidence(scores: Scores, family: Sequence[int]) -> Floats:
    """Return what each n-gram adds to each relative's log odds: shape (family, n-grams)."""
    evidence, counts = scores.evidence, scores.evidence.counts[family]
    is_common = (counts.sum(axis=0) >= _FEWEST_USES) & (evidence.bands % len(KINDS) <= PAIRS)
    log_rates = np.log((counts + 0.5) / scores.sizes[family, None])
    earned: Floats = log_rates * evidence.emphasis * is_common * _DISCOUNT
    return earned


def settle_among_kin(scores: Scores, logits: Floats, family: Sequence[int]) -> None:
    """Share out afresh, in place, the odds that the `family` has together."""
    is_copy = [scores.copied_share(relative) >= _COPIED_SHARE for relative in family]
    own = dialect_evidence(scores, family).sum(axis=1) + scores.matches[family] * is_copy
    logits[family] = own - np.logaddexp.reduce(own) + np.logaddexp.reduce(logits[family])
