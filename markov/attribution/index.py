"""Every author's count of every n-gram, in one hash table."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Hashes, Ints, expand_ranges, offsets_of

_AUTHOR_BITS = 10
MOST_AUTHORS = 2**_AUTHOR_BITS - 1
_POSTINGS_PER_BUCKET = 4


@dataclass(frozen=True)
class Index:
    """Postings, each one author's count of one key, grouped into buckets by the key's top bits."""

    buckets: NDArray[np.uint32]
    tags: NDArray[np.uint32]
    """More bits of each posting's key, and below them its author's number."""
    codes: NDArray[np.uint16]
    """Each posting's count, as a position in `values`: few counts are distinct."""
    values: NDArray[np.float32]

    @classmethod
    def build(cls, authors: Iterable[tuple[Hashes, Ints]]) -> "Index":
        """Merge each author's distinct keys and their counts."""
        labelled = [
            (keys >> _AUTHOR_BITS << _AUTHOR_BITS | np.uint64(author), counts)
            for author, (keys, counts) in enumerate(authors)
        ]
        keys, counts = map(np.concatenate, zip(*labelled, strict=True))
        del labelled
        order = keys.argsort()
        keys, counts = keys[order], counts[order]
        del order
        size = len(keys) // _POSTINGS_PER_BUCKET + 1
        buckets = offsets_of(np.bincount(_bucket(keys, size), minlength=size))
        occurs = np.bincount(counts) > 0
        occurs[0] = True
        codes = (occurs.cumsum() - 1).astype(np.uint16)[counts]
        values = np.flatnonzero(occurs).astype(np.float32)
        return cls(buckets.astype(np.uint32), keys.astype(np.uint32), codes, values)

    def look_up(self, keys: Hashes, authors: int) -> NDArray[np.float32]:
        """Return each author's count of each key, with shape (authors, keys)."""
        buckets = _bucket(keys, len(self.buckets) - 1)
        starts = self.buckets.take(buckets).astype(np.intp)
        sizes = self.buckets[1:].take(buckets) - starts
        postings = expand_ranges(starts, sizes)
        # Where the key matches, what is left of a tag is its author. The rest go to a spare row.
        rows = self.tags.take(postings)
        rows ^= (keys.astype(np.uint32) >> _AUTHOR_BITS << _AUTHOR_BITS).repeat(sizes)
        np.minimum(rows, authors, out=rows)
        cells = np.arange(len(keys)).repeat(sizes)
        cells += rows * np.uint32(len(keys))
        counts = np.zeros((authors + 1) * len(keys), np.float32)
        counts[cells] = self.values.take(self.codes.take(postings))
        return counts.reshape(authors + 1, -1)[:authors]


def _bucket(keys: Hashes, size: int) -> Ints:
    return (((keys >> 32) * size) >> 32).view(np.int64)
