"""Split text into words and punctuation marks."""

import re
from collections.abc import Iterable, Iterator
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from markov.text.sentences import split_sentences

BOUNDARY = "\n"
"""The token between sentences: start-of-sequence in a context, end-of-sequence after one."""

# Scripts written without spaces (Thai to Khmer, kana, Han) have a token for each character.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u9fff\U00020000-\U0003ffff"
WIDE_MARKS = "\u3001-\u3004\u3008-\u303f\uff01-\uff0f\uff1a-\uff20"
_MARKS = rf"!-/:-@\[-`{{-~¡-©«-´¶-¸»¿\u2010-\u205e।॥؟،؛۔։።{WIDE_MARKS}"
# A letter is defined by what it is not, because \w leaves out vowel signs and emoji.
_LETTER = rf"[^ \n{_MARKS}{UNSPACED}]"
_TOKEN = re.compile(
    rf"""
    '?{_LETTER}++ (?: (?:[-'.] | (?<=\d)[,:](?=\d)) {_LETTER}++ )*    # well-to-do, 'tis, 1,000
    (?: ' | \.(?=[ ,;:]) )?   # goin', and Mr., whose full stop did not end a line
    | [^ ]
    """,
    re.VERBOSE,
)
_BLOCK = 1 << 18


def tokenize(text: str) -> list[str]:
    """Return the tokens of `text` as they are spelt, with a `BOUNDARY` after each sentence."""
    lines = split_sentences(text)
    return _TOKEN.findall(lines + BOUNDARY) if lines else []


def tokenize_book(text: str) -> Iterator[list[str]]:
    """Tokenise a few paragraphs at a time, since a list of strings takes ten times the text."""
    start = 0
    while start < len(text):
        end = _block_end(text, start)
        yield tokenize(text[start:end])
        start = end


def _block_end(text: str, start: int) -> int:
    for separator in ("\n", ". ", "。", " "):
        found = text.find(separator, start + _BLOCK, start + 2 * _BLOCK)
        if found >= 0:
            return found + 1
    return start + 2 * _BLOCK


def is_word(token: str) -> bool:
    """Tell words and numbers from punctuation and emoji."""
    return token.isalnum() or any(map(str.isalnum, token))


def count_words(text: str) -> int:
    """Count words as training does: in scripts without spaces, each character is one."""
    return sum(sum(map(is_word, tokens)) for tokens in tokenize_book(text))


def hash_token(token: str) -> int:
    """Give a lower-case token the number by which every model knows it."""
    return crc32(token.encode())


def hash_tokens(tokens: Iterable[str]) -> NDArray[np.uint32]:
    return np.fromiter(map(hash_token, tokens), np.uint32)
