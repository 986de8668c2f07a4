"""A model, arranged for making quotes quickly."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Flags, Floats, Hashes, Ints, narrow, offsets_of
from markov.lexicon import load_lexicon
from markov.model import Model
from markov.quoting.grammar import find_roles, track_states
from markov.quoting.joints import LEFT, REACH, RIGHT, ROUGHNESS, Joints, describe, token_traits
from markov.quoting.style import STOPS, is_clutter
from markov.quoting.tour import take_tour
from markov.smoothing import transition_probabilities
from markov.text.joining import capitalise
from markov.transitions import BOUNDARY_ID
from markov.vocabulary import Vocabulary

MARGIN = 16
"""Boundaries at each end of the tour, so that looking around a gap never runs off it."""
AVERAGE_ROUGHNESS = 7

_JOINT_SHARE = 0.3
_FEWEST_JOINTS = 100_000
_NATS_PER_ROUGHNESS = 2.5
_CLUTTER_SURPRISE = 25
_PIVOT_SHARE = 0.1
_FEWEST_PIVOTS = 25_000


@dataclass(frozen=True)
class Source:
    vocabulary: Vocabulary
    """The model's, followed by the capitalised forms that some words take in titles."""
    usual_ids: Ints
    """For each spelling, the id of the same token's usual one."""
    order: Ints
    """The model's order, as an array of one."""
    traits: Hashes
    roles: NDArray[np.uint8]
    is_clutter: Flags
    tokens: Ints
    """The tour, with one boundary between sentences."""
    states: NDArray[np.uint8]
    joints: Joints
    pivots: NDArray[np.uint32]
    """Gaps in fluent surroundings, from which to grow a quote that is about nothing special."""
    fingerprints: Hashes

    @classmethod
    def arrange(cls, model: Model) -> "Source":
        entries = take_tour(model.matrices[-1])
        ids = np.pad(model.matrices[-1].tokens[entries], MARGIN)
        spellings, usual_ids, tokens = _with_capitals(
            model, ids, np.pad(model.capitals[entries], MARGIN)
        )
        del entries
        vocabulary, lexicon = Vocabulary.of(spellings), load_lexicon()
        traits = token_traits(vocabulary.hashes, lexicon.classes[lexicon.look_up(spellings)])
        roles = find_roles(spellings)
        states = track_states(roles[tokens])
        clutter = np.fromiter(map(is_clutter, spellings), np.bool_)

        is_stop = np.array([spelling in STOPS for spelling in spellings])
        lacks_stop = (ids == BOUNDARY_ID) & ~np.roll(is_stop[ids], 1)
        surprise = _surprise(model, ids) + (clutter[ids] | lacks_stop) * np.float32(
            _CLUTTER_SURPRISE
        )
        joints = _find_joints(tokens, traits, states, vocabulary.is_word[ids], surprise)
        pivots = _find_pivots(vocabulary.is_word[ids], surprise)
        return cls(
            vocabulary,
            usual_ids,
            np.array([model.order]),
            traits,
            roles,
            clutter,
            tokens,
            states,
            joints,
            pivots,
            model.fingerprints,
        )

    def describe(self, gaps: Ints) -> Hashes:
        return describe(gaps, self.tokens, self.traits, self.states)

    def gaps_after(self, phrase: Sequence[str]) -> list[Ints]:
        """Return the gaps that follow a phrase's last token, its last two, and so on while any do."""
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


def _with_capitals(model: Model, ids: Ints, raised: Flags) -> tuple[list[str], Ints, Ints]:
    spellings = model.vocabulary.spellings()
    bases, variants = np.unique(ids[raised], return_inverse=True)
    tokens = ids.copy()
    tokens[raised] = len(spellings) + variants
    usual_ids = narrow(np.append(np.arange(len(spellings)), bases))
    return spellings + [capitalise(spellings[base]) for base in bases], usual_ids, narrow(tokens)


def _surprise(model: Model, ids: Ints) -> Floats:
    """Return how much less likely than average each token is, if that one use is left out."""
    firsts, seconds, pair_counts = model.pair_counts()
    counts = model.token_counts().astype(np.float32)
    of_pair = -np.log(
        transition_probabilities(
            pair_counts - np.float32(1), counts[firsts], counts[seconds], float(counts.sum())
        )
    ).astype(np.float32)
    keys = firsts * np.int64(len(counts)) + seconds
    surprise: Floats = of_pair[keys.searchsorted(np.roll(ids, 1) * np.int64(len(counts)) + ids)]
    return surprise - surprise.mean()


def _find_joints(
    tokens: Ints, traits: Hashes, states: NDArray[np.uint8], is_word: Flags, surprise: Floats
) -> Joints:
    boundaries = np.flatnonzero(tokens == BOUNDARY_ID)
    words_before, surprise_before = offsets_of(is_word), np.append(0, surprise.cumsum(dtype=float))
    gaps = np.flatnonzero((tokens[1:] != BOUNDARY_ID) & (tokens[:-1] != BOUNDARY_ID)) + 1
    keys = np.empty(len(gaps), np.uint64)
    for start in range(0, len(gaps), 1 << 16):
        some = gaps[start : start + (1 << 16)]
        sentences = boundaries.searchsorted(some)
        packed = describe(some, tokens, traits, states)
        for side, low, high in (
            (LEFT, boundaries[sentences - 1] + 1, some),
            (RIGHT, some, boundaries[sentences] + 1),
        ):
            roughness = (surprise_before[high] - surprise_before[low]) / _NATS_PER_ROUGHNESS
            packed |= REACH[side].pack((words_before[high] - words_before[low]).clip(max=15))
            packed |= ROUGHNESS[side].pack((roughness + AVERAGE_ROUGHNESS).round().clip(0, 15))
        keys[start : start + len(some)] = packed
    del words_before, surprise_before
    wanted = max(_FEWEST_JOINTS, int(len(gaps) * _JOINT_SHARE))
    joints = Joints.of(keys, gaps)
    return joints.best(wanted) if wanted < len(gaps) else joints


def _find_pivots(is_word: Flags, surprise: Floats) -> NDArray[np.uint32]:
    gaps = np.flatnonzero(is_word)
    nearby = np.convolve(surprise, np.ones(7, np.float32), "same")[gaps]
    nearby += np.random.default_rng(0).gumbel(0, 6, len(gaps))
    wanted = min(max(_FEWEST_PIVOTS, int(len(gaps) * _PIVOT_SHARE)), len(gaps) * 2 // 3 + 1)
    return np.sort(gaps[nearby.argpartition(wanted - 1)[:wanted]]).astype(np.uint32)
