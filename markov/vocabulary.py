"""An author's tokens, numbered from the commonest."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Flags, Ints
from markov.text.tokens import BOUNDARY, hash_tokens, is_word, tokenize, tokenize_book
from markov.text.typography import OPEN
from markov.transitions import BOUNDARY_ID

_BEFORE_SPEECH = frozenset((OPEN, ",", ":", "?", "!", "—"))  # And he said, Behold.
_NEVER_LOWERED = ("i", "god", "lord")
_FEWEST_LOWERED = 3


@dataclass(frozen=True)
class Vocabulary:
    """Each token's usual spelling, held in arrays: as Python strings they take ten times as much.

    A token is its spelling in lower case. Id 0 is the boundary between sentences.
    """

    utf8: NDArray[np.uint8]
    """The spellings, each followed by a space."""
    offsets: Ints
    hashes: NDArray[np.uint32]
    is_word: Flags

    @classmethod
    def of(cls, spellings: Sequence[str]) -> "Vocabulary":
        utf8 = np.frombuffer(" ".join([*spellings, ""]).encode(), np.uint8)
        offsets = np.append(0, np.flatnonzero(utf8 == ord(" ")) + 1).astype(np.uint32)
        hashes = hash_tokens(map(str.lower, spellings))
        return cls(utf8, offsets, hashes, _test(spellings, is_word))

    @classmethod
    def from_utf8(cls, utf8: NDArray[np.uint8]) -> "Vocabulary":
        return cls.of(utf8.tobytes().decode().split(" ")[:-1])

    def __len__(self) -> int:
        return len(self.hashes)

    def spellings(self) -> list[str]:
        """Return every spelling, in the order of the ids."""
        return self.utf8.tobytes().decode().split(" ")[:-1]

    def spell(self, ids: Iterable[int]) -> list[str]:
        utf8, offsets = self.utf8.data, self.offsets.data
        return [str(utf8[offsets[id_] : offsets[id_ + 1] - 1], "utf-8") for id_ in ids]

    def find(self, spelling: str) -> int | None:
        """Return a token's id, whatever its capitals, or None if the author never used it."""
        return next(iter(self.find_all(spelling)), None)

    def find_all(self, spelling: str) -> list[int]:
        """Return the id of each spelling of a token, the usual one first."""
        token = spelling.lower()
        ids: list[int] = (self.hashes == hash_tokens([token])[0]).nonzero()[0].tolist()
        return [id_ for id_ in ids if self.spell([id_])[0].lower() == token]

    def respell(self, typed: str) -> str | None:
        """Return a typed token as the author spells it: "mr" may be "Mr." or "Mr"."""
        for token in (typed, f"{typed}.", typed.removesuffix(".")):
            if (id_ := self.find(token)) is not None:
                return self.spell([id_])[0]
        return None

    def has_words(self, phrase: str) -> bool:
        """Say whether the author uses every word of `phrase`."""
        return all(self.respell(token) for token in tokenize(phrase) if is_word(token))


@dataclass(frozen=True)
class Encoding:
    """Some works as one run of token ids, with a boundary after each sentence."""

    vocabulary: Vocabulary
    ids: Ints
    recased: Flags
    """Where a word is not in its usual case: "the Old Ones", or "new" in a book about New York."""


def encode(works: Iterable[str]) -> Encoding:
    """Tokenise `works` and number their tokens. Capitals do not split a word's count."""
    numbering: dict[str, int] = defaultdict(count().__next__)
    boundary = numbering[BOUNDARY]
    blocks = [
        np.fromiter(map(numbering.__getitem__, tokens), np.int32, len(tokens))
        for work in works
        for tokens in tokenize_book(work)
    ]
    spelt = np.concatenate([np.empty(0, np.int32), *blocks])
    spellings = list(numbering)

    # A capital that opens a sentence or a speech says nothing about the word.
    opens_sentence = np.roll(spelt == boundary, 1)
    opens_speech = np.roll(_test(spellings, _BEFORE_SPEECH.__contains__)[spelt], 1)
    counts = np.bincount(spelt, minlength=len(spellings))
    telling = np.bincount(spelt[~(opens_sentence | opens_speech)], minlength=len(spellings))
    usual, id_of = _merge_spellings(spellings, counts, telling)

    is_usually_lower = _test(usual, str.islower)[id_of]
    is_titled = _test(spellings, lambda word: word[0].isupper() and not word.isupper())
    titled = is_titled[spelt] & ~opens_sentence
    raised = (
        titled & is_usually_lower[spelt] & (np.roll(titled, 1) | np.roll(titled, -1) | opens_speech)
    )
    lowered = _test(spellings, lambda word: word.islower() and word not in _NEVER_LOWERED)
    lowered &= ~is_usually_lower & (counts >= _FEWEST_LOWERED)
    return Encoding(Vocabulary.of(usual), id_of[spelt], raised | lowered[spelt])


def _test(spellings: Sequence[str], holds: Callable[[str], bool]) -> Flags:
    return np.fromiter(map(holds, spellings), np.bool_, len(spellings))


def _merge_spellings(spellings: list[str], counts: Ints, telling: Ints) -> tuple[list[str], Ints]:
    """Return each token's usual spelling, commonest token first, and each spelling's token id."""
    totals = {BOUNDARY: 0}
    votes: dict[str, tuple[int, bool, str]] = {}
    for spelling, total, vote in zip(spellings, counts.tolist(), telling.tolist(), strict=True):
        token = spelling.lower()
        if total:
            totals[token] = totals.get(token, 0) + total
            ballot = (vote, spelling == token, spelling if vote or spelling[:2] == "I'" else token)
            votes[token] = max(votes.get(token, ballot), ballot)
    tokens = sorted(totals, key=lambda token: (token != BOUNDARY, -totals[token], token))
    ids = {token: id_ for id_, token in enumerate(tokens)}
    id_of = np.array([ids.get(spelling.lower(), BOUNDARY_ID) for spelling in spellings], np.int32)
    return [votes[token][2] if token in votes else token for token in tokens], id_of
