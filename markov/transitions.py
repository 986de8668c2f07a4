"""Sparse transition matrices of every order up to a chosen one.

The counts are taken over one endless stream, in which each sentence follows `order` boundary
tokens. Every sentence therefore starts from the same context, the first row of each matrix, and
no count says which sentence came after which.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from markov.arrays import Flags, Ints, offsets_of

BOUNDARY_ID = 0


@dataclass(frozen=True)
class Transitions:
    """The counts of one order, in compressed sparse row form.

    An entry of order n is an (n + 1)-gram. Row r holds the entries `rows[r]:rows[r + 1]`, sorted
    by token, and its context is entry r of order n - 1. Order 0 has one row: the whole vocabulary.
    """

    rows: Ints
    tokens: Ints
    counts: Ints
    next_rows: Ints
    """Each entry without its first token, as an entry of order n - 1: the row it leads to."""

    @property
    def entry_rows(self) -> Ints:
        """The row that each entry lies in."""
        return run_numbers(self.rows)

    def walk(self, row: int, random: Random, steps: int) -> Iterator[int]:
        """Yield `steps` entries, each drawn by its count from the row that the last one led to."""
        rows, next_rows, before = self.rows.data, self.next_rows.data, self._counts_before.data
        for _ in range(steps):
            start, end = rows[row], rows[row + 1]
            drawn = random.randrange(before[start], before[end])
            entry = bisect_right(before, drawn, start, end) - 1
            yield entry
            row = next_rows[entry]

    @cached_property
    def _counts_before(self) -> Ints:
        return offsets_of(self.counts)


def run_numbers(offsets: Ints) -> Ints:
    """Return the run that each item lies in, if none is empty. It is leaner than `repeat`."""
    numbers = np.zeros(offsets[-1], np.int32)
    numbers[offsets[1:-1]] = 1
    return np.cumsum(numbers, dtype=np.int32, out=numbers)


def pad_sentences(ids: Ints, order: int) -> Ints:
    """Make the stream: `ids` has one boundary after each sentence, the stream `order` before."""
    ids = np.roll(ids, 1)
    return ids.repeat(np.where(ids == BOUNDARY_ID, order, 1))


def count_transitions(stream: Ints, order: int) -> tuple[list[Transitions], Ints]:
    """Count orders 0 to `order` in a padded stream whose ids leave no gaps.

    Also returns, for each position of the stream, the top-order entry that ends there.
    """
    matrices = [order_zero(np.bincount(stream))]
    entries: Ints = stream.astype(np.int32, copy=False)
    for _ in range(order):
        matrix, entries = _count_longer(stream, entries, matrices[-1])
        matrices.append(matrix)
    return matrices, entries


def order_zero(counts: Ints) -> Transitions:
    """Wrap the vocabulary's counts as a matrix with a single row."""
    size = len(counts)
    return Transitions(
        np.array([0, size]), np.arange(size, dtype=np.int32), counts, np.zeros(size, np.int32)
    )


def spell_out(matrices: Sequence[Transitions]) -> Ints:
    """Return the tokens of each top-order entry, oldest first, with shape (order + 1, entries)."""
    entries: Ints = np.arange(len(matrices[-1].tokens), dtype=np.int32)
    tokens = np.empty((len(matrices), len(entries)), np.int32)
    for order in reversed(range(len(matrices))):
        tokens[order] = matrices[order].tokens[entries]
        entries = matrices[order].entry_rows[entries]
    return tokens


def _count_longer(stream: Ints, entries: Ints, lower: Transitions) -> tuple[Transitions, Ints]:
    """Count the next order up. This is training's peak of memory, so scratch is freed early."""
    keys = np.roll(entries, 1) * np.int64(stream.max() + 1)
    keys += stream
    order = keys.argsort()
    del keys
    order = order.astype(np.int32)
    opens_row = _changes(np.roll(entries, 1)[order])
    opens_entry = opens_row | _changes(stream[order])
    longer = np.empty(len(stream), np.int32)
    longer[order] = run_numbers(_bounds(opens_entry))
    next_rows = entries[order[opens_entry]]
    del order
    rows, counts = _bounds(opens_row[opens_entry]), np.diff(_bounds(opens_entry))
    return Transitions(rows, lower.tokens[next_rows], counts, next_rows), longer


def _changes(values: Ints) -> Flags:
    return np.append(True, values[1:] != values[:-1])


def _bounds(opens_run: Flags) -> Ints:
    bounds: Ints = np.arange(len(opens_run) + 1, dtype=np.int32)[np.append(opens_run, True)]
    return bounds
