"""The clauses of a tour, with what decides whether one reads well after another."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Flags, Floats, Ints, expand_ranges, offsets_of
from markov.lexicon import STAND_INS, load_lexicon, load_meanings
from markov.quoting import grammar
from markov.quoting.grammar import Role, States
from markov.quoting.hinges import ACTORS, Hinges
from markov.transitions import BOUNDARY_ID
from markov.vocabulary import Vocabulary

FEWEST_WORDS, MOST_WORDS = 4, 13
MEANING_LENGTH = 127

# A clause's traits. Bits 1 to 7 are the persons that it mentions, by their `Role`.
ACTOR, PERSONS = 1, 0b1111_1110
PAST, PRESENT, SPEECH_MARKS, TALK = (1 << bit for bit in range(8, 12))
# Where it can stand: it opens in the first two ways, and closes in the last two.
SUBJECT_FIRST, VERB_FIRST, WHOLE, FINAL = (1 << bit for bit in range(12, 16))

_MOST_SNAGS = 4
_SNAG_COST = 0.45
_EVENING = 20_000
_AMPLE = 13_000
_MOST_ENDS = 3
_ADDING_WORDS = "and but for yet ;"
_NAME_WEIGHT = 0.8


@dataclass(frozen=True)
class Clauses:
    """Stretches of a tour from one hinge to another, shuffled and then sorted by length."""

    shelves: Ints
    """Where the clauses of each number of words begin."""
    starts: NDArray[np.uint32]
    sizes: NDArray[np.uint8]
    links: NDArray[np.uint8]
    """How many tokens after each led on to another clause: 2 for `, but`."""
    costs: NDArray[np.float32]
    """Snags count against a clause, and uncommon words for it."""
    traits: NDArray[np.uint16]
    meanings: NDArray[np.int8]
    additions: NDArray[np.uint32]
    """Clauses whose link would suit any statement."""
    scarcity: Floats
    """One number: from 0, if the clauses are many and varied, to 1 if there are none."""

    def words(self, clause: int) -> int:
        return int(self.shelves.searchsorted(clause, side="right")) - 1

    def holding(self, firsts: Ints, size: int, at_start: bool) -> Ints:
        """Return the clauses that hold `size` tokens from any of the sorted places `firsts`."""
        nearest = firsts.take(firsts.searchsorted(self.starts), mode="clip")
        begins = nearest == self.starts if at_start else nearest >= self.starts
        return np.flatnonzero(begins & (nearest + size <= self.starts + self.sizes))


def find_clauses(
    vocabulary: Vocabulary,
    tokens: Ints,
    roles: NDArray[np.uint8],
    states: States,
    snags: Ints,
    hinges: Hinges,
) -> Clauses:
    """`roles`, `states` and `snags` are those of the tour's `tokens`."""
    starts, stops = _spans(tokens, states, hinges)
    is_word, freshness = vocabulary.is_word[tokens], _freshness(tokens)
    words, verbs, snagged, fresh = (
        _totals(each, starts, stops)
        for each in (is_word, grammar.find_verbs(roles), snags, freshness)
    )
    fits = (words >= FEWEST_WORDS) & (words <= MOST_WORDS) & (stops - starts < 2 * MOST_WORDS)
    fits &= (verbs > 0) & (snagged <= _MOST_SNAGS)
    kept = np.random.default_rng(0).permutation(np.flatnonzero(fits))
    kept = kept[words[kept].argsort(kind="stable")]
    starts, stops = starts[kept], stops[kept]

    links = hinges.links[stops]
    has_capital = np.array([spelling.istitle() for spelling in vocabulary.spellings()])
    links[has_capital[tokens[stops + links - 1]]] = 0  # The "And" that opens a verse.
    traits = _contents(vocabulary, tokens, roles, starts, stops)
    traits |= _setting(traits, states[stops + links]) | _places(tokens, hinges, starts, stops)
    is_addition = _is_one_of(_ADDING_WORDS, vocabulary, tokens[stops + links - 1]) & (links > 0)
    richness = float(freshness.sum() / is_word.sum())
    plainness = float(1 - fresh[kept].sum() / (richness * words[kept].sum() + 1))
    scarcity, reward = _guard_variety(len(kept), richness, plainness)
    return Clauses(
        shelves=offsets_of(np.bincount(words[kept], minlength=MOST_WORDS + 1)),
        starts=starts.astype(np.uint32),
        sizes=(stops - starts).astype(np.uint8),
        links=links,
        costs=(_SNAG_COST * snagged - reward * fresh)[kept].astype(np.float32),
        traits=traits,
        meanings=_meanings(vocabulary, tokens, starts, stops),
        additions=np.flatnonzero(is_addition).astype(np.uint32),
        scarcity=np.array(scarcity),
    )


def _guard_variety(clauses: int, richness: float, plainness: float) -> tuple[float, float]:
    """Return the clauses' scarcity, and the reward for a fresh word in one.

    Short clauses are often plainer than their author, and the fewer they are, or the richer the
    author, the more it shows. These figures keep quotes to four fifths of an author's vocabulary.
    """
    scarcity = max(1 - math.sqrt(clauses / _AMPLE), min(3.6 * plainness, 0.5), 0)
    return scarcity, 2 * plainness + 0.9 * min(scarcity, 0.4) + 5 * (min(richness, 0.22) - 0.205)


