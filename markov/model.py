"""One author's Markov model: train it, save it, sample it and score text with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from markov import modelfile
from markov.arrays import Flags, Floats, Hashes, Ints
from markov.bundle import Arrays
from markov.errors import MarkovError, NoQuoteError, TooLittleTextError
from markov.fingerprints import take_fingerprints
from markov.smoothing import transition_probabilities
from markov.text.joining import join
from markov.text.tokens import BOUNDARY, tokenize
from markov.transitions import BOUNDARY_ID, Transitions, count_transitions, pad_sentences
from markov.vocabulary import Vocabulary, encode

MINIMUM_WORDS = 1_000
DEFAULT_ORDER = 4
HIGHEST_ORDER = 6

_LONGEST_SAMPLE = 500
_SAMPLE_ATTEMPTS = 100


@dataclass(frozen=True)
class Model:
    """Counts and hashes taken from an author's books. The books themselves are not kept."""

    vocabulary: Vocabulary
    matrices: Sequence[Transitions]
    """The transition counts, indexed by order."""
    recased: Flags
    """For each top-order entry, whether its last word is mostly not in its usual case."""
    fingerprints: Hashes

    @property
    def order(self) -> int:
        return len(self.matrices) - 1

    @property
    def word_count(self) -> int:
        return int(self.matrices[0].counts[self.vocabulary.is_word].sum())

    def token_counts(self) -> Ints:
        """Return each token's count, with one boundary to a sentence."""
        counts = self.matrices[0].counts.copy()
        counts[BOUNDARY_ID] //= self.order
        return counts

    def pair_counts(self) -> tuple[Ints, Ints, Ints]:
        """Return the order-1 matrix as first tokens, second tokens and counts, without padding."""
        pairs = self.matrices[1]
        padding = int(self.order > 1)  # A boundary after a boundary is the very first entry.
        return pairs.entry_rows[padding:], pairs.tokens[padding:], pairs.counts[padding:]

    def sample(self, seed: int | None = None) -> str:
        """Walk the top-order matrix from start- to end-of-sequence.

        This is the raw chain, unfiltered and free to repeat its source; `Writer` makes quotes.
        """
        random, matrix = Random(seed), self.matrices[-1]
        for _ in range(_SAMPLE_ATTEMPTS):
            ids: list[int] = []
            for entry in matrix.walk(row=0, random=random, steps=_LONGEST_SAMPLE):
                if matrix.tokens[entry] == BOUNDARY_ID:
                    return join(self.vocabulary.spell(ids))
                ids.append(int(matrix.tokens[entry]))
        raise NoQuoteError("This author's sentences never end. Train on text with punctuation.")

    def probability(self, token: str, after: str = BOUNDARY) -> float:
        """Return the smoothed chance that `token` follows `after`. It is never zero."""
        return float(self._probabilities([after, token])[0])

    def log_probability(self, text: str) -> float:
        """Return the natural log of the probability of `text` under the smoothed order-1 chain."""
        return float(np.log(self._probabilities([BOUNDARY, *tokenize(text)])).sum())

    def _probabilities(self, tokens: Sequence[str]) -> Floats:
        known = {token: self.vocabulary.find(token) for token in set(tokens)}
        ids = np.array([-1 if known[token] is None else known[token] for token in tokens])
        counts = self.token_counts()
        each = np.where(ids >= 0, counts[ids], 0.0)

        firsts, seconds, pair_counts = self.pair_counts()
        keys, wanted = (firsts.astype(np.int64) << 32) | seconds, (ids[:-1] << 32) | ids[1:]
        at = keys.searchsorted(wanted).clip(max=len(keys) - 1)
        pairs = np.where(keys[at] == wanted, pair_counts[at], 0.0)
        return transition_probabilities(pairs, each[:-1], each[1:], float(counts.sum()))

    def save(self, path: Path | str) -> None:
        """Write the model atomically. The same model always gives the same bytes."""
        arrays: Arrays = {
            "spellings": self.vocabulary.utf8,
            "recased": np.packbits(self.recased),
            "fingerprints": self.fingerprints,
            **modelfile.store_matrices(self.matrices),
        }
        modelfile.write(Path(path), arrays)

    @classmethod
    def load(cls, path: Path | str) -> "Model":
        """Read a saved model. Raises `ModelFileError`, with a remedy, if it is not whole."""
        with modelfile.reading(Path(path)) as arrays:
            vocabulary = Vocabulary.from_utf8(arrays["spellings"])
            matrices = modelfile.restore_matrices(arrays, len(vocabulary))
            recased = np.unpackbits(arrays["recased"], count=len(matrices[-1].tokens))
            fingerprints = arrays["fingerprints"].view(np.uint64)
            return cls(vocabulary, matrices, recased.view(np.bool_), fingerprints)


def load_vocabulary(path: Path) -> Vocabulary:
    """Read only a saved model's vocabulary, which is several times quicker than the whole."""
    with modelfile.reading(path) as arrays:
        return Vocabulary.from_utf8(arrays["spellings"])


def check_order(order: int) -> None:
    if not 1 <= order <= HIGHEST_ORDER:
        raise MarkovError(f"The order must be from 1 to {HIGHEST_ORDER}, not {order}.")


def train(
    works: Iterable[str], order: int = DEFAULT_ORDER, *, minimum_words: int = MINIMUM_WORDS
) -> Model:
    """Count an author's works. Each is clean text with a paragraph on each line."""
    check_order(order)
    encoding = encode([works] if isinstance(works, str) else works)
    vocabulary, ids = encoding.vocabulary, encoding.ids
    words = ids[vocabulary.is_word[ids]]
    if len(words) < max(minimum_words, 1):
        raise TooLittleTextError(
            f"That is only {len(words):,} words, and an author needs at least "
            f"{max(minimum_words, 1):,}. Add more text."
        )
    fingerprints = take_fingerprints(vocabulary.hashes[words])
    stream = pad_sentences(ids, order)
    is_unusual = np.zeros(len(stream), np.bool_)
    is_unusual[stream != BOUNDARY_ID] = encoding.recased[ids != BOUNDARY_ID]
    del encoding, ids, words
    matrices, entries = count_transitions(stream, order)
    unusual, times = np.unique(entries[is_unusual], return_counts=True)
    recased = np.zeros(len(matrices[-1].counts), np.bool_)
    recased[unusual] = times * 2 > matrices[-1].counts[unusual]
    return Model(vocabulary, matrices, recased, fingerprints)
