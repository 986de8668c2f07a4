"""A model, arranged for making quotes quickly."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Flags, Floats, Hashes, Ints, narrow
from markov.lexicon import NAME, STAND_INS, load_lexicon
from markov.model import Model
from markov.quoting.clauses import Clauses, find_clauses
from markov.quoting.grammar import States, find_roles, track_states
from markov.quoting.hinges import find_hinges
from markov.quoting.joints import LEFT, REACH, RIGHT, SNAGS, Joints, describe, token_traits
from markov.quoting.style import STOPS, is_clutter
from markov.quoting.tour import take_tour
from markov.text.joining import recase
from markov.transitions import BOUNDARY_ID
from markov.vocabulary import Vocabulary

MARGIN = 16
"""Boundaries at each end of the tour, so that looking around a gap never runs off it."""

_JOINT_SHARE = 0.3
_FEWEST_JOINTS = 100_000
_SEAM_SNAG = 2
_CLUTTER_SNAG = 7
_FAMILIAR = 15


@dataclass(frozen=True)
class Source:
    vocabulary: Vocabulary
    """The model's, followed by the other case that some words take."""
    usual_ids: Ints
    """For each spelling, the id of the same token's usual one."""
    order: Ints
    """The model's order, as an array of one."""
    traits: Hashes
    roles: NDArray[np.uint8]
    tokens: Ints
    """The tour, with one boundary between sentences."""
    states: States
    snags: Ints
    """The cost of passing each token: it may be clutter, or a seam in the tour."""
    joints: Joints
    clauses: Clauses
    fingerprints: Hashes

    @classmethod
    def arrange(cls, model: Model) -> "Source":
        matrix, recased, seams = model.matrices[-1], model.recased, _seams(model)
        spellings, order = model.vocabulary.spellings(), model.order
        fingerprints = model.fingerprints
        del model  # The counts are larger than all that is made of them.
        entries = take_tour(matrix)
        ids = np.pad(matrix.tokens[entries], MARGIN)
        unusual = np.pad(recased[entries], MARGIN)
        seams = np.pad(seams[entries], MARGIN)
        spellings, usual_ids, tokens = _with_cases(spellings, ids, unusual)
        del matrix, entries, ids, unusual
        vocabulary, lexicon = Vocabulary.of(spellings), load_lexicon()
        listed = lexicon.look_up(spellings)
        traits = token_traits(vocabulary.hashes, lexicon.classes[listed])
        roles = find_roles(spellings)
        states = track_states(roles[tokens])
        snags = _snags(spellings, listed < len(STAND_INS), tokens, seams, order)
        hinges = find_hinges(
            spellings, listed == STAND_INS.index(NAME), tokens, roles[tokens], states
        )
        return cls(
            vocabulary=vocabulary,
            usual_ids=usual_ids,
            order=np.array([order]),
            traits=traits,
            roles=roles,
            tokens=tokens,
            states=states,
            snags=snags,
            joints=_find_joints(tokens, traits, states, vocabulary.is_word[tokens], snags),
            clauses=find_clauses(vocabulary, tokens, roles[tokens], states, snags, hinges),
            fingerprints=fingerprints,
        )

    def describe(self, gaps: Ints) -> Hashes:
        return describe(gaps, self.tokens, self.traits, self.states)

    def gaps_after(self, phrase: Sequence[str]) -> list[Ints]:
        """Return the gaps after a phrase's last token, its last two, and so on while any exist."""
        found: list[Ints] = []
        for length, token in enumerate(reversed(phrase), 1):
            ids = self.vocabulary.find_all(token)
            if not ids:
                break
            before = self.tokens.take(found[-1] - length) if found else self.tokens[:-MARGIN]
            matches = np.flatnonzero(np.logical_or.reduce([before == id_ for id_ in ids]))
            if not len(matches):
                break
            found.append(found[-1][matches] if found else matches + 1)
        return found


def _with_cases(spellings: list[str], ids: Ints, unusual: Flags) -> tuple[list[str], Ints, Ints]:
    bases, variants = np.unique(ids[unusual], return_inverse=True)
    tokens = ids.copy()
    tokens[unusual] = len(spellings) + variants
    usual_ids = narrow(np.append(np.arange(len(spellings)), bases))
    return spellings + [recase(spellings[base]) for base in bases], usual_ids, narrow(tokens)


def _seams(model: Model) -> NDArray[np.uint8]:
    """Cost each top-order entry by the chance that it changes passage, heedless of grammar."""
    matrix = model.matrices[-1]
    totals = model.matrices[-2].counts[matrix.entry_rows]
    chances: Floats = 1 - np.divide(matrix.counts, totals, dtype=np.float32)
    return (chances * _SEAM_SNAG).round().astype(np.uint8)


def _snags(
    spellings: Sequence[str], is_strange: Flags, tokens: Ints, seams: NDArray[np.uint8], order: int
) -> Ints:
    is_boundary = tokens == BOUNDARY_ID
    for lag in range(1, order + 1):  # A context that holds its sentence's start hides nothing.
        seams[np.roll(is_boundary, lag)] = 0
    follows_stop = np.roll(np.array([spelling in STOPS for spelling in spellings])[tokens], 1)
    clutter = np.fromiter(map(is_clutter, spellings), np.bool_)[tokens]
    is_rare = np.bincount(tokens, minlength=len(spellings)) < _FAMILIAR
    seams += (is_rare & is_strange)[tokens]
    snags: Ints = np.where(clutter | (is_boundary & ~follows_stop), np.uint8(_CLUTTER_SNAG), seams)
    return snags


def _find_joints(
    tokens: Ints, traits: Hashes, states: States, is_word: Flags, snags: Ints
) -> Joints:
    boundaries = np.flatnonzero(tokens == BOUNDARY_ID)
    words_before, snags_before = is_word.cumsum(dtype=np.int32), snags.cumsum(dtype=np.int32)
    gaps = np.flatnonzero((tokens[1:] != BOUNDARY_ID) & (tokens[:-1] != BOUNDARY_ID)) + 1
    keys = np.empty(len(gaps), np.uint64)
    for start in range(0, len(gaps), 1 << 16):
        some = gaps[start : start + (1 << 16)]
        sentences = boundaries.searchsorted(some)
        packed = describe(some, tokens, traits, states)
        for side, low, high in (
            (LEFT, boundaries[sentences - 1], some - 1),
            (RIGHT, some - 1, boundaries[sentences]),
        ):
            packed |= REACH[side].pack((words_before[high] - words_before[low]).clip(max=15))
            packed |= SNAGS[side].pack((snags_before[high] - snags_before[low]).clip(max=7))
        keys[start : start + len(some)] = packed
    del words_before, snags_before
    gaps = gaps.astype(np.uint32)
    wanted = max(_FEWEST_JOINTS, int(len(gaps) * _JOINT_SHARE))
    joints = Joints.of(keys, gaps)
    del keys, gaps
    return joints.best(wanted) if wanted < len(joints.gaps) else joints
