"""A rough idea of where a sentence stands at each point: enough to tell a safe jump from a bad one.

The word lists are English. In other languages only speech and questions are tracked.
"""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Flags, Ints
from markov.lexicon import load_lexicon
from markov.text.tokens import BOUNDARY
from markov.text.typography import CLOSE, OPEN

# The bits of a state.
IN_SPEECH = 0b1000_0000
VERBS_OWED = 0b0110_0000
IN_QUESTION = 0b0001_0000
PERSON = 0b0000_1110
PAST_TENSE = 0b0000_0001


class Role(IntEnum):
    OTHER = 0
    FIRST, PLURAL, SECOND, MALE, FEMALE, THEY, THOU = range(1, 8)
    BOUNDARY, OPENING_MARK, CLOSING_MARK, QUESTION_MARK = range(8, 12)
    SUBORDINATOR, INFINITIVE, PAST_VERB, PRESENT_VERB = range(12, 16)


_LISTED = {
    Role.FIRST: "i me my mine myself",
    Role.PLURAL: "we us our ourselves",
    Role.SECOND: "you your yours yourself ye",
    Role.MALE: "he him his himself",
    Role.FEMALE: "she her herself",
    Role.THEY: "they them their themselves",
    Role.THOU: "thou thee thy thine thyself",
    Role.BOUNDARY: BOUNDARY,
    Role.OPENING_MARK: OPEN,
    Role.CLOSING_MARK: CLOSE,
    Role.QUESTION_MARK: "? ？",
    Role.SUBORDINATOR: "; : if when while whilst although though because unless until whether "
    "which who whom whose where whenever whatever whoever whosoever but",
    Role.INFINITIVE: "to not the a",
}
_ROLES = {word: role for role, words in _LISTED.items() for word in words.split(" ")}
_PAST = frozenset(
    "was were had did could would might said came went saw made took thought knew found told "
    "stood gave felt began heard got left sat fell spoke became brought held kept ran drew rose "
    "met grew sent struck caught broke threw shook wasn't hadn't didn't couldn't spake".split()
)


def find_roles(spellings: Sequence[str]) -> NDArray[np.uint8]:
    """Give each token of a vocabulary its `Role`."""
    lexicon = load_lexicon()
    finite = lexicon.finite[lexicon.look_up(spellings)].tolist()
    return np.fromiter(map(_role, map(str.lower, spellings), finite), np.uint8)


def _role(token: str, is_finite: bool) -> Role:
    if token in _ROLES:
        return _ROLES[token]
    if is_finite or token.endswith(("'m", "'re", "'ve", "'ll")) or token in ("it's", "that's"):
        return Role.PAST_VERB if token in _PAST or token.endswith("ed") else Role.PRESENT_VERB
    return Role.OTHER


def track_states(roles: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return the state just before each token, given roles that begin and end with a boundary."""
    is_boundary = roles == Role.BOUNDARY
    previous = np.roll(roles, 1)
    # "had looked" and "to look" hold no second finite verb.
    is_verb = (roles >= Role.PAST_VERB) & (previous < Role.INFINITIVE)

    is_mark = is_boundary | (roles == Role.OPENING_MARK) | (roles == Role.CLOSING_MARK)
    in_speech = _latest(roles, is_mark) == Role.OPENING_MARK
    in_speech |= np.roll(_latest(roles[::-1], is_mark[::-1])[::-1], -1) == Role.CLOSING_MARK
    in_question = _latest(previous[::-1], is_boundary[::-1])[::-1] == Role.QUESTION_MARK
    person = _latest(roles, (roles > Role.OTHER) & (roles <= Role.BOUNDARY)) % Role.BOUNDARY
    is_past = _latest(roles, is_verb | is_boundary) == Role.PAST_VERB
    owed = _verbs_owed(roles, is_verb)

    after = in_speech * np.uint8(IN_SPEECH) | owed << 5 | person << 1 | is_past
    return np.roll(after, 1) | in_question * np.uint8(IN_QUESTION)


def _verbs_owed(roles: NDArray[np.uint8], is_verb: Flags) -> NDArray[np.uint8]:
    """Count the clauses that still lack a verb: a sentence opens one, and so does each "if"."""
    is_boundary = roles == Role.BOUNDARY
    steps = (roles == Role.SUBORDINATOR).astype(np.int8) - is_verb
    steps[is_boundary] = -100
    steps += np.roll(is_boundary, 1)
    # A walk that cannot go below zero is a free walk less its lowest point so far.
    walk = steps.cumsum(dtype=np.int32)
    floor = np.minimum.accumulate(walk)
    owed: NDArray[np.uint8] = np.minimum(walk - floor, 3).astype(np.uint8)
    return owed


def _latest(values: NDArray[np.uint8], counts: Flags) -> NDArray[np.uint8]:
    """Carry each value where `counts` holds forward to the next such place."""
    places: Ints = np.maximum.accumulate(np.arange(len(values), dtype=np.int32) * counts)
    return values[places]
