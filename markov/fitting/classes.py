"""Induce word classes from the company that words keep, with no tagged text."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from markov.arrays import Flags, Floats, Ints
from markov.lexicon import CLASSES, NAME, STAND_INS, Lexicon, stand_in
from markov.model import Model

_SIZE = 24_000
_FEWEST_AUTHORS = 3
_LANDMARKS = 120
_ROUNDS = 30
_SUBJECTS = ("i", "he", "she", "we", "they", "thou", "who")
_ADVERBS = frozenset(
    "never always also only just still then now even ever soon often once first too again "
    "almost sometimes rather alone all both himself herself myself".split()
)


def fit_lexicon(models: Sequence[Model]) -> Lexicon:
    """List the words that several authors use, and cluster them by their neighbours."""
    tokens = [*STAND_INS, *_common_tokens(models)]
    blank = Lexicon(tokens, np.zeros(len(tokens), np.uint8), np.zeros(len(tokens), np.bool_))
    parts = []
    for model in models:
        entries = blank.look_up(model.vocabulary.spellings())
        firsts, seconds, counts = model.pair_counts()
        parts.append((entries[firsts], entries[seconds], counts))
    firsts, seconds, counts = map(np.concatenate, zip(*parts, strict=True))
    classes = _cluster(firsts, seconds, counts, len(tokens)).astype(np.uint8)
    return Lexicon(tokens, classes, _finite_verbs(tokens, firsts, seconds, counts))


def _common_tokens(models: Sequence[Model]) -> list[str]:
    rates: Counter[str] = Counter()
    users: Counter[str] = Counter()
    for model in models:
        counts = model.token_counts()
        for spelling, rate in zip(model.vocabulary.spellings(), counts / counts.sum(), strict=True):
            is_name = stand_in(spelling) == NAME and not _is_capitalised_word(spelling)
            if not is_name:
                rates[spelling.lower()] += rate**0.5  # The root keeps one author from ruling.
                users[spelling.lower()] += 1
    common = [token for token, _ in rates.most_common() if users[token] >= _FEWEST_AUTHORS]
    return common[:_SIZE]


def _is_capitalised_word(spelling: str) -> bool:
    return spelling in ("I", "O", "God") or spelling.startswith("I'") or spelling.endswith(".")


def _cluster(firsts: Ints, seconds: Ints, counts: Ints, size: int) -> Ints:
    """Run k-means on each entry's neighbours, which are described by their current classes."""
    random = np.random.default_rng(0)
    weights = np.sqrt(np.bincount(firsts, counts, size))
    landmarks = np.arange(size) < len(STAND_INS) + _LANDMARKS
    classes = np.zeros(size, np.intp)
    for round_ in range(_ROUNDS):
        contexts = np.where(landmarks, CLASSES + np.arange(size), classes)
        profiles = np.hstack(
            [
                _profile(firsts, contexts[seconds], counts),
                _profile(seconds, contexts[firsts], counts),
            ]
        )
        if round_ == 0:
            centres = _spread_out(profiles, weights, random)
        else:
            members = (classes == np.arange(CLASSES)[:, None]) * weights
            centres = members @ profiles
        centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9
        classes = (profiles @ centres.T).argmax(axis=1)
    return classes


def _profile(entries: Ints, contexts: Ints, counts: Ints) -> Floats:
    width, height = CLASSES + len(STAND_INS) + _LANDMARKS, int(entries.max()) + 1
    table = np.bincount(entries * width + contexts, counts, height * width).reshape(height, width)
    profile: Floats = np.sqrt(table / (table.sum(axis=1, keepdims=True) + 1e-9) / 2)
    return profile


def _spread_out(profiles: Floats, weights: Floats, random: np.random.Generator) -> Floats:
    """Choose starting centres among the common words, as k-means++ does."""
    profiles, weights = profiles[:3000], weights[:3000]
    chosen = [int(weights.argmax())]
    while len(chosen) < CLASSES:
        distances = (1 - (profiles @ profiles[chosen].T).max(axis=1)).clip(0) ** 2 * weights
        chosen.append(int(random.choice(len(profiles), p=distances / distances.sum())))
    return profiles[chosen]


def _finite_verbs(tokens: Sequence[str], firsts: Ints, seconds: Ints, counts: Ints) -> Flags:
    subjects = [entry for entry, token in enumerate(tokens) if token in _SUBJECTS]
    after_subject = np.bincount(seconds, counts * np.isin(firsts, subjects), len(tokens))
    is_adverb = np.array([token in _ADVERBS or token.endswith("ly") for token in tokens])
    finite: Flags = ~is_adverb & (after_subject > 0.07 * np.bincount(seconds, counts, len(tokens)))
    return finite
