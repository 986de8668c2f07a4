"""The ways of attributing that can be evaluated. Each can forget one work at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Protocol, TypeAlias

import numpy as np

from markov.arrays import Floats, Ints
from markov.attribution.judge import Judge
from markov.attribution.panel import Panel
from markov.model import train
from markov.text.tokens import tokenize_book
from markov.textbook import is_token

Ranker: TypeAlias = Callable[[str], Floats]
"""Gives a text a log score under each author, in the order of the corpus."""


class Method(Protocol):
    def retrained(self, author: str, works: Sequence[str]) -> Ranker:
        """Return a ranker that knows only `works` of this author, and all of the others'."""


class Product:
    """What `Judge` does. The `background` authors are not candidates, but set the average."""

    def __init__(
        self, corpus: Mapping[str, Sequence[str]], background: Sequence[Panel] = ()
    ) -> None:
        self._panels = {author: _panel(author, works) for author, works in corpus.items()}
        self._background = background

    def retrained(self, author: str, works: Sequence[str]) -> Ranker:
        panels = self._panels | {author: _panel(author, works)}
        judge = Judge(*panels.values(), *self._background)

        def score(text: str) -> Floats:
            scores = {each.author: each.score for each in judge.rank(text, panels).ranking}
            return np.array([scores[author] for author in panels])

        return score


def _panel(author: str, works: Sequence[str]) -> Panel:
    return Panel.of({author: train(works, order=2, minimum_words=1)})


class Classic:
    """The textbook's order-1 chain, in which an unseen transition has probability 1 / V.

    V is the number of different tokens in the whole corpus, held-out works included.
    """

    def __init__(self, corpus: Mapping[str, Sequence[str]]) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._chains = {author: self._count(works) for author, works in corpus.items()}
        self._unseen = -np.log(max(len(self._numbers), 1))

    def retrained(self, author: str, works: Sequence[str]) -> Ranker:
        chains = self._chains | {author: self._count(works)}

        def score(text: str) -> Floats:
            pairs, repeats = np.unique(self._pairs(text), return_counts=True)
            return np.array([self._look_up(pairs, *chain) @ repeats for chain in chains.values()])

        return score

    def _pairs(self, text: str) -> Ints:
        tokens = (token.lower() for block in tokenize_book(text) for token in block)
        ids = np.array([self._numbers[token] for token in tokens if is_token(token)], np.int64)
        return ids[:-1] << 32 | ids[1:]

    def _count(self, works: Sequence[str]) -> tuple[Ints, Floats]:
        pairs, counts = np.unique(np.concatenate([*map(self._pairs, works)]), return_counts=True)
        totals = np.bincount(pairs >> 32, counts)[pairs >> 32]
        return np.append(pairs, 1 << 62), np.append(np.log(counts / totals), 0)

    def _look_up(self, wanted: Ints, pairs: Ints, log_probabilities: Floats) -> Floats:
        places = pairs.searchsorted(wanted)
        return np.where(pairs[places] == wanted, log_probabilities[places], self._unseen)
