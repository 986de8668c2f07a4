"""Tell whether a run of words is in an author's books, without keeping the books.

A blocked Bloom filter (Putze, Sanders and Singler, 2007) holds every run of five words, read
without case or punctuation and across sentence ends. It errs one way only: a run that it does not
hold is certainly not in the books.
"""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Flags, Hashes, Ints, combine

RUN = 5
FALSE_ALARM_RATE = 0.033
_BITS_PER_RUN = 8
_BATCH = 1 << 15
_SHIFTS = np.array([[8], [14], [20], [26]], np.uint64)


class Probe:
    """The five-word runs of some text, ready to be looked up in any number of filters."""

    def __init__(self, word_hashes: NDArray[np.uint32]) -> None:
        words = word_hashes.astype(np.uint64)
        pairs = combine(words[:-1], words[1:])
        runs = combine(combine(pairs[:-3], pairs[2:-1]), words[4:])
        self._places = runs >> 32
        self._bits: Hashes = np.bitwise_or.reduce(1 << ((runs >> _SHIFTS) & 63))

    def __len__(self) -> int:
        return len(self._places)

    def found_in(self, fingerprints: Hashes) -> Flags:
        """Say of each run whether the filter may hold it."""
        blocks = fingerprints.take(self._blocks(len(fingerprints)))
        found: Flags = blocks & self._bits == self._bits
        return found

    def sample_each(self, fingerprints: Hashes, offsets: Ints, step: int) -> Flags:
        """Do that for every `step`-th run, with a row for each of some filters laid end to end."""
        sizes, bits = (offsets[1:] - offsets[:-1]).view(np.uint64), self._bits[::step]
        blocks = fingerprints.take(self._blocks(sizes[:, None], step) + offsets[:-1, None])
        found: Flags = blocks & bits == bits
        return found

    def distinct(self, start: int, stop: int) -> int:
        """Count the different runs in a range: a repeated false alarm is still only one."""
        return len(set(self._places[start:stop].tolist()))

    def add_to(self, fingerprints: Hashes) -> None:
        np.bitwise_or.at(fingerprints, self._blocks(len(fingerprints)), self._bits)

    def _blocks(self, size: int | Hashes, step: int = 1) -> Ints:
        return ((self._places[::step] * size) >> 32).view(np.int64)


def probes(word_hashes: NDArray[np.uint32]) -> Iterator[Probe]:
    """Yield every run of a long text, in batches that stay in the processor's cache."""
    for start in range(0, len(word_hashes), _BATCH):
        yield Probe(word_hashes[start : start + _BATCH + RUN - 1])


def take_fingerprints(word_hashes: NDArray[np.uint32]) -> Hashes:
    """Build the filter for an author's words, in the order they were written."""
    fingerprints = np.zeros(len(word_hashes) * _BITS_PER_RUN // 64 + 1, np.uint64)
    for probe in probes(word_hashes):
        probe.add_to(fingerprints)
    return fingerprints


def stretches(found: Flags, fewest_runs: int = 1) -> Iterator[slice]:
    """Yield each stretch of words whose runs were all found."""
    for streak in re.finditer(b"\1" * fewest_runs + b"+", found.tobytes()):
        yield slice(streak.start(), streak.end() + RUN - 1)
