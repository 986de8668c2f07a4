"""Put tokens back together as a sentence."""

import re
from collections.abc import Sequence

from markov.text.tokens import UNSPACED, WIDE_MARKS, is_word

STOPS = frozenset(".!?。！？।॥؟۔։።")
PAIRS = {"“": "”", "(": ")", "[": "]", "「": "」", "『": "』", "（": "）", "《": "》"}
"""Each opening mark and its closing mark."""

_OPENER_OF = {closer: opener for opener, closer in PAIRS.items()}
_PAIRED = frozenset(PAIRS) | frozenset(_OPENER_OF)
_SPEECH_MARKS = "“「『"
_TIGHT = f"—/{UNSPACED}{WIDE_MARKS}"
_NEEDLESS_SPACE = re.compile(
    rf" (?:(?=[,.;:!?…%”)\]।॥؟،؛۔։።{_TIGHT}])|(?<=[“(\[¿¡$£€#{_TIGHT}] ))",
)


def join(tokens: Sequence[str]) -> str:
    """Write one sentence: spaced, with balanced marks and a capital letter."""
    spelt = balance(tokens)
    first = next((index for index, token in enumerate(spelt) if is_word(token)), None)
    if first is not None:
        spelt[first] = capitalise(spelt[first])
    return space(spelt)


def space(tokens: Sequence[str]) -> str:
    """Join tokens with spaces only where print has them."""
    return _NEEDLESS_SPACE.sub("", " ".join(tokens))


def capitalise(word: str) -> str:
    """Raise the first letter and leave the rest: 'tis becomes 'Tis, and LORD stays."""
    lead = int(word.startswith("'"))
    return word[:lead] + word[lead : lead + 1].title() + word[lead + 1 :]


def capitalise_after_stops(tokens: Sequence[str]) -> list[str]:
    """Give a capital to each token that follows the end of a sentence."""
    after = zip(["", *tokens], tokens, strict=False)
    return [capitalise(token) if last in STOPS else token for last, token in after]


def recase(word: str) -> str:
    """Return a word in the case that it does not usually have."""
    return capitalise(word) if word.islower() else word.lower()


def balance(tokens: Sequence[str]) -> list[str]:
    """Restore the quotation marks at a sentence's edges, and drop any other mark left unpaired."""
    kept = list(tokens)
    if _PAIRED.isdisjoint(kept):
        return kept
    waiting: list[int] = []
    seen_speech = False
    prefix = ""
    for index, token in enumerate(tokens):
        if token in PAIRS:
            waiting.append(index)
        elif opener := _OPENER_OF.get(token):
            if waiting and tokens[waiting[-1]] == opener:
                waiting.pop()
            elif opener in _SPEECH_MARKS and not seen_speech and not waiting:
                prefix = opener
            else:
                kept[index] = ""
        seen_speech = seen_speech or _OPENER_OF.get(token, token) in _SPEECH_MARKS
    if waiting and tokens[waiting[-1]] in _SPEECH_MARKS:
        kept.append(PAIRS[tokens[waiting.pop()]])
    for index in waiting:
        kept[index] = ""
    return [token for token in (prefix, *kept) if token]
