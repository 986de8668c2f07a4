"""The n-grams that count as evidence, named the same way for an author and for a passage."""

from dataclasses import dataclass

import numpy as np

from markov.arrays import Hashes, Ints
from markov.errors import MarkovError
from markov.lexicon import load_lexicon
from markov.model import Model
from markov.transitions import BOUNDARY_ID, spell_out

KINDS = ("words", "pairs", "triples")
WORDS, PAIRS = 0, 1

# Row k hashes the last k + 1 tokens of a triple, by multiply-shift hashing with odd multipliers.
_MULTIPLIERS = np.array(
    [
        [0, 0, 0x9E3779B97F4A7C15],
        [0, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93],
        [0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53, 0x2545F4914F6CDD1D],
    ],
    np.uint64,
)


@dataclass(frozen=True)
class Triples:
    """Tokens, each with the two before it. Both arrays have shape (3, n), oldest token first."""

    hashes: Ints
    entries: Ints
    """Each token's entry in the lexicon."""

    def keys(self, kinds: slice = slice(None)) -> Hashes:
        """Hash each triple once for each kind. The result has shape (kinds, n)."""
        keys: Hashes = np.matmul(_MULTIPLIERS[kinds], self.hashes)
        return keys


def count_triples(model: Model) -> tuple[Triples, Ints]:
    """Return an author's distinct triples, and counts that total the tokens they wrote."""
    if model.order < 2:
        raise MarkovError("Attribution needs a model of order 2 or more.")
    ids = spell_out(model.matrices[:3])
    is_real = (ids[1] != BOUNDARY_ID) | (ids[2] != BOUNDARY_ID)
    ids = ids[:, is_real]
    entries = load_lexicon().look_up(model.vocabulary.spellings()).astype(np.int32)
    return Triples(model.vocabulary.hashes[ids], entries[ids]), model.matrices[2].counts[is_real]
