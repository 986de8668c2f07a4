"""Pick out the phrases that did most for one author against another."""

from collections.abc import Iterator

import numpy as np

from markov.arrays import Floats
from markov.attribution.passage import Passage
from markov.text.joining import space
from markov.text.tokens import is_word

_EXTRA_WORDS = np.arange(4)
_PLAIN_ENDING_DISCOUNTS = np.array([0.2, 0.8, 0.7, 0.6])
_JOINING_MARKS = ",;:—，、"
_WORD_TOLL = 0.1
"""A word is taken into a phrase only if it adds this share of what the best word does."""
_MOST_TRIED = 300


def telling_phrases(passage: Passage, margins: Floats) -> Iterator[str]:
    """Yield phrases that do not overlap, best first, given each token's share of the lead."""
    lead = np.append(0, margins.cumsum())
    starts = passage.words
    stops = starts.take(np.arange(len(starts))[:, None] + _EXTRA_WORDS, mode="clip") + 1
    gains = lead[stops] - lead[starts, None] - _WORD_TOLL * abs(margins.max()) * _EXTRA_WORDS
    # "The" by itself explains nothing to a reader, and a phrase should not trail off in "and".
    is_plain = np.bincount(passage.letter_tokens, minlength=len(margins)) == 0
    gains *= np.where(is_plain[stops - 1], _PLAIN_ENDING_DISCOUNTS, 1)

    used: set[int] = set()
    seen: set[str] = set()
    for best in (-gains.ravel()).argsort(kind="stable")[:_MOST_TRIED].tolist():
        span = range(starts[best // len(_EXTRA_WORDS)], stops.flat[best])
        if gains.flat[best] <= 0:
            return
        if not used.isdisjoint(span):
            continue
        tokens = passage.tokens[span.start : span.stop]
        phrase = space(tokens)
        if phrase.lower() not in seen and all(is_word(t) or t in _JOINING_MARKS for t in tokens):
            used.update(span)
            seen.add(phrase.lower())
            yield phrase
