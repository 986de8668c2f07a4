"""What a batch of attributions adds up to."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from markov.arrays import Flags, Floats, Ints
from markov.attribution.calibration import softmax

_CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Guesses:
    truths: Ints
    """The number of each passage's author."""
    scores: Floats
    """Log scores, with shape (passages, authors)."""

    @classmethod
    def of(cls, scored: Iterable[tuple[int, Floats]]) -> "Guesses":
        truths, scores = zip(*scored, strict=True)
        return cls(np.array(truths), np.array(scores))

    @property
    def right(self) -> Flags:
        right: Flags = self.scores.argmax(axis=1) == self.truths
        return right

    @property
    def confidences(self) -> Floats:
        """The probability given to each passage's best author."""
        confidences: Floats = softmax(self.scores).max(axis=1)
        return confidences

    @property
    def weights(self) -> Floats:
        """Each passage's share of a mean in which all authors count alike."""
        counts = np.bincount(self.truths)
        weights: Floats = 1 / (counts[self.truths] * np.count_nonzero(counts))
        return weights

    @property
    def accuracy(self) -> float:
        return float(self.weights @ self.right)

    @property
    def confidence(self) -> float:
        return float(self.weights @ self.confidences)

    @property
    def calibration_error(self) -> float:
        """The expected gap between confidence and accuracy, within tenths of confidence."""
        bins = (self.confidences * _CALIBRATION_BINS).astype(int).clip(max=_CALIBRATION_BINS - 1)
        return float(abs(np.bincount(bins, self.weights * (self.right - self.confidences))).sum())

    def confusions(self) -> Floats:
        """Return the share of each author's passages, by row, that went to each author."""
        counts = np.zeros((self.scores.shape[1],) * 2)
        np.add.at(counts, (self.truths, self.scores.argmax(axis=1)), 1)
        shares: Floats = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
        return shares
