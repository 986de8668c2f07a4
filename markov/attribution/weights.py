"""The fitted numbers that turn counts into a verdict. None of them belongs to any one author."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from markov.arrays import Floats
from markov.attribution.habits import Topics
from markov.lexicon import FITTED


@dataclass(frozen=True)
class Weights:
    topics: Topics
    habits: Floats
    """One for each of the terms of `Topics.terms`."""
    bands: Floats
    """For each kind of n-gram and band of frequency, one for each of the `SIZE_TERMS`."""
    classes: Floats
    """Added for a word of each class: a noun says more of the subject, an adverb of the style."""
    calibration: Floats
    """The parameters of `calibration.discount`."""

    def save(self, path: Path) -> None:
        arrays = vars(self.topics) | {f.name: getattr(self, f.name) for f in fields(self)[1:]}
        arrays["directions"] = arrays["directions"].astype(np.float16)
        np.savez_compressed(path, **arrays)


@cache
def load_weights() -> Weights:
    with np.load(FITTED / "weights.npz") as arrays:
        topics = Topics(*(arrays[field.name] for field in fields(Topics)))
        return Weights(topics, *(arrays[field.name] for field in fields(Weights)[1:]))
