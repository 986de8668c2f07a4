"""Find where clauses begin and end. The word lists are English, so other languages have few."""

from collections.abc import Sequence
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


def find_hinges(
    spellings: Sequence[str], is_name: Flags, tokens: Ints, roles: NDArray[np.uint8], states: States
) -> Hinges:
    """`is_name` goes with `spellings`, and `roles` and `states` with the tour's `tokens`."""
    lower = [spelling.lower() for spelling in spellings]

    def has(words: str, at: int = 0) -> Flags:
        """Say whether the token `at` places on from each gap is one of `words`."""
        listed = np.fromiter(map(set(words.split(" ")).__contains__, lower), np.bool_)
        return np.roll(listed.take(tokens), -at)

    owed = states & grammar.VERBS_OWED
    ahead = states & grammar.CLAUSE_AHEAD
    dangles = np.roll((roles >= Role.SUBORDINATOR) & (roles <= Role.INFINITIVE), 1)
    is_whole = (owed == 0) & (states & grammar.VERB_TO_SPARE == 0) & ~dangles
    comma, pause = has(","), has(", ; :")
    pronoun = has(_SUBJECTS) & (ahead > 0)
    subject = pronoun | (has(_DETERMINERS) & (ahead == grammar.VERB_NEXT))

    fronted = has(_SUBORDINATORS, 1) | (has(_CONJUNCTIONS, 1) & has(_SUBORDINATORS, 2))
    fronted = grammar.behind(fronted & has(BOUNDARY), has(BOUNDARY) | pause)
    resumes_speech = comma & has(OPEN, 1) & (states & grammar.SPEECH_BEHIND > 0)
    by_one = (has(";") & is_whole) | (comma & fronted & (owed == grammar.ONE_OWED))
    by_one = (by_one & np.roll(pronoun, -1)) | (
        has("that") & has(_REPORTING, -1) & np.roll(subject, -1)
    )
    by_two = pause & is_whole & has(f"{_CONJUNCTIONS} {_SUBORDINATORS}", 1) | resumes_speech
    by_two &= np.roll(pronoun, -2) | (has("and but yet", 1) & np.roll(subject, -2))

    opens_sentence = has(BOUNDARY, -1) & (
        subject | (is_name.take(tokens) | has(_OPENERS)) & (ahead > 0)
    )
    is_participle = np.array([word.endswith("ing") for word in lower]).take(tokens)
    trails = comma & (has(_TRAILERS, 1) | np.roll(is_participle, -1)) & ~np.roll(comma, -3)
    predicate = comma & is_whole & has("and", 1) & np.roll(roles == Role.PAST_VERB, -2)
    return Hinges(
        subjects=opens_sentence | np.roll(by_one, 1) | np.roll(by_two, 2),
        predicates=np.roll(predicate, 2),
        closes=is_whole & (has(";") | trails | predicate | by_two | (has(".") & has(BOUNDARY, 1))),
        links=by_one + np.uint8(2) * by_two,
    )
