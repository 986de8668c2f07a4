"""Fit the attribution weights on passages from held-out books."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from markov.arrays import Floats, Ints
from markov.attribution.calibration import LENGTHS, discount, softmax
from markov.attribution.habits import Topics
from markov.attribution.passage import Passage
from markov.attribution.weights import Weights
from markov.fitting.folds import Fold, excerpt
from markov.fitting.optimise import fit_softmax, minimise
from markov.fitting.terms import TermMeter, as_weights, with_length
from markov.fitting.topics import fit_topics
from markov.model import train

# How many passages of each length to take from each author.
_PASSAGES = dict(zip(LENGTHS, (50, 160, 90, 40, 12), strict=True))
_HANDICAPPED_PASSAGES = {25: 40, 100: 30, 300: 10}
# Roughly what calibration will find, so that all lengths can be fitted at once.
_LENGTH_POWER = -0.4
_SMALL_AUTHORS = (2_000, 5_000, 10_000, 10_000, 10_000, 20_000, 30_000, 60_000)
_HANDICAPPED_ROUNDS = 3


@dataclass(frozen=True)
class Trial:
    """The terms of the scores of some passages of one length, and who wrote each."""

    words: int
    terms: Floats
    truths: Ints
    handicapped: bool
    """Whether some of the authors were given only a little of their text."""


def run_trials(fold: Fold, topics: Topics, seed: int = 0) -> Iterator[Trial]:
    """Score the fold's held-out passages, with the authors whole and then with some cut short."""
    authors, random = list(fold.training), Random(seed)

    def trials(meter: TermMeter, counts: Mapping[int, int], handicapped: bool) -> Iterator[Trial]:
        for words, count in counts.items():
            names, texts = zip(*fold.passages(words, count, random.getrandbits(32)), strict=True)
            terms = np.stack([meter.measure(Passage.read(text)) for text in texts])
            yield Trial(words, terms, np.array([*map(authors.index, names)]), handicapped)

    whole = [train(works) for works in fold.training.values()]
    yield from trials(TermMeter(whole, topics), _PASSAGES, handicapped=False)
    for _ in range(_HANDICAPPED_ROUNDS):
        models = list(whole)
        chosen = random.sample(range(len(authors)), len(authors) // 3)
        for author, words in zip(chosen, _SMALL_AUTHORS, strict=False):
            models[author] = train([excerpt(fold.training[authors[author]], words, random)])
        yield from trials(TermMeter(models, topics), _HANDICAPPED_PASSAGES, handicapped=True)


def fit_trials(trials: Sequence[Trial], topics: Topics) -> Weights:
    """Fit the score on passages of middling length, then its calibration on all of them."""
    fitting = [trial for trial in trials if trial.words in _HANDICAPPED_PASSAGES]
    scaled = (with_length(t.terms * (t.words / 100) ** _LENGTH_POWER, t.words) for t in fitting)
    fitted = fit_softmax(np.concatenate([*scaled]), np.concatenate([t.truths for t in fitting]))
    scored = [(t, with_length(t.terms, t.words) @ fitted) for t in trials if not t.handicapped]

    def loss(calibration: Floats) -> float:
        """Score the leader's percentage, which is the one that people read, by Brier's rule."""
        errors = (
            softmax(discount(scores, trial.words, calibration)).max(axis=1)
            - (scores.argmax(axis=1) == trial.truths)
            for trial, scores in scored
        )
        return sum(float(np.mean(error**2)) for error in errors)

    guess = _LENGTH_POWER * np.log(np.array(LENGTHS) / 100)
    return as_weights(fitted, topics, minimise(loss, guess))


def fit_weights(corpus: Mapping[str, Sequence[str]], folds: Sequence[Fold]) -> Weights:
    """Fit everything. Each fold has topics of its own, so that its held-out books stay unseen."""
    trials = [
        trial
        for seed, fold in enumerate(folds)
        for trial in run_trials(fold, fit_topics(fold.training.values()), seed)
    ]
    return fit_trials(trials, fit_topics(corpus.values()))
