"""Grow one sentence outwards from a piece of a tour, jumping where it will show least."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from markov.arrays import Floats, Ints
from markov.quoting.draft import HOPELESS, SHARED_WORDS, DeadEndError, Draft, Piece, draw
from markov.quoting.joints import FAR, LEFT, REACH, RIGHT, SNAGS, Joints, mismatch
from markov.quoting.source import MARGIN, Source
from markov.transitions import BOUNDARY_ID

# Costs are on the scale of `joints.mismatch`.
_JUMP_COST = 1.0
_WORD_OFF_COST = 0.35
_OVERRUN_COSTS = np.array([0, 0.6, 2, 5, 10, 20, HOPELESS], np.float32)
_MOST_JUMPS = 12

_STEPS = np.arange(MARGIN - 2)


@dataclass
class Grower:
    sources: Sequence[Source]
    """With two, each jump goes from one to the other."""
    random: Random
    temperature: float
    longest_run: int
    """The copied run, in words, beyond which a piece starts to cost."""
    _overrun: Floats = field(init=False)

    def __post_init__(self) -> None:
        self._overrun = np.concatenate([np.zeros(self.longest_run, np.float32), _OVERRUN_COSTS])

    def finish(self, draft: Draft, side: int, wanted: int) -> None:
        """Add about `wanted` words on one side, the last of them at the edge of a sentence."""
        target = draft.words + wanted
        for _ in range(_MOST_JUMPS):
            piece, wanted = _outermost(draft, side), target - draft.words
            if wanted <= self._room(piece) + self.longest_run - SHARED_WORDS * side:
                return self._close(draft, side, wanted)
            try:
                self.hop(draft, side)
            except DeadEndError:  # In a small book, a rare word may have only one way on.
                return self._close(draft, side, 0)
        raise DeadEndError

    def hop(self, draft: Draft, side: int, landings: tuple[Source, Joints] | None = None) -> None:
        """Jump into the middle of another passage, or to one of `landings`."""
        piece = _outermost(draft, side)
        gaps, words, costs, _ = self._ways_on(piece, side)
        source, joints = landings or self._across(piece)
        costs += _WORD_OFF_COST * abs(words - self._room(piece))
        near, costs = self._jumps(piece, gaps, costs, joints)
        if not landings:
            costs += (REACH[side].read(near.keys) < self.longest_run - SHARED_WORDS) * 5
        row, landing, cost = self._choose(near, costs)
        self._advance(draft, side, int(gaps[row]), int(words[row]), cost)
        self._land(draft, side, Piece(source, landing, landing))

    def _close(self, draft: Draft, side: int, wanted: int) -> None:
        piece = _outermost(draft, side)
        gaps, words, costs, reaches_edge = self._ways_on(piece, side)
        staying = float(costs[-1]) + _WORD_OFF_COST * abs(int(words[-1]) - wanted)
        if len(self.sources) > 1:  # Each author's share depends on pieces being of full length.
            costs += _WORD_OFF_COST * 2 * abs(words - self._room(piece))
        source, joints = self._across(piece)
        near, costs = self._jumps(piece, gaps, costs, joints)
        reach = REACH[side].read(near.keys)
        shared = SHARED_WORDS if side == RIGHT else 0  # On the left, the reach includes them.
        costs += self._overrun.take(reach + shared, mode="clip") + (reach == FAR) * HOPELESS
        costs += _WORD_OFF_COST * abs(reach + (words - wanted)[:, None])
        costs += SNAGS[side].read(near.keys)

        if reaches_edge and staying < costs.min():
            return self._advance(draft, side, int(gaps[-1]), int(words[-1]), staying)
        row, landing, cost = self._choose(near, costs)
        self._advance(draft, side, int(gaps[row]), int(words[row]), cost)
        self._land(draft, side, _to_edge(source, landing, side))
        return None

    def _ways_on(self, piece: Piece, side: int) -> tuple[Ints, Ints, Floats, bool]:
        """Return the gaps that `piece` could extend to, and the words and cost of each extension.

        The flag says whether the last of those gaps is the edge of the sentence.
        """
        source = piece.source
        gaps = piece.stop + _STEPS if side == RIGHT else piece.start - _STEPS
        places = gaps - side  # The token on the way to each gap; the first is not passed.
        passed = source.tokens.take(places)
        ahead = passed.tolist()[1:]
        reaches_edge = BOUNDARY_ID in ahead
        count = ahead.index(BOUNDARY_ID) + 1 if reaches_edge else len(gaps)
        passed = passed[:count]
        passed[0] = BOUNDARY_ID
        words = source.vocabulary.is_word.take(passed).cumsum()
        costs = self._overrun.take(words + (piece.words + piece.shared), mode="clip")
        costs += source.snags(places[:count]).cumsum()
        return gaps[:count], words, costs, reaches_edge

    def _jumps(
        self, piece: Piece, gaps: Ints, costs: Floats, joints: Joints
    ) -> tuple[Joints, Floats]:
        """Return the joints that each gap could jump to, and the cost so far of doing so."""
        if not len(joints.keys):
            raise DeadEndError
        keys = piece.source.describe(gaps)
        near = joints.near(keys)
        jump_costs = mismatch(near.keys ^ keys[:, None])
        jump_costs += (costs + _JUMP_COST)[:, None]
        jump_costs[near.gaps == gaps[:, None]] = HOPELESS
        return near, jump_costs

    def _choose(self, near: Joints, costs: Floats) -> tuple[int, int, float]:
        """Draw a jump, favouring cheap ones. Returns its row, where it lands and its cost."""
        chosen = draw(costs, self.temperature, self.random)
        return chosen // costs.shape[1], int(near.gaps.flat[chosen]), float(costs.flat[chosen])

    def _advance(self, draft: Draft, side: int, gap: int, words: int, cost: float) -> None:
        piece = _outermost(draft, side)
        piece.start, piece.stop = (piece.start, gap) if side == RIGHT else (gap, piece.stop)
        piece.words += words
        draft.cost += cost

    def _land(self, draft: Draft, side: int, piece: Piece) -> None:
        left, right = (draft.pieces[-1], piece) if side == RIGHT else (piece, draft.pieces[0])
        # Keys hold only part of a hash, so now and then two different tokens look alike.
        if _token_before(left.source, left.stop) != _token_before(right.source, right.start):
            raise DeadEndError
        draft.pieces.insert(len(draft.pieces) if side == RIGHT else 0, piece)

    def _room(self, piece: Piece) -> int:
        return max(self.longest_run - piece.shared - piece.words, 0)

    def _across(self, piece: Piece) -> tuple[Source, Joints]:
        source = self.sources[-1] if piece.source is self.sources[0] else self.sources[0]
        return source, source.joints


def _outermost(draft: Draft, side: int) -> Piece:
    return draft.pieces[-1 if side == RIGHT else 0]


def _token_before(source: Source, gap: int) -> int:
    return int(source.vocabulary.hashes[source.tokens[gap - 1]])


def _to_edge(source: Source, gap: int, side: int) -> Piece:
    tokens, is_word = source.tokens.data, source.vocabulary.is_word.data
    step, place, words = (1, gap, 0) if side == RIGHT else (-1, gap - 1, 0)
    while tokens[place] != BOUNDARY_ID:
        words += is_word[tokens[place]]
        place += step
    return (
        Piece(source, place + 1, gap, words) if side == LEFT else Piece(source, gap, place, words)
    )
