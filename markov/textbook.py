"""The Markov chain as it is taught: a small vocabulary, no sentences and no smoothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random

import numpy as np

from markov.arrays import Floats, Ints
from markov.errors import TooLittleTextError
from markov.model import Model, check_order
from markov.text.joining import capitalise_after_stops, join
from markov.text.tokens import is_word
from markov.transitions import count_transitions, spell_out
from markov.vocabulary import encode

MARKS = frozenset(",.;!:?，。；！：？")
USUAL_VOCABULARY = 1_000
USUAL_LENGTH = 50

_END_OF_WORK = "\u2402"
_GAP = 0
"""Stands for a token that was not kept, or the end of a work. No transition crosses it."""

Context = tuple[str, ...]


def is_token(spelling: str) -> bool:
    return spelling in MARKS or is_word(spelling)


@dataclass(frozen=True)
class Chain:
    spellings: Mapping[str, str]
    """Each lower-case token, commonest first, with its usual capitals."""
    rows: Mapping[Context, Mapping[str, float]]
    """The chance of each token after each context. A context that nothing follows has no row."""

    @classmethod
    def count(cls, works: Iterable[str], size: int = USUAL_VOCABULARY, order: int = 1) -> "Chain":
        """Count the transitions among about `size` of the commonest tokens of `works`."""
        check_order(order)
        encoding = encode(f"{work}\n{_END_OF_WORK}" for work in works)
        spellings = encoding.vocabulary.spellings()
        is_read = np.array([is_token(each) or each == _END_OF_WORK for each in spellings])
        stream = encoding.ids[is_read[encoding.ids]]
        counts = np.bincount(stream, minlength=len(spellings)) * [*map(is_token, spellings)]
        kept = np.flatnonzero(counts >= _threshold(counts, size))
        matrices, _ = count_transitions(_renumber(stream, kept, len(spellings)), order)
        return cls._of([spellings[id_] for id_ in kept], spell_out(matrices), matrices[-1].counts)

    @classmethod
    def within(cls, model: Model, size: int, accept: Callable[[str], bool]) -> "Chain":
        """Cut the order-1 chain of a trained model down to its `size` commonest words."""
        spellings = model.vocabulary.spellings()
        words = (id_ for id_, word in enumerate(spellings) if is_word(word) and accept(word))
        kept = np.fromiter(islice(words, size), np.intp)
        ngrams = _renumber(spell_out(model.matrices[:2]), kept, len(spellings))
        return cls._of([spellings[id_] for id_ in kept], ngrams, model.matrices[1].counts)

    @classmethod
    def _of(cls, spellings: Sequence[str], ngrams: Ints, counts: Ints) -> "Chain":
        tokens = ["", *map(str.lower, spellings)]
        is_whole = (ngrams != _GAP).all(axis=0)
        rows: dict[Context, dict[str, float]] = defaultdict(dict)
        for ids, count in zip(ngrams.T[is_whole].tolist(), counts[is_whole].tolist(), strict=True):
            *context, token = map(tokens.__getitem__, ids)
            rows[(*context,)][token] = count
        if not rows:
            raise TooLittleTextError(
                "No transition is left to count. Use more text or vocabulary, or a lower order."
            )
        for row in rows.values():
            total = sum(row.values())
            row.update((token, count / total) for token, count in [*row.items()])
        return cls(dict(zip(tokens[1:], spellings, strict=True)), dict(rows))

    def matrix(self) -> Floats:
        """Return the `rows` in full, with a column for each of the `spellings`."""
        columns = {token: column for column, token in enumerate(self.spellings)}
        matrix = np.zeros((len(self.rows), len(columns)))
        for dense, row in zip(matrix, self.rows.values(), strict=True):
            dense[[columns[token] for token in row]] = [*row.values()]
        return matrix

    def walk(self, random: Random) -> Iterator[str]:
        """Yield tokens for ever, from a random context, and from another at each dead end."""
        while True:
            context = random.choice(self._contexts)
            yield from context
            while row := self.rows.get(context):
                (token,) = random.choices([*row], [*row.values()])
                yield token
                context = (*context[1:], token)

    def write(self, length: int = USUAL_LENGTH, seed: int | None = None) -> str:
        """Return `length` tokens as text, with their usual capitals."""
        tokens = [self.spellings[token] for token in islice(self.walk(Random(seed)), length)]
        return join(capitalise_after_stops(tokens))

    @cached_property
    def _contexts(self) -> list[Context]:
        return [context for context in self.rows if context[0] not in MARKS] or [*self.rows]


def _renumber(ids: Ints, kept: Ints, size: int) -> Ints:
    numbers = np.full(size, _GAP, np.int32)
    numbers[kept] = np.arange(1, len(kept) + 1)
    return numbers[ids]


def _threshold(counts: Ints, size: int) -> int:
    """Return the least count to keep, so that the vocabulary is as near to `size` as ties allow."""
    levels, tied = np.unique(counts, return_counts=True)
    kept = tied[::-1].cumsum()[::-1]
    return max(int(levels[abs(kept - size).argmin()]), 1)
