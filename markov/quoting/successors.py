"""Read one row of the chain: what follows a word or a phrase."""

from dataclasses import dataclass

import numpy as np

from markov.errors import UnknownWordError
from markov.quoting.source import Source
from markov.quoting.steering import read_phrase, spell_like_author
from markov.text.joining import space
from markov.text.tokens import BOUNDARY

END_LABEL = "(end of sentence)"


@dataclass(frozen=True)
class Successor:
    word: str
    count: int
    probability: float


@dataclass(frozen=True)
class Successors:
    context: str
    """The end of the phrase: as much of it as the author ever wrote, up to the model's order."""
    total: int
    rows: list[Successor]
    """Commonest first."""


def find_successors(source: Source, phrase: str) -> Successors:
    tokens = spell_like_author(read_phrase(phrase, marks=True), [source.vocabulary])
    matches = source.gaps_after(tokens[-int(source.order[0]) :])
    if not matches:
        raise UnknownWordError(phrase, [])
    vocabulary = source.vocabulary
    counts = np.bincount(source.usual_ids[source.tokens[matches[-1]]])
    ids = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    total = len(matches[-1])
    rows = [
        Successor(END_LABEL if word == BOUNDARY else word, count, count / total)
        for word, count in zip(vocabulary.spell(ids), counts[ids].tolist(), strict=True)
    ]
    return Successors(space(tokens[-len(matches) :]), total, rows)
