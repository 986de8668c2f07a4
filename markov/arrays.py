"""Array types and the few index tricks that the engine uses more than once."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Hashes: TypeAlias = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def offsets_of(sizes: Ints) -> Ints:
    """Return where each of several runs starts, then where the last one ends."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def expand_ranges(starts: Ints, sizes: Ints) -> Ints:
    """Concatenate `range(start, start + size)` for every pair."""
    ends = sizes.cumsum()
    indices: Ints = (starts - ends + sizes).repeat(sizes)
    indices += np.arange(len(indices))
    return indices


def number_distinct(keys: Hashes) -> tuple[Hashes, Ints]:
    """Do what `np.unique` does with an inverse, without the checks that dwarf a short input."""
    order = keys.argsort()
    keys = keys.take(order)
    is_first = np.empty(len(keys), np.bool_)
    is_first[:1], is_first[1:] = True, keys[1:] != keys[:-1]
    numbers = np.empty_like(order)
    numbers[order] = is_first.cumsum() - 1
    return keys[is_first], numbers


def narrow(values: Ints) -> Ints:
    """Store non-negative `values` in the smallest type that holds them."""
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))


def combine(first: Hashes, second: Hashes) -> Hashes:
    """Hash pairs of hashes, in order. The high bits of the result are the best mixed."""
    return (first * _MULTIPLIER + second) * _MULTIPLIER
