"""Find the parts of a passage that stand word for word in an author's books."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from markov.arrays import Floats
from markov.attribution.evidence import Evidence
from markov.attribution.features import PAIRS, WORDS
from markov.attribution.panel import Dossiers
from markov.attribution.passage import Passage
from markov.fingerprints import FALSE_ALARM_RATE, RUN, Probe, stretches

_NATS_PER_HIT = -math.log(FALSE_ALARM_RATE)
_FIRST_WORD = 6
"""The surprise of a typical word with nothing before it, in nats."""
_IDIOM_ALLOWANCE = 0.8
"""Set phrases recur more often than their triples of words suggest, so surprise is discounted."""
_QUOTABLE = 7


@dataclass(frozen=True)
class Run:
    """The passage's words `start:stop` are in the books of author number `author`."""

    author: int
    start: int
    stop: int
    certainty: float
    """The log odds against a false alarm from the fingerprints."""
    rarity: float
    """The log odds against the author's having written these words by coincidence."""

    @property
    def words(self) -> int:
        return self.stop - self.start

    @property
    def strength(self) -> float:
        return min(self.certainty, self.rarity)

    def overlaps(self, other: "Run") -> bool:
        return min(self.stop, other.stop) - max(self.start, other.start) >= RUN


def find_runs(
    passage: Passage, evidence: Evidence, dossiers: Sequence[Dossiers], sizes: Floats
) -> list[Run]:
    """Return the runs that chance explains neither as false alarms nor as common phrases."""
    probe = Probe(passage.triples.hashes[2].take(passage.words))
    parts = [probe.found_in_each(each.fingerprints, each.fingerprint_offsets) for each in dossiers]
    width = parts[0].shape[1] + 1
    found = np.zeros((len(sizes), width), np.bool_)  # The spare column parts one row from the next.
    np.concatenate(parts, out=found[:, :-1])

    chances = math.log(width)
    fewest_hits = 1 + (width > 2) + (width > 30) + (width > 300)
    streaks = list(stretches(found, fewest_hits))
    if not streaks:
        return []
    surprise = evidence.pooled_surprise(sizes).cumsum()
    runs = []
    for streak in streaks:
        author, start = divmod(streak.start, width)
        stop = start + streak.stop - streak.start
        # A false alarm seldom has all its words among the author's, and nearly never all its pairs.
        places = passage.words[start:stop]
        joined = places[1:][np.diff(places) == 1] if stop - start == RUN else places[:0]
        needed = np.append(
            evidence.columns[WORDS].take(places), evidence.columns[PAIRS].take(joined)
        )
        if evidence.counts[author].take(needed).all():
            nats = surprise[passage.words[stop - 1]] - surprise[passage.words[start]] + _FIRST_WORD
            rarity = _IDIOM_ALLOWANCE * float(nats) - math.log(sizes[author])
            certainty = probe.distinct(start, stop - RUN + 1) * _NATS_PER_HIT
            runs.append(Run(author, start, stop, certainty - chances, rarity - chances))
    return [run for run in runs if run.strength > 0]


def drop_quotations(runs: Sequence[Run], quoted: Collection[int]) -> list[Run]:
    """Where a much-quoted author has the same words as another, the other was quoting."""
    originals = [run for run in runs if run.author in quoted and run.rarity > _QUOTABLE]
    return [
        run
        for run in runs
        if run.author in quoted
        or not any(each.start <= run.start + 1 and run.stop <= each.stop + 1 for each in originals)
    ]


def match_scores(runs: Sequence[Run], authors: int, words: int) -> Floats:
    """Total each author's runs, scaled by how much they cover: a novel may quote the Bible."""
    strengths, covered = [0.0] * authors, [0] * authors
    for run in runs:
        strengths[run.author] += run.strength
        covered[run.author] += run.words
    return np.array([s * min(c / words, 1) ** 2 for s, c in zip(strengths, covered, strict=True)])
