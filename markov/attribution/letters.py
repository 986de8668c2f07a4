"""Runs of letters inside words, which say something even of a word that no author has used.

Whoever writes "blasphemous" is the likelier to write "blasphemy". The counts come from an author's
vocabulary alone.
"""

from collections.abc import Sequence

import numpy as np

from markov.arrays import Floats, Ints
from markov.lexicon import STAND_INS
from markov.model import Model

_BITS = 15
LETTER_RUNS = 1 << _BITS

_COMMON_WORDS = 300
_PRIOR_COUNT = 1.5
# Multiplying by this hashes the low five bytes of eight, and pushes the other three out.
_MULTIPLIER = np.uint64(0x9E3779B97F << 24)


def is_uncommon(entries: Ints) -> Ints:
    """Return the places of the lexicon entries that are too rare to speak for themselves."""
    return ((entries >= _COMMON_WORDS) | (entries < len(STAND_INS))).nonzero()[0]


def letter_runs(words: Sequence[str]) -> tuple[Ints, Ints]:
    """Hash every five bytes of each lower-case word, spaces around it included, and say whose."""
    text = f" {' '.join(words)}       ".encode()
    is_space = np.frombuffer(text, np.uint8)[:-3] == ord(" ")
    starts = (~(is_space[1:-3] | is_space[2:-2] | is_space[3:-1])).nonzero()[0]
    eights = np.ndarray(len(text) - 7, "<u8", text, strides=(1,))
    runs = (eights[starts] * _MULTIPLIER >> np.uint64(64 - _BITS)).view(np.int64)
    return runs, is_space.cumsum()[starts] - 1


def count_letter_runs(spellings: Sequence[str], counts: Ints) -> Floats:
    """Count the runs in a vocabulary. A word used four times as often counts twice as much."""
    runs, words = letter_runs([spelling.lower() for spelling in spellings])
    return np.bincount(runs, np.sqrt(counts)[words], LETTER_RUNS).astype(np.float32)


def letter_ratios(model: Model, rates: Floats) -> Floats:
    """Return the log of an author's count of each run over the count that `rates` would give."""
    counts = count_letter_runs(model.vocabulary.spellings(), model.token_counts())
    ratios: Floats = np.log((counts + _PRIOR_COUNT) / (rates * counts.sum() + _PRIOR_COUNT))
    return ratios
