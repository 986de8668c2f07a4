"""Finds the paragraphs in plain text, however its lines were broken.

Later steps see whole paragraphs only, which is why wrapping cannot change a model.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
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
_VERSE_NUMBER = re.compile(r"\d+:\d+\b")
_LONG_BLOCK = 3000  # Characters; few real paragraphs are longer.
_RARE_STOPS = 1000  # Characters to a full stop, in text that does without them.
_FULL_LINE = 0.8  # Of the usual width: a shorter line was not ended by wrapping.
_WIDEST_WRAP = 160
_SAMPLE = 2000  # Lines that are enough to judge a layout by.


def tidy_lines(text: str) -> list[str]:
    """The lines of `text`, with single spaces and none at either end."""
    lines = text.splitlines()
    has_odd_spaces = any(space in text for space in _ODD_SPACES)
    for at, line in enumerate(lines):
        lines[at] = " ".join(line.split()) if has_odd_spaces or "  " in line else line.strip()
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
    runs = (run for filled, run in groupby(_single_spaced(lines), bool) if filled)
    blocks = [block for run in runs for block in _split_markers("\n".join(run))]
    in_long_blocks = sum(len(block) for block in blocks if len(block) > _LONG_BLOCK)
    split = _split_dense if in_long_blocks > sum(map(len, blocks)) / 2 else _split_spaced
    return [_unwrap(part) for block in blocks for part in split(block)]


def _unwrap(block: str) -> str:
    if not block.isascii():
        block = _SEAMLESS_BREAK.sub("", block)
    text = block.replace("\n", " ")
    return _BROKEN_COMPOUND.sub("-", text) if "- " in text else text


def _single_spaced(lines: list[str]) -> Iterable[str]:
    """Close up text that has blank lines even in the middle of its sentences."""
    filled = [at for at, line in enumerate(lines[:_SAMPLE]) if line]
    gaps = [after - at - 1 for at, after in pairwise(filled) if not ends_sentence(lines[at])]
    if len(gaps) <= max(len(filled) * 0.6, 20) or not (gap := mode(gaps)):
        return lines
    return (line for at, line in enumerate(lines) if line or not any(lines[max(at - gap, 0) : at]))


def _split_markers(block: str) -> Iterable[str]:
    if "***" not in block and "END*" not in block and "End of " not in block:
        return [block]
    return filter(None, map(str.strip, _MARKER.split(f"\n{block}")))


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
