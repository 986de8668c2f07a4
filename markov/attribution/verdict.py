"""Decide whether the leading author is a finding, a guess, or merely the least unlike."""

from typing import Literal, TypeAlias

from markov.attribution.matches import Run
from markov.attribution.scoring import Scores

Verdict: TypeAlias = Literal["likely", "unsure", "none"]

ENOUGH_WORDS = 100


def quoted_run(scores: Scores, author: int) -> Run | None:
    runs = (run for run in scores.runs if run.author == author and run.strength > 12)
    return max(runs, key=lambda run: run.stop - run.start, default=None)


def decide(
    scores: Scores, author: int, size: float, run: Run | None, probability: float
) -> Verdict:
    return "likely" if probability > 0.75 and (run or len(scores.passage.words) > 20) else "unsure"
