"""Find the parts of a passage that stand word for word in an author's books."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from markov.arrays import Floats
from markov.attribution.panel import Dossiers
from markov.attribution.passage import Passage
from markov.fingerprints import FALSE_ALARM_RATE, RUN, Probe

_NATS_PER_HIT = -math.log(FALSE_ALARM_RATE)
_IDIOM_ALLOWANCE = 0.7
"""Set phrases recur far more often than their pairs of words suggest, so surprise is discounted."""


@dataclass(frozen=True)
class Run:
    """The passage's words `start:stop` are in the books of author number `author`."""

    author: int
    start: int
    stop: int
    strength: float
    """The log odds against meeting such a run by chance."""


def find_runs(
    passage: Passage, dossiers: Sequence[Dossiers], probabilities: Floats, sizes: Floats
) -> list[Run]:
    """Return the runs that chance explains neither as false alarms nor as common phrases.

    `probabilities` holds each token's probability under each author's chain.
    """
    probe = Probe(passage.triples.hashes[2].take(passage.words))
    parts = [probe.found_in_each(each.fingerprints, each.fingerprint_offsets) for each in dossiers]
    width = parts[0].shape[1] + 1
    found = np.zeros((len(sizes), width), np.bool_)  # The spare column parts one row from the next.
    np.concatenate(parts, out=found[:, :-1])

    chances = math.log(width)
    fewest_hits = int(chances / _NATS_PER_HIT + 1.7)
    streaks = [match.span() for match in re.finditer(b"\1" * fewest_hits + b"+", found.tobytes())]
    if not streaks:
        return []
    surprise = [0, *(-np.log(probabilities.sum(axis=0) / len(sizes))).cumsum().tolist()]
    runs = []
    for first, last in streaks:
        author, start = divmod(first, width)
        stop = start + last - first + RUN - 1
        rarity = surprise[passage.words[stop - 1] + 1] - surprise[passage.words[start]]
        against_coincidence = _IDIOM_ALLOWANCE * rarity - math.log(sizes[author])
        strength = min((last - first) * _NATS_PER_HIT, against_coincidence) - chances
        if strength > 0:
            runs.append(Run(author, start, stop, strength))
    return runs


def match_scores(runs: Sequence[Run], authors: int, words: int) -> Floats:
    """Total each author's runs, scaled by how much they cover: a novel may quote the Bible."""
    strengths, covered = [0.0] * authors, [0] * authors
    for run in runs:
        strengths[run.author] += run.strength
        covered[run.author] += run.stop - run.start
    scores: Floats = np.array(strengths) * np.minimum(np.array(covered) / words, 1) ** 2
    return scores
