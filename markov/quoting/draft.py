"""A sentence in the making: pieces of a tour, end to end."""

from dataclasses import dataclass
from random import Random

import numpy as np

from markov.arrays import Floats, Ints
from markov.quoting.source import Source

SHARED_WORDS = 2
"""A jump is made inside a phrase that both passages have, which lengthens the copied run."""

HOPELESS = 500
"""The cost of a choice that must not be made."""

# Each draw reads a random stretch of this, which is far cheaper than seeding numpy for each quote.
# It is longer than any array of costs.
_GUMBEL_NOISE = -np.log(-np.log(np.frombuffer(Random(0).randbytes(8_000), "<u2") / 65_537 + 1e-5))


class DeadEndError(Exception):
    """This draft cannot go on. Another, with other random choices, may."""


@dataclass
class Piece:
    source: Source
    start: int
    stop: int
    words: int = 0
    shared: int = SHARED_WORDS
    """The words outside the piece that its source has too, or that are kept in reserve."""

    def ids(self) -> Ints:
        return self.source.tokens[self.start : self.stop]


@dataclass
class Draft:
    pieces: list[Piece]
    cost: float = 0

    @property
    def words(self) -> int:
        return sum(piece.words for piece in self.pieces)


def draw(costs: Floats, temperature: float, random: Random) -> int:
    """Pick a flat index with a chance proportional to exp(-cost / temperature)."""
    start = random.randrange(len(_GUMBEL_NOISE) - costs.size)
    noisy = costs.ravel() - temperature * _GUMBEL_NOISE[start : start + costs.size]
    if not costs.size or costs.flat[chosen := int(noisy.argmin())] >= HOPELESS / 2:
        raise DeadEndError
    return chosen
