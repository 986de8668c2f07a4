"""Fit the attribution weights on passages from held-out books."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from markov.arrays import Floats, Ints
from markov.attribution.calibration import discount, softmax
from markov.attribution.habits import Topics
from markov.attribution.passage import Passage
from markov.attribution.weights import Weights
from markov.fitting.folds import Fold, excerpt
from markov.fitting.optimise import fit_softmax, log_loss, minimise
from markov.fitting.terms import as_weights, measure_terms
from markov.fitting.topics import fit_topics
from markov.model import Model, train

_FITTING_WORDS = 100
_PASSAGES_PER_AUTHOR = {10: 60, 25: 60, _FITTING_WORDS: 150, 300: 40, 1_000: 15}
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

    def trial(models: Sequence[Model], words: int, count: int, handicapped: bool) -> Trial:
        names, texts = zip(*fold.passages(words, count, random.getrandbits(32)), strict=True)
        terms = measure_terms([Passage.read(text) for text in texts], models, topics)
        return Trial(words, terms, np.array([authors.index(name) for name in names]), handicapped)

    whole = [train(works) for works in fold.training.values()]
    for words, count in _PASSAGES_PER_AUTHOR.items():
        yield trial(whole, words, count, handicapped=False)
    for _ in range(_HANDICAPPED_ROUNDS):
        models = list(whole)
        chosen = random.sample(range(len(authors)), len(authors) // 3)
        for author, words in zip(chosen, _SMALL_AUTHORS, strict=False):
            models[author] = train([excerpt(fold.training[authors[author]], words, random)])
        yield trial(models, _FITTING_WORDS, 50, handicapped=True)


def fit_trials(trials: Sequence[Trial], topics: Topics) -> Weights:
    """Fit the score on passages of one length, then its calibration on those of every length."""
    fitting = [trial for trial in trials if trial.words == _FITTING_WORDS]
    fitted = fit_softmax(
        np.concatenate([trial.terms for trial in fitting]),
        np.concatenate([trial.truths for trial in fitting]),
    )
    scored = [(trial, trial.terms @ fitted) for trial in trials if not trial.handicapped]

    def loss(calibration: Floats) -> float:
        return sum(
            log_loss(softmax(discount(scores, trial.words, calibration)), trial.truths)
            for trial, scores in scored
        )

    return as_weights(fitted, topics, minimise(loss, np.array([1.0, 0.0, 1.0])))


def fit_weights(corpus: Mapping[str, Sequence[str]], folds: Sequence[Fold]) -> Weights:
    """Fit everything. Each fold has topics of its own, so that its held-out books stay unseen."""
    trials = [
        trial
        for seed, fold in enumerate(folds)
        for trial in run_trials(fold, fit_topics(fold.training.values()), seed)
    ]
    return fit_trials(trials, fit_topics(corpus.values()))
