"""Lay a model's transitions end to end, as one long walk of its chain.

Shannon (1948) sampled a Markov chain by opening a book at random, reading on until he met the
current context, and taking what came next. A tour is that book, made from the counts alone: a
random walk that takes every transition exactly as often as it was counted.
"""

import numpy as np

from markov.arrays import Flags, Ints, offsets_of
from markov.transitions import BOUNDARY_ID, Transitions, run_numbers

_MENDING_ROUNDS = 8


def take_tour(matrix: Transitions) -> Ints:
    """Return the entries of a top-order `matrix`, sentence by sentence, boundaries included."""
    random = np.random.default_rng(0)
    # There is one step for each time that an entry was counted, so steps are sorted by row.
    entries = run_numbers(offsets_of(matrix.counts))
    # A row is entered as often as it is left: pair its arrivals with its departures at random.
    shuffled = random.integers(1 << 24, size=len(entries))
    shuffled += matrix.next_rows[entries] * np.int64(1 << 24)
    shuffled = shuffled.argsort(kind="stable")  # Or ties would fall differently on each processor.
    following = np.empty(len(entries), np.int32)
    following[shuffled] = np.arange(len(entries), dtype=np.int32)
    del shuffled

    destinations = matrix.next_rows[entries]
    ends = (matrix.tokens == BOUNDARY_ID)[entries]
    openings = random.permutation(int(matrix.counts[: matrix.rows[1]].sum()))
    steps = _follow(openings, following, ends)
    for _ in range(_MENDING_ROUNDS):
        if not _splice_loops(following, steps, ends, destinations):
            break
        steps = _follow(openings, following, ends)
    return entries[steps]


def _follow(openings: Ints, following: Ints, ends: Flags) -> Ints:
    """Walk all sentences at once, and return their steps one sentence after another."""
    layers = []
    sentences = np.arange(len(openings), dtype=np.int32)
    steps: Ints = openings.astype(np.int32)
    while len(steps) > 1:
        layers.append((sentences, steps))
        going = ~ends[steps]
        sentences, steps = sentences[going], following[steps[going]]
    if len(steps):  # The longest sentence may be a whole book, and is quicker alone.
        rest = [int(steps[0])]
        while not ends[rest[-1]]:
            rest.append(int(following[rest[-1]]))
        layers.append((sentences.repeat(len(rest)), np.array(rest, np.int32)))
    sentences, steps = map(np.concatenate, zip(*layers, strict=True))
    del layers
    return steps[sentences.argsort(kind="stable")]


def _splice_loops(following: Ints, taken: Ints, ends: Flags, destinations: Ints) -> bool:
    """Join loops that no sentence runs through to one that shares a row, as Hierholzer did."""
    missed = ~ends
    missed[taken] = False
    stranded = np.flatnonzero(missed)
    arrival = np.full(len(following), -1, np.int32)
    arrival[destinations[taken]] = taken
    rows, first = np.unique(destinations[stranded], return_index=True)
    ours, theirs = stranded[first], arrival[rows]
    ours, theirs = ours[theirs >= 0], theirs[theirs >= 0]
    following[ours], following[theirs] = following[theirs], following[ours]
    return len(ours) > 0
