"""A pasted passage, made ready for scoring."""

import re
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from markov.arrays import Ints
from markov.attribution.features import Triples
from markov.attribution.letters import is_uncommon, letter_runs
from markov.errors import TooLittleTextError
from markov.lexicon import NAME_ENTRY, NAME_LIKE_ENTRIES, Lexicon, load_lexicon
from markov.text.tokens import BOUNDARY, UNSPACED, WIDE_MARKS, hash_token, is_word, tokenize

_LINE_MARKUP = re.compile(r"\n[ \t]*+(?:(?:>{1,3}|-#|#{1,3}|[-*+•])[ \t]++|>++)+")
_INLINE_MARKUP = re.compile(
    r"""
    ```(?:\w{1,12}\n)? | \|\| | ~~ | \\ | `(?:(?!\w)|(?=[^`]{1,2000}+`))
    | <(?:[@\#/]|a?:|t:|https?://)[^<>\s]{1,300}+>     # mentions, emoji, times and quiet links
    | \[(?P<label>[^\[\]]{1,500}+)\]\(<?https?://[^\s()]{1,500}+\)
    """,
    re.VERBOSE,
)
_LINK = re.compile(r"https?://\S+")
_WRAPPED_HYPHEN = re.compile(r"-(?<=\w-)\r?\n(?=\w)")
_WRAPPED_UNSPACED = re.compile(rf"\n(?=[{UNSPACED}{WIDE_MARKS}])")
_LAGS = np.array([[-1], [0], [1]])
_REMEMBERED_TOKENS = 10_000


@dataclass(frozen=True)
class Passage:
    tokens: list[str]
    """As they were spelt, with a boundary after each sentence."""
    triples: Triples
    words: Ints
    """The positions of the tokens that are words."""
    letter_runs: Ints
    """Those of each different uncommon word."""
    letter_tokens: Ints
    """The position of the token that each run is from."""

    @classmethod
    def read(cls, text: str) -> "Passage":
        """Tokenise `text`, ignoring line breaks and Discord's markup."""
        spelt = [BOUNDARY, *tokenize(_plain(text))]
        packed = b"".join(map(_describer(load_lexicon()), spelt))
        hashes, entries, are_words = np.frombuffer(packed, np.uint32).reshape(-1, 3).T
        if text.islower():  # With no capitals to go by, a strange word is most often a name.
            entries = np.where(np.isin(entries, NAME_LIKE_ENTRIES), NAME_ENTRY, entries)
        words = are_words[1:].nonzero()[0]
        if not len(words):
            raise TooLittleTextError("There are no words in that. Paste a sentence or more.")
        positions = np.arange(len(spelt) - 1) + _LAGS
        positions[0] += hashes[:-1] == hashes[0]  # A sentence's context is boundaries alone.
        triples = Triples(hashes.take(positions), entries.take(positions))
        del spelt[0]  # It was there only as the first token's context.
        uncommon = {spelt[place].lower(): place for place in is_uncommon(entries[1:]).tolist()}
        runs, owners = letter_runs([*uncommon])
        return cls(spelt, triples, words, runs, np.fromiter(uncommon.values(), np.intp)[owners])


@lru_cache(maxsize=1)
def _describer(lexicon: Lexicon) -> Callable[[str], bytes]:
    """Pack a token's hash, its entry and whether it is a word. Most tokens have been met before."""

    @lru_cache(maxsize=_REMEMBERED_TOKENS)
    def describe(token: str) -> bytes:
        return struct.pack("3I", hash_token(token.lower()), lexicon.entry(token), is_word(token))

    return describe


def _plain(text: str) -> str:
    text = _INLINE_MARKUP.sub(r"\g<label>", _LINE_MARKUP.sub("\n", f"\n{text}"))
    text = _WRAPPED_UNSPACED.sub("", _WRAPPED_HYPHEN.sub("-", _LINK.sub("", text)))
    return text.replace("\n", " ")
