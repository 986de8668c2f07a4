"""A rough idea of where a sentence stands at each point: enough to tell a safe jump from a bad one.

The word lists are English. In other languages only speech and questions are tracked.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Flags, Ints
from markov.lexicon import load_lexicon
from markov.text.tokens import BOUNDARY
from markov.text.typography import CLOSE, OPEN

States: TypeAlias = NDArray[np.uint16]

# The bits of a state, the most important first.
IN_SPEECH = 1 << 12
SPEECH_AHEAD = 1 << 11
CLAUSE_AHEAD = 0b11 << 9
VERB_NEXT = 1 << 9
VERB_TO_SPARE = 1 << 8
VERBS_OWED = 0b11 << 6
ONE_OWED = 1 << 6
IN_QUESTION = 1 << 5
SPEECH_BEHIND = 1 << 4
PAST_TENSE = 1 << 3
PERSON = 0b111
STATE_BITS = 13


class Role(IntEnum):
    """Persons come first, then marks, then links, then verbs: ranges of them are tested."""

    OTHER = 0
    FIRST, PLURAL, SECOND, MALE, FEMALE, THEY, THOU = range(1, 8)
    BOUNDARY, OPENING_MARK, CLOSING_MARK, QUESTION_MARK = range(8, 12)
    SUBORDINATOR, COORDINATOR, THAT, INFINITIVE, PAST_VERB, PRESENT_VERB = range(12, 18)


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
    Role.SUBORDINATOR: "; : if when while whilst although though because unless until till whether "
    "which who whom whose where whenever whatever whoever whosoever what how why lest",
    Role.COORDINATOR: "and or nor but yet",
    Role.THAT: "that as",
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


def find_verbs(roles: NDArray[np.uint8]) -> Flags:
    """Find the finite verbs: "had looked" has only one, and "to look" has none."""
    verbs: Flags = (roles >= Role.PAST_VERB) & (np.roll(roles, 1) < Role.INFINITIVE)
    return verbs


def track_states(roles: NDArray[np.uint8]) -> States:
    """Return the state just before each token, given roles that begin and end with a boundary."""
    previous, following = np.roll(roles, 1), np.roll(roles, -1)
    is_boundary, is_verb = roles == Role.BOUNDARY, find_verbs(roles)
    is_mark = (roles >= Role.BOUNDARY) & (roles <= Role.CLOSING_MARK)
    is_person = (roles > Role.OTHER) & (roles < Role.BOUNDARY)
    opens_clause = roles == Role.SUBORDINATOR
    opens_clause |= (roles == Role.THAT) & (np.roll(is_person, -1) | np.roll(is_verb, -1))

    mark_behind, mark_ahead = behind(roles, is_mark), _ahead(roles, is_mark)
    # What comes next may lean on the words behind: a verb on its subject, "and went" on a verb.
    # 1 is a verb, 2 a verb after its own pronoun, and 3 an "and" before one.
    leans = is_verb * np.uint8(1) + (is_verb & np.roll(is_person, 1))
    leans[(roles == Role.COORDINATOR) & (following >= Role.PAST_VERB)] = 3
    takes_verb = opens_clause | (roles == Role.COORDINATOR) | (roles == Role.THAT)
    parts = {
        IN_SPEECH: (mark_behind == Role.OPENING_MARK) | (mark_ahead == Role.CLOSING_MARK),
        SPEECH_AHEAD: mark_ahead != Role.BOUNDARY,
        CLAUSE_AHEAD: _ahead(leans, is_verb | is_mark | takes_verb),
        VERB_TO_SPARE: _unpaid(is_verb[::-1], takes_verb[::-1], is_boundary[::-1])[::-1] > 0,
        VERBS_OWED: np.roll(
            _unpaid(opens_clause | np.roll(is_boundary, 1), is_verb, is_boundary), 1
        ),
        IN_QUESTION: _ahead(previous, is_boundary) == Role.QUESTION_MARK,
        SPEECH_BEHIND: mark_behind != Role.BOUNDARY,
        PAST_TENSE: behind(roles, is_verb | is_boundary) == Role.PAST_VERB,
        PERSON: behind(roles, is_person | is_boundary) % np.uint8(Role.BOUNDARY),
    }
    states = np.zeros(len(roles), np.uint16)
    for bits, values in parts.items():
        lowest_bit = bits & -bits
        states |= values.astype(np.uint16) * lowest_bit
    return states


def _unpaid(debts: Flags, payments: Flags, is_boundary: Flags) -> NDArray[np.uint8]:
    """Count, up to three, the debts that a sentence has yet to pay: an "if" owes it a verb."""
    steps = debts.astype(np.int8) - payments
    steps[is_boundary] = -100
    # A walk that cannot go below zero is a free walk less its lowest point so far.
    walk = steps.cumsum(dtype=np.int32)
    floor = np.minimum.accumulate(walk)
    owed: NDArray[np.uint8] = np.minimum(walk - floor, 3).astype(np.uint8)
    return owed


def behind(values: NDArray[Any], counts: Flags) -> NDArray[Any]:
    """Give each gap the value of the nearest token before it where `counts` holds."""
    return np.roll(_latest(values, counts), 1)


def _ahead(values: NDArray[Any], counts: Flags) -> NDArray[Any]:
    """Give each gap the value of the nearest token after it where `counts` holds."""
    return _latest(values[::-1], counts[::-1])[::-1]


def _latest(values: NDArray[Any], counts: Flags) -> NDArray[Any]:
    places: Ints = np.maximum.accumulate(np.arange(len(values), dtype=np.int32) * counts)
    return values[places]
