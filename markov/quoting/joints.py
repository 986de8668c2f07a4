"""The places where a walk may leave one passage for another, sorted so that like is beside like.

A gap is the place just before a token. Its key packs what surrounds it into 64 bits, the most
important first, so that the gaps nearest to a key are those that could best stand in for it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Floats, Hashes, Ints
from markov.quoting import grammar


@dataclass(frozen=True)
class Field:
    shift: int
    bits: int

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1 << self.shift

    def pack(self, values: Ints) -> Hashes:
        return values.astype(np.uint64) << self.shift & self.mask

    def read(self, keys: Hashes) -> Ints:
        return (keys >> self.shift & (1 << self.bits) - 1).view(np.int64)


LAST = Field(50, 14)  # Hashes of the tokens before the gap.
SECOND_LAST = Field(38, 12)
NEXT_CLASS = Field(32, 6)
STATE = Field(24, 8)
THIRD_LAST_CLASS = Field(18, 6)
THIRD_LAST = Field(16, 2)
# The rest describe the way from the gap to each edge of its sentence, and are indexed by side.
LEFT, RIGHT = 0, 1
REACH = Field(12, 4), Field(8, 4)  # In words, up to 15.
ROUGHNESS = Field(4, 4), Field(0, 4)

_IMPOSSIBLE = 1_000
_MISMATCH_COSTS = {
    LAST.mask: _IMPOSSIBLE,
    SECOND_LAST.mask: 4.0,
    NEXT_CLASS.mask: 2.0,
    grammar.IN_SPEECH << STATE.shift: 3.0,
    grammar.VERBS_OWED << STATE.shift: 3.0,
    grammar.IN_QUESTION << STATE.shift: 2.0,
    grammar.PERSON << STATE.shift: 1.2,
    grammar.PAST_TENSE << STATE.shift: 1.2,
    THIRD_LAST_CLASS.mask: 1.0,
    THIRD_LAST_CLASS.mask | THIRD_LAST.mask: 0.8,
}
_MASKS = np.array([*_MISMATCH_COSTS], np.uint64)[:, None]
_COSTS = np.array([*_MISMATCH_COSTS.values()], np.float32)

_LAGS = np.array([[0], [-1], [-2], [-3]])
_READ_AT_LAG = np.array(
    [[NEXT_CLASS.mask], [LAST.mask], [SECOND_LAST.mask], [THIRD_LAST_CLASS.mask | THIRD_LAST.mask]],
    np.uint64,
)
_NEIGHBOURS = np.arange(-24, 24)


def token_traits(hashes: Ints, classes: Ints) -> Hashes:
    """Return, for each token of a vocabulary, every field of a key that it could fill."""
    traits = LAST.pack(hashes) | SECOND_LAST.pack(hashes) | THIRD_LAST.pack(hashes)
    return traits | NEXT_CLASS.pack(classes) | THIRD_LAST_CLASS.pack(classes)


def describe(gaps: Ints, tokens: Ints, traits: Hashes, states: NDArray[np.uint8]) -> Hashes:
    """Return the keys of `gaps`, without reach or roughness."""
    keys: Hashes = np.bitwise_or.reduce(traits.take(tokens.take(gaps + _LAGS)) & _READ_AT_LAG)
    return keys | states.take(gaps).astype(np.uint64) << STATE.shift


def mismatch(differences: Hashes) -> Floats:
    """Return the cost of jumps between gaps, given their keys combined by exclusive or."""
    costs: Floats = _COSTS @ (differences.ravel() & _MASKS).astype(np.bool_)
    return costs.reshape(differences.shape)


@dataclass(frozen=True)
class Joints:
    keys: Hashes
    gaps: NDArray[np.uint32]

    @classmethod
    def of(cls, keys: Hashes, gaps: Ints) -> "Joints":
        order = keys.argsort(kind="stable")
        return cls(keys[order], gaps[order].astype(np.uint32))

    def near(self, keys: Hashes) -> "Joints":
        """Return the joints most like each of `keys`, a row for each."""
        places = self.keys.searchsorted(keys)[:, None] + _NEIGHBOURS
        return Joints(self.keys.take(places, mode="clip"), self.gaps.take(places, mode="clip"))

    def best(self, count: int) -> "Joints":
        """Keep the `count` joints that most resemble a neighbour and have least against them."""
        closeness = np.zeros(len(self.keys), np.float32)
        for field in (SECOND_LAST, NEXT_CLASS, Field(STATE.shift + 4, 4)):
            prefixes = self.keys >> field.shift
            same = prefixes[1:] == prefixes[:-1]
            closeness += np.append(same, False) | np.append(False, same)
        for reach, roughness in zip(REACH, ROUGHNESS, strict=True):
            closeness += 0.8 * ((reach.read(self.keys) <= 10) & (roughness.read(self.keys) < 12))
        closeness += np.random.default_rng(0).random(len(closeness), np.float32) * 0.5
        kept = np.sort(np.argpartition(-closeness, count - 1)[:count])
        return Joints(self.keys[kept], self.gaps[kept])
