"""A model, arranged for making quotes quickly."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Flags, Hashes, Ints, narrow
from markov.lexicon import NAME_ENTRY, load_lexicon
from markov.model import Model
from markov.quoting.clauses import Clauses, find_clauses
from markov.quoting.grammar import STATE_BITS, States, find_roles, track_states
from markov.quoting.hinges import find_hinges
from markov.quoting.joints import FAR, LEFT, REACH, RIGHT, SNAGS, Joints, describe, token_traits
from markov.quoting.snags import find_snags, seam_costs
from markov.quoting.tour import take_tour
from markov.text.joining import recase
from markov.transitions import BOUNDARY_ID
from markov.vocabulary import Vocabulary

MARGIN = 16
"""Boundaries at each end of the tour, so that looking around a gap never runs off it."""

_JOINT_SHARE = 0.09
_FEWEST_JOINTS = 50_000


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
    """Above the bits of each gap's state lies the snag of the token after it."""
    joints: Joints
    clauses: Clauses
    fingerprints: Hashes

    @classmethod
    def arrange(cls, model: Model) -> "Source":
        matrix, recased, seams = model.matrices[-1], model.recased, seam_costs(model)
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
        snags = find_snags(vocabulary, tokens, seams, order, fingerprints)
        hinges = find_hinges(spellings, listed == NAME_ENTRY, tokens, roles[tokens], states)
        return cls(
            vocabulary=vocabulary,
            usual_ids=usual_ids,
            order=np.array([order]),
            traits=traits,
            roles=roles,
            tokens=tokens,
            states=states | snags * np.uint16(1 << STATE_BITS),
            joints=_find_joints(tokens, traits, states, vocabulary.is_word[tokens], snags),
            clauses=find_clauses(vocabulary, tokens, roles[tokens], states, snags, hinges),
            fingerprints=fingerprints,
        )

    def snags(self, places: Ints) -> Ints:
        return self.states.take(places) >> STATE_BITS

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
            packed |= REACH[side].pack((words_before[high] - words_before[low]).clip(max=FAR))
            packed |= SNAGS[side].pack((snags_before[high] - snags_before[low]).clip(max=7))
        keys[start : start + len(some)] = packed
    del words_before, snags_before
    gaps = gaps.astype(np.uint32)
    wanted = max(_FEWEST_JOINTS, int(len(gaps) * _JOINT_SHARE))
    joints = Joints.of(keys, gaps)
    del keys, gaps
    return joints.best(wanted) if wanted < len(joints.gaps) else joints
