"""A pasted passage, made ready for scoring."""

import re
from dataclasses import dataclass

import numpy as np

from markov.arrays import Ints
from markov.attribution.features import Triples
from markov.attribution.letters import is_uncommon, letter_runs
from markov.errors import TooLittleTextError
from markov.lexicon import load_lexicon
from markov.text.tokens import BOUNDARY, UNSPACED, WIDE_MARKS, hash_tokens, is_word, tokenize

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


@dataclass(frozen=True)
class Passage:
    tokens: list[str]
    """As they were spelt, with a boundary after each sentence."""
    triples: Triples
    words: Ints
    """The positions of the tokens that are words."""
    letter_runs: Ints
    """Those of the first use of each uncommon word."""
    letter_tokens: Ints
    """The position of the token that each run is from."""

    @classmethod
    def read(cls, text: str) -> "Passage":
        """Tokenise `text`, ignoring line breaks and Discord's markup."""
        spelt = [BOUNDARY, *tokenize(_plain(text))]
        words = np.flatnonzero([is_word(token) for token in spelt[1:]])
        if not len(words):
            raise TooLittleTextError("There are no words in that. Paste a sentence or more.")
        hashes = hash_tokens(map(str.lower, spelt))
        positions = np.arange(len(spelt) - 1) + np.array([[-1], [0], [1]])
        positions[0] += hashes[:-1] == hashes[0]  # A sentence's context is boundaries alone.
        triples = Triples(hashes[positions], load_lexicon().look_up(spelt)[positions])
        uncommon = is_uncommon(triples.entries[2])
        uncommon = uncommon[np.unique(triples.hashes[2].take(uncommon), return_index=True)[1]]
        runs, owners = letter_runs([spelt[position + 1] for position in uncommon.tolist()])
        return cls(spelt[1:], triples, words, runs, uncommon[owners])


def _plain(text: str) -> str:
    text = _INLINE_MARKUP.sub(r"\g<label>", _LINE_MARKUP.sub("\n", f"\n{text}"))
    text = _WRAPPED_UNSPACED.sub("", _WRAPPED_HYPHEN.sub("-", _LINK.sub("", text)))
    return text.replace("\n", " ")
