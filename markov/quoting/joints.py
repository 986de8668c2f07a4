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
        return values.astype(np.uint64) << np.uint64(self.shift) & np.uint64(self.mask)

    def read(self, keys: Hashes) -> Ints:
        return (keys >> self.shift & (1 << self.bits) - 1).view(np.int64)


LAST = Field(51, 13)  # Hashes of the tokens before the gap.
SECOND_LAST = Field(39, 12)
NEXT_CLASS = Field(33, 6)
STATE = Field(20, grammar.STATE_BITS)
THIRD_LAST_CLASS = Field(14, 6)
# The rest describe the way from the gap to each edge of its sentence, and are indexed by side.
LEFT, RIGHT = 0, 1
REACH = Field(10, 4), Field(6, 4)  # In words, up to `FAR`.
FAR = 15
SNAGS = Field(3, 3), Field(0, 3)

_IMPOSSIBLE = 1_000
_MISMATCH_COSTS = {
    LAST.mask: _IMPOSSIBLE,
    SECOND_LAST.mask: 4.0,
    NEXT_CLASS.mask: 2.5,
    (grammar.IN_SPEECH | grammar.SPEECH_AHEAD | grammar.SPEECH_BEHIND) << STATE.shift: 4.0,
    grammar.CLAUSE_AHEAD << STATE.shift: 4.0,
    grammar.VERBS_OWED << STATE.shift: 2.5,
    grammar.IN_QUESTION << STATE.shift: 3.0,
    grammar.VERB_TO_SPARE << STATE.shift: 4.0,
    grammar.PAST_TENSE << STATE.shift: 1.5,
    grammar.PERSON << STATE.shift: 1.5,
    THIRD_LAST_CLASS.mask: 2.0,
}
_MASKS = np.array([*_MISMATCH_COSTS], np.uint64)[:, None]
_COSTS = np.array([*_MISMATCH_COSTS.values()], np.float32)

_LAGS = np.array([[0], [-1], [-2], [-3]])
_READ_AT_LAG = np.array(
    [[NEXT_CLASS.mask], [LAST.mask], [SECOND_LAST.mask], [THIRD_LAST_CLASS.mask]],
    np.uint64,
)
_NEIGHBOURS = np.arange(-24, 24)


def token_traits(hashes: Ints, classes: Ints) -> Hashes:
    """Return, for each token of a vocabulary, every field of a key that it could fill."""
    traits = LAST.pack(hashes) | SECOND_LAST.pack(hashes)
    return traits | NEXT_CLASS.pack(classes) | THIRD_LAST_CLASS.pack(classes)


def describe(gaps: Ints, tokens: Ints, traits: Hashes, states: grammar.States) -> Hashes:
    """Return the keys of `gaps`, without reach or snags."""
    keys: Hashes = np.bitwise_or.reduce(traits.take(tokens.take(gaps + _LAGS)) & _READ_AT_LAG)
    return keys | STATE.pack(states.take(gaps))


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
        """Keep about `count` joints that most resemble a neighbour and have least against them."""
        closeness = np.zeros(len(self.keys), np.float32)
        for field in (SECOND_LAST, NEXT_CLASS, Field(STATE.shift + 6, 7)):
            prefixes = self.keys >> field.shift
            same = prefixes[1:] == prefixes[:-1]
            closeness += np.append(same, False) | np.append(False, same)
        del prefixes
        for reach, snags in zip(REACH, SNAGS, strict=True):
            closeness += 1.2 * ((reach.read(self.keys) <= 10) & (snags.read(self.keys) < 4))
        closeness += np.random.default_rng(0).random(len(closeness), np.float32) * 0.5
        kept = closeness >= np.partition(closeness, -count)[-count]
        return Joints(self.keys[kept], self.gaps[kept])
