"""Find a real sentence and a generated one that only their wording tells apart.

Nothing here depends on how the writer behaves. The two always have the same `_Shape`, and a coin
decides which has a few more letters, so no rule about their looks can beat guessing.
Where the books allow, their clauses are joined by the same little words too.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from bot.errors import UserError
from markov import Brief, Length, NoQuoteError, Writer, count_words

ENOUGH_CHARACTERS = 150_000
"""No more of a book than this is searched, so that a long one takes no longer."""

_LENGTH = Length(10, 28)
_MOST_FAKES = 600
_CLOSE_ENOUGH = 3
_LINK = re.compile(r"[,;:—] ?(\w{1,3}\b)?")  # The "and" or "but" that joins two clauses.
_NAME = re.compile(r"(?<=[\w,;:] )[A-Z]\w+")


class RealBook(NamedTuple):
    title: str
    text: str


class Pair(NamedTuple):
    """`book` is the title of the one in which `real` stands."""

    real: str
    fake: str
    book: str


class _Shape(NamedTuple):
    """What can be seen of a sentence without reading it."""

    words: int
    capitals: int
    marks: str
    """Every character but letters and spaces, in order, and a gap for each run of those."""

    @classmethod
    def of(cls, sentence: str) -> "_Shape":
        marks = re.sub(r"(?:[^\W\d_]|\s)+", " ", sentence)
        return cls(count_words(sentence), sum(map(str.isupper, sentence)), marks)


def matched_pair(
    writer: Writer, books: Sequence[RealBook], accept: Callable[[str], bool], chance: Random
) -> Pair:
    """Write fakes until one has a look-alike in `books`. Both sentences pass `accept`."""
    direction = chance.choice((1, -1))

    def gap(pair: Pair) -> int:
        return direction * (len(pair.real) - len(pair.fake))

    def flaws(pair: Pair) -> tuple[bool, int]:
        return _LINK.findall(pair.real) != _LINK.findall(pair.fake), gap(pair)

    found = []
    for look_alikes in _look_alikes(writer, books, accept, chance):
        fair = [pair for pair in look_alikes if gap(pair) >= 0]
        # Ties come last: taken now, they would thin out one side of the coin more than the other.
        if close := [pair for pair in fair if (False, 0) < flaws(pair) <= (False, _CLOSE_ENOUGH)]:
            return chance.choice(close)
        found += fair
    if not found:
        raise UserError(
            "I found no real sentence that would make a fair round. Try again, or pick an author "
            "with more text."
        )
    return min(found, key=flaws)


def _look_alikes(
    writer: Writer, books: Sequence[RealBook], accept: Callable[[str], bool], chance: Random
) -> Iterator[list[Pair]]:
    """For one fake after another, the pairs that it makes with real sentences of its shape."""
    reals = defaultdict(list)
    for book in books:
        for real in filter(accept, _some_sentences(writer, book.text, chance)):
            reals[_Shape.of(real)].append((real, book.title))
    with suppress(NoQuoteError):
        for _ in range(_MOST_FAKES if reals else 0):
            fake = writer.write(Brief(length=_LENGTH), seed=chance.getrandbits(64), accept=accept)
            if (alike := reals.get(_Shape.of(fake))) and _names_fit(fake, books):
                yield [Pair(real, fake, title) for real, title in alike]


def _names_fit(fake: str, books: Sequence[RealBook]) -> bool:
    """Regulars learn which book is in play, so a name from another would give the fake away."""
    return all(any(name in book.text for book in books) for name in _NAME.findall(fake))


def _some_sentences(writer: Writer, text: str, chance: Random) -> list[str]:
    if len(text) <= ENOUGH_CHARACTERS:
        return writer.real_sentences(text, _LENGTH)
    start = chance.randrange(len(text) - ENOUGH_CHARACTERS)
    # The first and the last may have been cut.
    return writer.real_sentences(text[start : start + ENOUGH_CHARACTERS], _LENGTH)[1:-1]
