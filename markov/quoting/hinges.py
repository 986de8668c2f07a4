"""Find where clauses begin and end. The word lists are English, so other languages have few."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Flags, Ints
from markov.quoting import grammar
from markov.quoting.grammar import Role, States
from markov.text.tokens import BOUNDARY
from markov.text.typography import OPEN

ACTORS = "i he she we they thou ye you"
_SUBJECTS = (
    f"{ACTORS} it there i'm i've i'll i'd he's she's you're we're they're you'll we'll it's "
    "there's that's 'tis"
)
_DETERMINERS = "the a an his her my thy their our your this these every no all some nothing nobody"
_OPENERS = "mr. mrs. miss in at on after during from with above beyond among now soon sometimes"
_CONJUNCTIONS = "and but yet for so"
_SUBORDINATORS = "when while whilst though although because if unless until till whenever"
_TRAILERS = "which who whose whom where with without like as so though for but"
_REPORTING = (
    "say said says know knew knows think thought believe believed feel felt find found see saw "
    "suppose hope fear remember remembered declare declared confess perceived observed heard "
    "show shows showed sure certain convinced aware true clear evident plain afraid doubt"
)


@dataclass(frozen=True)
class Hinges:
    """Each array has an entry for the gap before each token of a tour."""

    subjects: Flags
    """A clause begins here with its subject: `I came, and | he left`."""
    predicates: Flags
    """One begins with its verb: `I came, and | sat down`."""
    closes: Flags
    """What stands behind is a whole statement: `I came | , and he left`."""
    links: NDArray[np.uint8]
    """How many tokens lead from here to the next subject: `I am sure | that he left`."""


class _Gaps:
    """Asks one question at every gap of a tour. `at` counts tokens on from the gap."""

    def __init__(
        self, spellings: Sequence[str], tokens: Ints, roles: NDArray[np.uint8], states: States
    ) -> None:
        self._lower, self._tokens = [spelling.lower() for spelling in spellings], tokens
        self.roles, self.states = roles, states
        self.ahead = states & grammar.CLAUSE_AHEAD
        dangles = self.role_is(
            Role.SUBORDINATOR, Role.COORDINATOR, Role.THAT, Role.INFINITIVE, at=-1
        )
        self.is_whole: Flags = (
            states & (grammar.VERBS_OWED | grammar.VERB_TO_SPARE) == 0
        ) & ~dangles
        self._pronoun: Flags = self.has(_SUBJECTS) & (self.ahead > 0)
        noun_phrase = self.has(_DETERMINERS) & (self.ahead == grammar.VERB_NEXT)
        self._subject: Flags = self._pronoun | noun_phrase

    def passes(self, test: Callable[[str], bool], at: int = 0) -> Flags:
        return np.roll(np.fromiter(map(test, self._lower), np.bool_).take(self._tokens), -at)

    def has(self, words: str, at: int = 0) -> Flags:
        return self.passes(set(words.split(" ")).__contains__, at)

    def role_is(self, *roles: Role, at: int) -> Flags:
        holds: Flags = np.roll(np.isin(np.arange(len(Role)), roles)[self.roles], -at)
        return holds

    def has_pronoun(self, at: int) -> Flags:
        return np.roll(self._pronoun, -at)

    def has_subject(self, at: int) -> Flags:
        return np.roll(self._subject, -at)


def find_hinges(
    spellings: Sequence[str], is_name: Flags, tokens: Ints, roles: NDArray[np.uint8], states: States
) -> Hinges:
    """`is_name` goes with `spellings`, and `roles` and `states` with the tour's `tokens`."""
    gaps = _Gaps(spellings, tokens, roles, states)
    short, long = _one_token_links(gaps), _two_token_links(gaps)
    other_opener = (is_name.take(tokens) | gaps.has(_OPENERS)) & (gaps.ahead > 0)
    opens_sentence = gaps.has(BOUNDARY, at=-1) & (gaps.has_subject(at=0) | other_opener)
    and_went = gaps.has(",") & gaps.has("and", at=1) & gaps.role_is(Role.PAST_VERB, at=2)
    stops = gaps.has(";") | (gaps.has(".") & gaps.has(BOUNDARY, at=1))
    return Hinges(
        subjects=opens_sentence | np.roll(short, 1) | np.roll(long, 2),
        predicates=np.roll(and_went & gaps.is_whole, 2),
        closes=gaps.is_whole & (stops | and_went | long | _afterthoughts(gaps)),
        links=short + np.uint8(2) * long,
    )


def _one_token_links(gaps: _Gaps) -> Flags:
    """Find `I came | ; he left`, `When I came | , he left` and `I know | that he left`."""
    when = gaps.has(_SUBORDINATORS, at=1)
    and_when = gaps.has(_CONJUNCTIONS, at=1) & gaps.has(_SUBORDINATORS, at=2)
    began_so = grammar.behind(gaps.has(BOUNDARY) & (when | and_when), gaps.has(f"{BOUNDARY} , ; :"))
    consequence = gaps.has(",") & began_so & (gaps.states & grammar.VERBS_OWED == grammar.ONE_OWED)
    semicolon = gaps.has(";") & gaps.is_whole
    report = gaps.has(_REPORTING, at=-1) & gaps.has("that") & gaps.has_subject(at=1)
    links: Flags = ((semicolon | consequence) & gaps.has_pronoun(at=1)) | report
    return links


def _two_token_links(gaps: _Gaps) -> Flags:
    """Find `I came | , but he left` and `“Well,” said I | , “he left`."""
    joined = gaps.is_whole & gaps.has(", ; :") & gaps.has(f"{_CONJUNCTIONS} {_SUBORDINATORS}", at=1)
    resumed = gaps.has(",") & gaps.has(OPEN, at=1) & (gaps.states & grammar.SPEECH_BEHIND > 0)
    subject = gaps.has_pronoun(at=2) | (gaps.has("and but yet", at=1) & gaps.has_subject(at=2))
    links: Flags = (joined | resumed) & subject
    return links


def _afterthoughts(gaps: _Gaps) -> Flags:
    """Find `I came | , which was odd` and `I came | , hoping`, unless they are part of a list."""
    trails = gaps.has(_TRAILERS, at=1) | gaps.passes(lambda word: word.endswith("ing"), at=1)
    return gaps.has(",") & trails & ~gaps.has(",", at=3)
