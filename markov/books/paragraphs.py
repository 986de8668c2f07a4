"""Finds the paragraphs in plain text, however its lines were broken.

Later steps see whole paragraphs only, which is why wrapping cannot change a model.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median, mode

from markov.books.shapes import ends_sentence, is_division, is_prose

_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe6f\uff00-\uffef"  # Chinese and Japanese
_SEAMLESS_BREAK = re.compile(rf"\n(?:(?<=[{_UNSPACED}]\n)|(?=[{_UNSPACED}]))")
_BROKEN_COMPOUND = re.compile(r"- (?<=[^\W\d]- )(?!(?:and|or|und|oder) )(?=[^\W\d])")
# Project Gutenberg's markers stand alone even when no blank line sets them off.
_MARKER = re.compile(
    r"\n(?=[*E])(\*{3} ?(?:START|END) OF TH[^*]{0,300}\*{3}|\*END\*THE SMALL PRINT.*"
    r"|End of (?:th\w+ )?Project Gutenberg.*)",
    re.I,
)
_ODD_SPACES = "\t\x1f\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_BULLET = re.compile(r"\n(?=[-*+] )")
_LINE_AND_GAP = re.compile(r"(.++)(\n*)")
_VERSE_NUMBER = re.compile(r"\d+:\d+\b")
_LONG_BLOCK = 3000  # Characters; few real paragraphs are longer.
_RARE_STOPS = 1000  # Characters to a full stop, in text that does without them.
_FULL_LINE = 0.8  # Of the usual width: a shorter line was not ended by wrapping.
_WIDEST_WRAP = 160
_SAMPLE = 2000  # Lines that are enough to judge a layout by.


def tidy_lines(text: str) -> list[str]:
    """The lines of `text`, with single spaces and none at either end."""
    for space in _ODD_SPACES:
        text = text.replace(space, " ")
    while "  " in text:
        text = text.replace("  ", " ")
    lines = text.splitlines()
    for at, line in enumerate(lines):
        lines[at] = line.strip()
    return lines


def lines_are_sentences(lines: list[str]) -> bool:
    """Whether line ends do the work of full stops, as in a list of sayings or in free verse."""
    filled = list(filter(None, lines))
    sample = filled[:: len(filled) // _SAMPLE + 1]
    text = "".join(sample)
    if sum(map(text.count, ".!?。！？।؟")) * _RARE_STOPS <= len(text):
        return True
    # Wrapping also leaves lines without a stop, but those are all of one width.
    widths = [len(line) for line in sample if line[-1].isalnum()]
    if len(widths) < max(len(sample) / 2, 20):
        return False
    usual = median(widths)
    return sum(_FULL_LINE < width / usual < 1 / _FULL_LINE for width in widths) < len(widths) / 2


def find_paragraphs(lines: list[str]) -> list[str]:
    """Join tidy lines into paragraphs."""
    text = _MARKER.sub(r"\n\n\1\n\n", _single_spaced(lines))
    blocks = [block.strip() for block in text.split("\n\n")]
    dense = sum(len(block) for block in blocks if len(block) > _LONG_BLOCK) > len(text) / 2
    split = _split_dense if dense else _split_spaced
    return [_unwrap(part) for block in blocks if block for part in split(block)]


def _unwrap(block: str) -> str:
    if not block.isascii():
        block = _SEAMLESS_BREAK.sub("", block)
    return _BROKEN_COMPOUND.sub("-", block.replace("\n", " "))


def _single_spaced(lines: list[str]) -> str:
    """Join lines, closing up text that has blank lines even in the middle of its sentences."""
    text = "\n".join(["", *lines])
    opening = _LINE_AND_GAP.findall(text, 0, _SAMPLE * 100)
    unfinished = [gap for line, gap in opening if not ends_sentence(line)]
    is_broken_up = len(unfinished) > max(len(opening) * 0.6, 20)
    return text.replace(mode(unfinished) or "\n", "\n") if is_broken_up else text


def _split_spaced(block: str) -> list[str]:
    """Where blank lines part paragraphs, a block is one, unless it is a list or has a heading."""
    if block.startswith(("- ", "* ", "+ ")):
        return _BULLET.split(block)
    first, _, rest = block.partition("\n")
    is_headed = rest and len(first) < 40 and is_division(first) and is_prose(_unwrap(rest))
    return [first, rest] if is_headed else [block]


def _split_dense(block: str) -> Iterator[str]:
    """Find paragraphs that no blank lines mark."""
    lines = block.split("\n")
    width = sorted(map(len, lines))[len(lines) * 3 // 4]
    if width > _WIDEST_WRAP or sum(map(ends_sentence, lines)) > max(len(lines) / 2, 2):
        yield from lines
        return
    full = width * _FULL_LINE
    start = 0
    for at, (line, following) in enumerate(pairwise(lines), start=1):
        ended = len(line) < full and (ends_sentence(line) or line.isupper() or at == start + 1)
        if ended or _VERSE_NUMBER.match(following) or is_division(following):
            yield "\n".join(lines[start:at])
            start = at
    yield "\n".join(lines[start:])
