"""Pick out the phrases that did most for one author against another."""

from collections.abc import Iterator

from markov.arrays import Floats
from markov.attribution.passage import Passage
from markov.text.joining import space
from markov.text.tokens import is_word

_LONGEST = 5
_JOINING_MARKS = ",;:—，、"


def telling_phrases(passage: Passage, margins: Floats) -> Iterator[str]:
    """Yield phrases that do not overlap, best first, given each token's share of the lead."""
    tokens, lead = passage.tokens, [0, *margins.cumsum().tolist()]
    # A word is taken into a phrase only if it adds a fair part of what the best word does.
    toll = max(float(margins.max()), 0) * 0.15
    spans = []
    for start in passage.words.tolist():
        for stop in range(start + 1, min(start + _LONGEST, len(tokens)) + 1):
            if is_word(tokens[stop - 1]):
                spans.append((lead[stop] - lead[start] - toll * (stop - start - 1), start, stop))
            elif tokens[stop - 1] not in _JOINING_MARKS:
                break
    used: set[int] = set()
    seen: set[str] = set()
    for gain, start, stop in sorted(spans, reverse=True):
        if gain <= 0:
            return
        phrase = space(tokens[start:stop])
        if used.isdisjoint(range(start, stop)) and phrase.lower() not in seen:
            used.update(range(start, stop))
            seen.add(phrase.lower())
            yield phrase
