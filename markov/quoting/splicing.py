"""Make a sentence from whole clauses that agree in person and tense, and share a subject matter.

A jump between clauses cannot break the grammar, so this is the first choice. It needs an author
with many short clauses; `growing` can jump anywhere.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from markov.arrays import Floats, Ints
from markov.quoting import clauses
from markov.quoting.clauses import FINAL, MEANING_LENGTH, SUBJECT_FIRST, VERB_FIRST, WHOLE
from markov.quoting.draft import HOPELESS, DeadEndError, Draft, Piece, draw
from markov.quoting.source import Source

_CANDIDATES = 160
_OPENINGS = 5
_KINSHIP_REWARD = 9.5
_LENGTH_GAPS = (-1, 0, 0, 1, 1)
_ENDING = SUBJECT_FIRST | FINAL
_LENDS_SUBJECT = WHOLE | clauses.ACTOR | clauses.PAST
_TOO_ALIKE = 0.88


def _tabulate(costs: dict[int, float]) -> Floats:
    """Return the cost of every set of traits, given the cost of each."""
    sets = np.arange(1 << 16, dtype=np.uint16)
    table = np.zeros(len(sets), np.float32)
    for bits, cost in costs.items():
        table += np.bitwise_count(sets & bits) * np.float32(cost)
    return table


# A pronoun needs someone to refer to, and a verb without a subject borrows the last one.
_NEW_TRAIT_COSTS = _tabulate({clauses.PERSONS: 2.2, clauses.ACTOR: 1.0})
_CHANGE_COSTS = _tabulate({clauses.PAST | clauses.PRESENT: 1.7, clauses.TALK: 2.5})


class Clause(NamedTuple):
    source: Source
    number: int

    @property
    def traits(self) -> int:
        return self.source.clauses.traits.data[self.number]

    @property
    def words(self) -> int:
        return self.source.clauses.words(self.number)

    def piece(self) -> Piece:
        start = self.source.clauses.starts.data[self.number]
        stop = start + self.source.clauses.sizes.data[self.number]
        return Piece(self.source, start, stop, self.words)

    def link(self) -> Piece:
        """Return what led on from this clause in its own sentence; it may be empty."""
        stop = self.piece().stop
        return _piece(self.source, stop, stop + self.source.clauses.links.data[self.number])


@dataclass
class Splicer:
    sources: Sequence[Source]
    """With two, the clauses come from each in turn."""
    random: Random
    temperature: float
    _last: Clause | None = None

    def draft(self, wanted: int, anchor: Clause | None = None, *, opening: bool = False) -> Draft:
        """Join clauses of like length. `anchor` is one of them; an `opening` is the first."""
        count = max(2, -(-wanted // (clauses.MOST_WORDS + 2)))
        anchor = anchor or self._any_opening((wanted - count + 1) // count)
        backwards = bool(anchor.traits & VERB_FIRST) or (
            not opening and anchor.traits & _ENDING == _ENDING and self.random.random() < 0.5
        )
        if backwards and (opening or not anchor.traits & FINAL):
            raise DeadEndError

        chain = [anchor]
        for place in range(1, count):
            source = self.sources[-1] if chain[-1].source is self.sources[0] else self.sources[0]
            words = anchor.words + self.random.choice(_LENGTH_GAPS)
            shelf = self._candidates(source, words, _CANDIDATES)
            costs = _neighbour_costs(chain[-1], source, shelf, backwards, place == count - 1)
            chosen = draw(costs, self.temperature, self.random)
            chain.append(Clause(source, shelf.start + chosen))
        return Draft(self._join(chain[::-1] if backwards else chain))

    def _any_opening(self, words: int) -> Clause:
        """Pick a first clause: in a paragraph, one that goes with the sentence before."""
        source = self.random.choice(self.sources)
        shelf = self._candidates(source, words, _CANDIDATES if self._last else _OPENINGS)
        traits = source.clauses.traits[shelf]
        costs = source.clauses.costs[shelf] + _cannot_open(traits)
        if self._last:
            costs += _CHANGE_COSTS.take(traits ^ self._last.traits)
            costs += _unrelatedness(self._last, source, shelf)
        return Clause(source, shelf.start + draw(costs, self.temperature, self.random))

    def _candidates(self, source: Source, words: int, most: int) -> slice:
        words = min(max(words, clauses.FEWEST_WORDS), clauses.MOST_WORDS)
        low, high = source.clauses.shelves[words : words + 2].tolist()
        start = self.random.randint(low, max(high - most, low))
        return slice(start, min(start + most, high))

    def _join(self, chain: list[Clause]) -> list[Piece]:
        self._last = chain[-1]
        pieces = [chain[0].piece()]
        for left, right in pairwise(chain):
            link, piece = left.link(), right.piece()
            if right.traits & VERB_FIRST:
                link = _piece(right.source, piece.start - 2, piece.start)
            elif link.start == link.stop:
                if not len(additions := left.source.clauses.additions):
                    raise DeadEndError
                link = Clause(left.source, self.random.choice(additions.data)).link()
            pieces += [link, piece]
        return pieces


def _neighbour_costs(
    known: Clause, source: Source, shelf: slice, backwards: bool, is_outermost: bool
) -> Floats:
    others, own = source.clauses.traits[shelf], np.array(known.traits, np.uint16)
    costs = _joining_costs(others, own) if backwards else _joining_costs(own, others)
    if is_outermost:
        costs += _cannot_open(others) if backwards else (others & FINAL == 0) * HOPELESS
    costs += source.clauses.costs[shelf] + _unrelatedness(known, source, shelf)
    return costs


def _unrelatedness(known: Clause, source: Source, shelf: slice) -> Floats:
    meaning = known.source.clauses.meanings[known.number] * np.float32(1 / MEANING_LENGTH**2)
    costs: Floats = source.clauses.meanings[shelf] @ (-_KINSHIP_REWARD * meaning)
    # The nearest in meaning would otherwise be the same words, cut at another hinge.
    costs[costs < -_KINSHIP_REWARD * _TOO_ALIKE] = HOPELESS
    return costs


def _joining_costs(left: Ints, right: Ints) -> Floats:
    """Return the cost of putting clauses with the traits `right` after ones with `left`."""
    costs: Floats = _NEW_TRAIT_COSTS.take(right & ~left) + _CHANGE_COSTS.take(left ^ right)
    shares_subject = left & _LENDS_SUBJECT == _LENDS_SUBJECT
    follows = (right & SUBJECT_FIRST > 0) | ((right & VERB_FIRST > 0) & shares_subject)
    costs[~follows | (right & clauses.SPEECH_MARKS > 0)] = HOPELESS
    return costs


def _cannot_open(traits: Ints) -> Ints:
    return (traits & VERB_FIRST > 0) * HOPELESS


def _piece(source: Source, start: int, stop: int) -> Piece:
    is_word = source.vocabulary.is_word.data
    return Piece(source, start, stop, sum(is_word[id_] for id_ in source.tokens.data[start:stop]))
