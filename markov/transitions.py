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

from markov.arrays import Ints, offsets_of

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

    @cached_property
    def entry_rows(self) -> Ints:
        """The row that each entry lies in."""
        return np.arange(len(self.rows) - 1, dtype=np.int32).repeat(np.diff(self.rows))

    def find(self, row: int, token: int) -> int | None:
        """Return the entry for `token` in `row`, if it ever followed that context."""
        start, end = self.rows[row : row + 2]
        entry = int(start + self.tokens[start:end].searchsorted(token))
        return entry if entry < end and self.tokens[entry] == token else None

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


def pad_sentences(ids: Ints, order: int) -> Ints:
    """Make the stream: `ids` has one boundary after each sentence, the stream `order` before."""
    ids = np.roll(ids, 1)
    return ids.repeat(np.where(ids == BOUNDARY_ID, order, 1))


def count_transitions(stream: Ints, order: int) -> tuple[list[Transitions], Ints]:
    """Count orders 0 to `order` in a padded stream whose ids leave no gaps.

    Also returns, for each position of the stream, the top-order entry that ends there.
    """
    matrices = [order_zero(np.bincount(stream))]
    size = len(matrices[0].tokens)
    entries: Ints = stream.astype(np.int32)
    for _ in range(order):
        keys = np.roll(entries, 1) * np.int64(size) + stream
        distinct, longer, counts = _number_keys(keys)
        rows, tokens = np.divmod(distinct, size)
        next_rows = np.empty(len(distinct), np.int32)
        next_rows[longer] = entries
        offsets = offsets_of(np.bincount(rows)).astype(np.int32)
        matrices.append(Transitions(offsets, tokens.astype(np.int32), counts, next_rows))
        entries = longer
    return matrices, entries


def order_zero(counts: Ints) -> Transitions:
    """Wrap the vocabulary's counts as a matrix with a single row."""
    size = len(counts)
    return Transitions(
        np.array([0, size]), np.arange(size, dtype=np.int32), counts, np.zeros(size, np.int32)
    )


def find_context(matrices: Sequence[Transitions], ids: Sequence[int]) -> int | None:
    """Return the row of `matrices[len(ids)]` for the context `ids`, if it ever occurred."""
    row: int | None = 0
    for matrix, token in zip(matrices, ids, strict=False):
        if row is None:
            break
        row = matrix.find(row, token)
    return row


def _number_keys(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """Do what `np.unique` does with an inverse and counts, in half the memory."""
    order = keys.argsort()
    keys = keys[order]
    is_first = np.ones(len(keys), np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = is_first.cumsum(dtype=np.int32) - 1
    counts = np.diff(np.flatnonzero(is_first), append=len(keys)).astype(np.int32)
    return keys[is_first], numbers, counts