def _totals(values: NDArray[Any], starts: Ints, stops: Ints) -> NDArray[Any]:
    before = values.cumsum(dtype=np.float64 if values.dtype.kind == "f" else np.int32)
    totals: NDArray[Any] = before[stops - 1] - before[starts - 1]
    return totals


def _freshness(tokens: Ints) -> Floats:
    """Return the chance that each token is the first of its kind in an evening's reading."""
    expected = (np.bincount(tokens) + 1e-6) * (_EVENING / len(tokens))
    chances: Floats = (-np.expm1(-expected) / expected).astype(np.float32)[tokens]
    return chances


def _spans(tokens: Ints, states: States, hinges: Hinges) -> tuple[Ints, Ints]:
    """Pair each opening outside a question with the next few hinges of its sentence."""
    is_boundary = tokens == BOUNDARY_ID
    opens = (np.roll(is_boundary, 1) & ~is_boundary) | hinges.subjects | hinges.predicates
    starts = np.flatnonzero(opens & (states & grammar.IN_QUESTION == 0))
    stops = np.flatnonzero(hinges.closes | (hinges.links > 0))
    boundaries = np.flatnonzero(is_boundary)
    first = stops.searchsorted(starts, side="right")
    last = stops.searchsorted(boundaries[boundaries.searchsorted(starts)])
    counts = np.minimum(last - first, _MOST_ENDS)
    return starts.repeat(counts), stops[expand_ranges(first, counts)]


def _contents(
    vocabulary: Vocabulary, tokens: Ints, roles: NDArray[np.uint8], starts: Ints, stops: Ints
) -> NDArray[np.uint16]:
    by_role = np.zeros(len(Role), np.uint16)
    by_role[Role.FIRST : Role.BOUNDARY] = 1 << np.arange(Role.FIRST, Role.BOUNDARY)
    by_role[[Role.OPENING_MARK, Role.CLOSING_MARK]] = SPEECH_MARKS
    by_role[[Role.PAST_VERB, Role.PRESENT_VERB]] = PAST, PRESENT
    each = by_role[roles]
    each[(roles >= Role.PAST_VERB) & ~grammar.find_verbs(roles)] = 0
    each |= _is_one_of(ACTORS, vocabulary, tokens)
    traits: NDArray[np.uint16] = np.bitwise_or.reduceat(
        each[expand_ranges(starts, stops - starts)], offsets_of(stops - starts)[:-1]
    )
    return traits


def _places(tokens: Ints, hinges: Hinges, starts: Ints, stops: Ints) -> NDArray[np.uint16]:
    """Say where each clause can stand. It is last only if its last word ever ended a sentence."""
    can_end = np.isin(tokens[stops - 1], tokens[np.roll(tokens == BOUNDARY_ID, -2)])
    traits = np.zeros(len(starts), np.uint16)
    traits[hinges.subjects[starts]] |= SUBJECT_FIRST
    traits[hinges.predicates[starts]] |= VERB_FIRST | ACTOR
    traits[hinges.closes[stops]] |= WHOLE
    traits[hinges.closes[stops] & can_end] |= FINAL
    return traits


def _is_one_of(words: str, vocabulary: Vocabulary, tokens: Ints) -> Flags:
    return np.isin(tokens, [id_ for word in words.split() for id_ in vocabulary.find_all(word)[:1]])


def _setting(traits: NDArray[np.uint16], states: States) -> NDArray[np.uint16]:
    """Tell talk from narration: by the marks if there are any, or else by person and tense."""
    has_marks = states & (grammar.SPEECH_AHEAD | grammar.SPEECH_BEHIND) > 0
    sounds_spoken = (traits & 1 << Role.SECOND > 0) | (traits & (PAST | PRESENT) == PRESENT)
    is_talk: Flags = np.where(has_marks, states & grammar.IN_SPEECH > 0, sounds_spoken)
    return is_talk * np.uint16(TALK)


def _meanings(vocabulary: Vocabulary, tokens: Ints, starts: Ints, stops: Ints) -> NDArray[np.int8]:
    """Sum each clause's word vectors, and take away what all of the author's have in common."""
    each = _token_meanings(vocabulary)
    sums = np.zeros((len(starts), each.shape[1]), np.float32)
    for step in range((stops - starts).max(initial=0)):
        sums += each[np.where(starts + step < stops, tokens.take(starts + step, mode="clip"), 0)]
    sums -= sums.sum(axis=0) / max(len(sums), 1)
    sums *= MEANING_LENGTH / (np.linalg.norm(sums, axis=1, keepdims=True) + 1e-6)
    return sums.round().astype(np.int8)


def _token_meanings(vocabulary: Vocabulary) -> Floats:
    """A name or a rare word has no vector, and is given one at random: it resembles itself."""
    entries, meanings = load_lexicon().look_up(vocabulary.spellings()), load_meanings()
    spare = np.random.default_rng(0).standard_normal((1024, meanings.shape[1]), np.float32)
    spare *= _NAME_WEIGHT / meanings.shape[1] ** 0.5
    is_listed = (entries >= len(STAND_INS)) & (entries < len(meanings))
    rows = np.where(is_listed, entries, len(meanings) + vocabulary.hashes % len(spare))
    vectors: Floats = np.concatenate([meanings, spare])[rows] * vocabulary.is_word[:, None]
    return vectors
