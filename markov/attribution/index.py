"""Every author's count of every n-gram, in one hash table."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Hashes, Ints, expand_ranges, offsets_of

_AUTHOR_BITS = 10
_AUTHOR_MASK = 2**_AUTHOR_BITS - 1
MOST_AUTHORS = _AUTHOR_MASK - 1
_POSTINGS_PER_BUCKET = 3.5
_FEWEST_SHARERS = 12


@dataclass(frozen=True)
class Index:
    """Postings, each one author's count of one key, grouped into buckets by the key's top bits.

    A key that many authors share has a row of `shared` instead, and one posting that points to it,
    in the name of an author after the last.
    """

    buckets: NDArray[np.uint32]
    postings: Hashes
    """Each is a tag (more bits of its key, then its author's number) beside a float32 count."""
    shared: NDArray[np.float32]
    """Counts, with a column for each author. The first row is zeros."""

    @classmethod
    def build(cls, authors: Iterable[tuple[Hashes, Ints]]) -> "Index":
        """Merge each author's distinct keys and their counts."""
        labelled = [
            (_unlabelled(keys) | np.uint64(author), counts.astype(np.float32))
            for author, (keys, counts) in enumerate(authors)
        ]
        width = len(labelled)
        keys, counts = map(np.concatenate, zip(*labelled, strict=True))
        del labelled
        counts = counts[keys.argsort()]
        keys.sort()
        keys, counts, shared = _share(keys, counts, width)
        size = int(len(keys) / _POSTINGS_PER_BUCKET) + 1
        buckets = offsets_of(np.bincount(_bucket(keys, size), minlength=size))
        postings = np.stack([keys.astype(np.uint32), counts.view(np.uint32)], axis=1)
        return cls(buckets.astype(np.uint32), postings.view(np.uint64).ravel(), shared)

    def look_up(self, keys: Hashes) -> NDArray[np.float32]:
        """Return each author's count of each key, with shape (authors, keys)."""
        authors = self.shared.shape[1]
        buckets = _bucket(keys, len(self.buckets) - 1)
        starts = self.buckets.take(buckets).astype(np.intp)
        sizes = self.buckets[1:].take(buckets) - starts
        postings = self.postings.take(expand_ranges(starts, sizes))
        # Where the key matches, what is left of a tag is its author. The rest go to a spare row.
        rows = postings.view(np.uint32)[::2] ^ _unlabelled(keys).astype(np.uint32).repeat(sizes)
        np.minimum(rows, authors + 1, out=rows)
        cells = np.arange(len(keys)).repeat(sizes)
        cells += rows * np.uint32(len(keys))
        counts = np.zeros((authors + 2, len(keys)), np.float32)
        counts.ravel()[cells] = postings.view(np.float32)[1::2]
        counts[:authors] += self.shared.take(counts[authors].astype(np.intp), axis=0).T
        return counts[:authors]


def _share(
    keys: Hashes, counts: NDArray[np.float32], width: int
) -> tuple[Hashes, NDArray[np.float32], NDArray[np.float32]]:
    """Move the counts of much-shared keys into a table. `keys` are labelled and sorted."""
    firsts = np.flatnonzero(np.append(True, keys[1:] ^ keys[:-1] > _AUTHOR_MASK))
    sharers = np.diff(firsts, append=len(keys))
    firsts, sharers = (each[sharers >= _FEWEST_SHARERS] for each in (firsts, sharers))
    moved, rows = expand_ranges(firsts, sharers), np.arange(1, len(firsts) + 1)
    shared = np.zeros((len(firsts) + 1, width), np.float32)
    shared[rows.repeat(sharers), keys[moved] & _AUTHOR_MASK] = counts[moved]
    keys[firsts], counts[firsts] = _unlabelled(keys[firsts]) | np.uint64(width), rows
    spare = expand_ranges(firsts + 1, sharers - 1)
    return np.delete(keys, spare), np.delete(counts, spare), shared


def _unlabelled(keys: Hashes) -> Hashes:
    return keys & ~np.uint64(_AUTHOR_MASK)


def _bucket(keys: Hashes, size: int) -> Ints:
    return (((keys >> 32) * size) >> 32).view(np.int64)
