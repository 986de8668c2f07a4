"""Find a real sentence and a generated one that only their wording tells apart."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.errors import UserError
from markov import Brief, Length, Writer, count_words

_LENGTH = Length(10, 28)
_EXCERPT_CHARACTERS = 100_000
_MOST_FAKES = 150

_MARK = re.compile(r"[^\w\s]")
_NAME = re.compile(r"(?<=[\w,;:] )[A-Z]\w+")


class Pair(NamedTuple):
    real: str
    fake: str


class _Look(NamedTuple):
    """What can be seen of a sentence without reading it."""

    sentence: str
    words: int
    marks: Counter[str]

    def distance(self, other: "_Look") -> float:
        unmatched = (self.marks - other.marks).total() + (other.marks - self.marks).total()
        characters = abs(len(self.sentence) - len(other.sentence))
        return unmatched + abs(self.words - other.words) / 2 + characters / 10


def matched_pair(
    writer: Writer, book: str, accept: Callable[[str], bool], rng: random.Random
) -> Pair:
    """Both sentences pass `accept`. Fakes are written until one has a look-alike in the book."""
    reals = [_look(real) for real in _some_sentences(writer, book, rng) if accept(real)]
    if not reals:
        raise UserError("That book has no sentence of the right length. Try another author.")
    rng.shuffle(reals)

    def candidates() -> Iterator[tuple[float, Pair]]:
        for _ in range(_MOST_FAKES):
            seed = rng.getrandbits(64)
            fake = _look(writer.write(Brief(length=_LENGTH), seed=seed, accept=accept))
            as_long = [real for real in reals if real.words == fake.words]
            real = min(as_long or reals, key=fake.distance)
            # Regulars learn which book is in play, so a name from another would give it away.
            strangers = sum(name not in book for name in _NAME.findall(fake.sentence))
            distance = fake.distance(real) + strangers
            yield distance, Pair(real.sentence, fake.sentence)
            # Fakes favour short words, so any slack at all would leave the real one the longer.
            if not distance:
                return

    return min(candidates())[1]


def _some_sentences(writer: Writer, book: str, rng: random.Random) -> list[str]:
    """The quotable sentences of one excerpt, so that a long book takes no longer."""
    if len(book) <= _EXCERPT_CHARACTERS:
        return writer.real_sentences(book, _LENGTH)
    start = rng.randrange(len(book) - _EXCERPT_CHARACTERS)
    # The first and the last may have been cut.
    return writer.real_sentences(book[start : start + _EXCERPT_CHARACTERS], _LENGTH)[1:-1]


def _look(sentence: str) -> _Look:
    marks = Counter(_MARK.findall(sentence))
    marks["capitals"] = sum(map(str.isupper, sentence))
    marks["digits"] = sum(map(str.isdigit, sentence))
    marks["starts with a mark"] = not sentence[0].isalnum()
    marks[f"ends in {sentence[-1]}"] = 1
    return _Look(sentence, count_words(sentence), marks)
