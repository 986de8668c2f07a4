"""Decide whether the leading author is a finding, a guess, or merely the least unlike."""

import math
from collections.abc import Collection
from typing import Literal, TypeAlias

import numpy as np

from markov.attribution.matches import Run
from markov.attribution.oddity import is_chatty, is_foreign, is_repetition, speaks_it
from markov.attribution.scoring import Scores
from markov.fingerprints import RUN

Verdict: TypeAlias = Literal["likely", "unsure", "none"]

ENOUGH_WORDS = 100

# The confidence that `likely` needs, by length. A sentence could be anyone's chat, and over a long
# passage some author will pull ahead even if none of them wrote it.
_LENGTHS, _BARS = (15, 25, 50, 90, 110, 300, 1_000), (9, 3.8, 2.7, 1.45, 1.45, 1.8, 2.5)
_RESEMBLANCE_WEIGHT = 8
_WORDS_IF_UNOPPOSED = 80
_LEAST_ODDS = 0.6

_LONG_RUN = 12
_MATCHED_SHARE = 0.75
_RARE_IF_WHOLE, _RARE = 9.0, 13.0


def telling_match(scores: Scores, author: int, kin: Collection[int]) -> Run | None:
    """Return the author's longest run, unless it may be a false alarm or a set phrase."""
    if not (run := max(scores.runs_of(author), key=lambda run: run.words, default=None)):
        return None
    is_alone = not any(other.author not in kin and run.overlaps(other) for other in scores.runs)
    words = len(scores.passage.words)
    could_be_false = run.words <= RUN + 1 and author not in scores.quoted
    if could_be_false and scores.style.argmax() != author:
        return None
    if is_alone and run.words == words > RUN:
        return run if run.rarity >= _RARE_IF_WHOLE else None
    is_long = run.words >= min(_MATCHED_SHARE * words, _LONG_RUN)
    return run if is_long and run.rarity >= _RARE else None


def decide(scores: Scores, author: int, match: Run | None, probability: float) -> Verdict:
    """`probability` is that of the author, or of their kin together."""
    words = len(scores.passage.words)
    if is_repetition(scores):
        return "none"
    is_copied = scores.copied_share(author) >= _MATCHED_SHARE
    is_long_copy = is_copied and sum(run.strength for run in scores.runs_of(author)) > 2 * _RARE
    if not is_long_copy and is_foreign(scores, author):
        return "none"
    if probability < _LEAST_ODDS:
        return "unsure"
    if is_long_copy or (is_copied and match):
        return "likely"
    bar = np.interp(words, _LENGTHS, _BARS)
    if words < _LENGTHS[0] or _confidence(scores, author, probability) < bar:
        return "unsure"
    # The only author in a language wins whatever is written in it.
    is_unopposed = words < _WORDS_IF_UNOPPOSED and not speaks_it(scores, _runner_up(scores))
    return "unsure" if is_unopposed or is_chatty(scores, author) else "likely"


def _runner_up(scores: Scores) -> int:
    return int(scores.style.argsort()[-2:][0])


def _confidence(scores: Scores, author: int, probability: float) -> float:
    """Add to the log odds against the others how far the author leads the average one."""
    lead = float(scores.style[author]) / len(scores.passage.words) ** 0.7
    return math.log(probability / (1 + 1e-9 - probability)) + _RESEMBLANCE_WEIGHT * float(lead)
