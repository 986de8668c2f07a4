"""Recognise text that is not the kind of thing that books hold, whoever it is nearest to."""

import numpy as np

from markov.attribution.features import PAIRS, WORDS
from markov.attribution.scoring import Scores

# Each limit lies beyond all but about one in a thousand passages of real prose.
_LEAST_VARIETY = 0.9
_LEAST_WORD_SHARE = 0.55
_LEAST_COMMON_SHARE = 0.22
_MOST_UNKNOWN_SHARE = 0.2
_LEAST_COHESION = -0.05

_COMMON_RATE = 5e-4
_TELLING_WORDS = 15
_SYMBOLS = frozenset("={}<>%+|^")
_WORDS_PER_CHAT_WORD = 150
_CHAT = frozenset(
    "lol lmao rofl omg wtf idk imo imho tbh btw brb afk irl ngl fyi asap aka pls plz thx ty np gg "
    "ok okay yeah yep yup nope nah hi gonna wanna gotta kinda sorta dude bro guys awesome haha "
    "basically weekend online internet email app apps website server discord computer laptop "
    "phone video movie movies tv update download im dont didnt doesnt isnt ive thats u ur".split()
)


def is_repetition(scores: Scores) -> bool:
    """Say whether a few words make up the whole: real text has over n ** 0.7 different ones."""
    words = scores.evidence.columns[WORDS].take(scores.passage.words)
    different = np.count_nonzero(np.bincount(words))
    return bool(different + 0.5 < _LEAST_VARIETY * min(len(words), 300) ** 0.7)


def is_foreign(scores: Scores, author: int) -> bool:
    """Say whether the passage is code, gibberish, or not in the author's language."""
    passage, evidence = scores.passage, scores.evidence
    words = evidence.columns[WORDS].take(passage.words)
    strange = passage.words[evidence.emphasis.take(words) == 0].tolist()
    unknown = sum(not passage.tokens[place].istitle() for place in strange)
    symbols = sum(map(_SYMBOLS.__contains__, passage.tokens))
    if max(unknown - 0.5, 3 * (symbols - 1)) > _MOST_UNKNOWN_SHARE * len(words):
        return True
    if not speaks_it(scores, author):
        return True
    if len(words) < _TELLING_WORDS:
        return not evidence.counts[author].take(words).any()
    is_mostly_marks = len(words) < _LEAST_WORD_SHARE * len(passage.tokens)
    return is_mostly_marks or _cohesion(scores) < _LEAST_COHESION


def speaks_it(scores: Scores, author: int) -> bool:
    """Say whether a fair share of the passage's words are common ones for the author."""
    words = scores.evidence.columns[WORDS].take(scores.passage.words)
    is_common = scores.evidence.counts[author].take(words) >= _COMMON_RATE * scores.sizes[author]
    return bool(np.count_nonzero(is_common) + 1 >= _LEAST_COMMON_SHARE * len(words))


def is_chatty(scores: Scores, author: int) -> bool:
    """Say whether the passage has words of the internet age, which the author has no use for."""
    tokens, columns = scores.passage.tokens, scores.evidence.columns[WORDS]
    if _CHAT.isdisjoint(map(str.lower, tokens)):
        return False
    counts = scores.evidence.counts[author]
    found = sum(
        counts[columns[place]] < 2 for place, token in enumerate(tokens) if token.lower() in _CHAT
    )
    return bool(found * _WORDS_PER_CHAT_WORD >= len(scores.passage.words))


def _cohesion(scores: Scores) -> float:
    """Return how much commoner the passage's pairs of words are than chance would make them."""
    pooled = scores.evidence.pooled
    words, pairs = (
        pooled.take(scores.evidence.columns[WORDS]),
        pooled.take(scores.evidence.columns[PAIRS]),
    )
    expected = words[1:] * words[:-1] / scores.sizes.sum()
    return float(np.log((pairs[1:] + 0.3) / (expected + 0.3)).sum()) / len(expected)
