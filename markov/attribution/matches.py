"""Find the parts of a passage that stand word for word in an author's books."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from markov.arrays import Floats, Ints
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
_RUNS_PER_STEP, _LONGEST_STEP = 30, 5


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
    found = [
        (author, stretch)
        for author, stretch in _stretches(probe, dossiers)
        if _has_parts(passage.words[stretch], evidence, author)
    ]
    if not found:
        return []
    surprise = evidence.pooled_surprise(sizes).cumsum().take(passage.words)
    chances, runs = math.log(len(probe) + 1), []
    for author, stretch in found:
        start, stop = stretch.start, stretch.stop
        nats = float(surprise[stop - 1] - surprise[start]) + _FIRST_WORD
        rarity = _IDIOM_ALLOWANCE * nats - math.log(sizes[author])
        certainty = probe.distinct(start, stop - RUN + 1) * _NATS_PER_HIT
        runs.append(Run(author, start, stop, certainty - chances, rarity - chances))
    return [run for run in runs if run.strength > 0]


def _stretches(probe: Probe, dossiers: Sequence[Dossiers]) -> Iterator[tuple[int, slice]]:
    """Only long runs matter in a long passage, so a sample of its runs says whom to search."""
    step = min(1 + len(probe) // _RUNS_PER_STEP, _LONGEST_STEP)
    fewest_hits = 1 + (len(probe) > 1) + (len(probe) > 30) + (len(probe) > 300)
    first = 0
    for each in dossiers:
        offsets = each.fingerprint_offsets
        sample = probe.sample_each(each.fingerprints, offsets, step)
        suspects = sample if len(probe) == 1 else sample[:, 1:] & sample[:, :-1]
        for author in np.nonzero(suspects.any(axis=1))[0].tolist():
            found = probe.found_in(each.fingerprints[offsets[author] : offsets[author + 1]])
            yield from ((first + author, stretch) for stretch in stretches(found, fewest_hits))
        first += len(each.sizes)


def _has_parts(places: Ints, evidence: Evidence, author: int) -> bool:
    """A false alarm seldom has all its words among the author's, and hardly ever all its pairs."""
    needed = evidence.columns[WORDS].take(places)
    if len(places) == RUN:
        needed = np.append(needed, evidence.columns[PAIRS].take(places[1:][np.diff(places) == 1]))
    return bool(evidence.counts[author].take(needed).all())


def drop_quotations(runs: Sequence[Run], quoted: Collection[int]) -> list[Run]:
    """Where a much-quoted author has the same words as another, the other was quoting."""
    originals = [run for run in runs if run.author in quoted and run.rarity > _QUOTABLE]
    if not originals:
        return [*runs]
    reach = np.zeros(max(run.stop for run in runs), np.intp)  # The furthest stop from each start.
    np.maximum.at(reach, [run.start for run in originals], [run.stop for run in originals])
    reach = np.maximum.accumulate(reach)
    return [run for run in runs if run.author in quoted or reach[run.start + 1] + 1 < run.stop]


def match_scores(runs: Sequence[Run], authors: int, words: int) -> Floats:
    """Total each author's runs, scaled by how much they cover: a novel may quote the Bible."""
    strengths, covered = np.zeros(authors), np.zeros(authors)
    for run in runs:
        strengths[run.author] += run.strength
        covered[run.author] += run.words
    return strengths * np.minimum(covered / words, 1) ** 3 if runs else strengths
