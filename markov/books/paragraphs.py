"""Finds the paragraphs in plain text, however its lines were broken.

Later steps see whole paragraphs only, which is why wrapping cannot change a model.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from markov.books.shapes import ends_sentence

_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe6f\uff00-\uffef"  # Chinese and Japanese
_BLANK_LINES = re.compile(r"\n\s*\n")
_SEAMLESS_BREAK = re.compile(
    rf"\n(?:(?<=[^\W\d]-\n)(?=[^\W\d])|(?<=[{_UNSPACED}]\n)|(?=[{_UNSPACED}]))"
)
# Lines that stand alone even when no blank line sets them off.
_MARKER = re.compile(
    r"\n(?=[*E])(\*{3} ?(?:START|END) OF TH[^*]{0,300}\*{3}|\*END\*THE SMALL PRINT.*"
    r"|End of (?:th\w+ )?Project Gutenberg.*)",
    re.I,
)
_OPENS_PARAGRAPH = re.compile(r"\d+:\d+\b|(?:CHAPTER|Chapter) [\dIVXLC]+\b")
_LONG_BLOCK = 3000  # Characters; few real paragraphs are longer.
_RARE_STOPS = 1000  # Characters to a full stop, in text that does without them.
_FULL_LINE = 0.8  # Of the usual width: a shorter line was not ended by wrapping.


def find_paragraphs(text: str) -> list[str]:
    """The paragraphs of `text`, each on one line with single spaces."""
    text = "\n".join([" ".join(line.split()) for line in text.splitlines()])
    if not is_punctuated(text):
        return [line for line in text.split("\n") if line]
    blocks = _BLANK_LINES.split(_MARKER.sub(r"\n\n\1\n\n", f"\n{text}").strip())
    in_long_blocks = sum(len(block) for block in blocks if len(block) > _LONG_BLOCK)
    if in_long_blocks > len(text) / 2:
        blocks = [part for block in blocks for part in _split_block(block)]
    return [_SEAMLESS_BREAK.sub("", block).replace("\n", " ") for block in blocks if block]


def is_punctuated(text: str) -> bool:
    """Whether sentences end with stops. If they do not, only line ends can mark them."""
    return sum(map(text.count, ".!?。！？।؟")) * _RARE_STOPS > len(text)


def _split_block(block: str) -> Iterator[str]:
    """Find paragraphs that no blank lines mark."""
    lines = block.split("\n")
    if sum(map(ends_sentence, lines)) > len(lines) / 2 and len(lines) > 3:
        yield from lines
        return
    full = sorted(map(len, lines))[len(lines) * 3 // 4] * _FULL_LINE
    start = 0
    for at, (line, following) in enumerate(pairwise(lines), start=1):
        ended = len(line) < full and (ends_sentence(line) or line.isupper() or at == start + 1)
        if ended or _OPENS_PARAGRAPH.match(following):
            yield "\n".join(lines[start:at])
            start = at
    yield "\n".join(lines[start:])
