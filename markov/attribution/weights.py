"""The fitted numbers that turn counts into a verdict. None of them belongs to any one author."""

import math
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from markov.arrays import Floats
from markov.attribution.habits import Topics
from markov.lexicon import CLASSES, FITTED, STAND_INS

BANDS = 21
"""Three kinds of n-gram, each in seven bands of frequency."""
WORD_CLASSES = CLASSES + len(STAND_INS)
SIZE_TERMS = 4
LETTER_TERMS = 2
RATIO_TERMS = BANDS * SIZE_TERMS + WORD_CLASSES + LETTER_TERMS


class RatioWeights(NamedTuple):
    """What each log ratio counts for, in a passage of some length."""

    bands: Floats
    """For each band, one for each of the `SIZE_TERMS`."""
    classes: Floats
    """Added for a word of each class: a noun says more of the subject, an adverb of the style."""
    letters: Floats
    """One for each of the first two size terms."""


def relative_length(words: int) -> float:
    """A sentence must be judged by its rare words, while a page has enough common ones."""
    return math.log(min(max(words, 20), 400) / 100)


@dataclass(frozen=True)
class Weights:
    topics: Topics
    habits: Floats
    """One for each of the terms of `Topics.terms`."""
    ratios: Floats
    """The `RatioWeights`, flat: a row for 100 words, and one to add for each `relative_length`."""
    calibration: Floats
    """The parameters of `calibration.discount`."""

    def for_length(self, words: int) -> RatioWeights:
        flat = self.ratios[0] + self.ratios[1] * relative_length(words)
        edge = BANDS * SIZE_TERMS
        bands = flat[:edge].reshape(BANDS, SIZE_TERMS)
        return RatioWeights(bands, flat[edge:-LETTER_TERMS], flat[-LETTER_TERMS:])

    def save(self, path: Path) -> None:
        arrays = vars(self.topics) | {f.name: getattr(self, f.name) for f in fields(self)[1:]}
        arrays["directions"] = arrays["directions"].astype(np.float16)
        np.savez_compressed(path, **arrays)


@cache
def load_weights() -> Weights:
    with np.load(FITTED / "weights.npz") as arrays:
        topics = Topics(*(arrays[field.name] for field in fields(Topics)))
        return Weights(topics, *(arrays[field.name] for field in fields(Weights)[1:]))
