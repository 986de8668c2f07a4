import math

import numpy as np
import pytest

from markov import Judge, Panel, train
from markov.evaluation.guesses import Guesses
from markov.evaluation.holdout import hold_out_each_work
from markov.evaluation.methods import Classic
from markov.fitting.folds import make_folds
from markov.fitting.optimise import fit_softmax
from markov.fitting.weights import fit_weights
from tests.support.prose import invented_book


def test_the_classic_model_matches_a_worked_example():
    corpus = {
        "ada": {"first": "the owl sat the owl ran the fox", "second": "the owl sat down"},
        "bea": {"only": "the owl hid"},
    }
    method = Classic({author: [*works.values()] for author, works in corpus.items()})

    _, second = hold_out_each_work(corpus, method, passages=1)

    # V is 7. Ada has "the owl" 2 times in 3 and "owl sat" 1 in 2; Bea has only "the owl".
    ada, bea = 2 / 3 * 1 / 2 * 1 / 7, 1 * 1 / 7 * 1 / 7
    assert np.exp(second.scores) == pytest.approx([ada, bea])
    assert (second.title, second.rank) == ("second", 1)
    assert second.margin == pytest.approx(math.log(7 / 3))


def test_accuracy_and_calibration_are_averaged_over_authors():
    sure_of_first = np.log([0.9, 0.1])
    guesses = Guesses.of([(0, sure_of_first)] * 3 + [(1, sure_of_first)])

    assert guesses.accuracy == pytest.approx(0.5)
    assert guesses.calibration_error == pytest.approx(0.4)
    assert guesses.confusions().tolist() == [[1, 0], [1, 0]]


def test_folds_hold_out_each_work_once_and_never_train_on_it():
    folds = [*make_folds({"ada": ["a", "bb", "ccc", "dddd"], "bea": ["only"]})]

    assert sorted(work for fold in folds for work in fold.held_out["ada"]) == [
        "a",
        "bb",
        "ccc",
        "dddd",
    ]
    assert not any(set(fold.training["ada"]) & set(fold.held_out["ada"]) for fold in folds)
    assert not any("bea" in fold.held_out for fold in folds)


def test_fitting_finds_the_weights_that_made_the_choices():
    random = np.random.default_rng(0)
    terms = random.standard_normal((5000, 4, 2), np.float32)
    truths = (terms @ [2, -1] + random.gumbel(size=(5000, 4))).argmax(axis=1)

    assert fit_softmax(terms, truths) == pytest.approx([2, -1], abs=0.15)


def test_freshly_fitted_weights_attribute_unseen_text():
    names = ("ada", "bea", "cy")
    corpus = {name: [invented_book(1500, name, seed) for seed in range(3)] for name in names}

    weights = fit_weights(corpus, [next(make_folds(corpus))])

    judge = Judge(Panel.of({name: train(corpus[name]) for name in names}, weights), weights=weights)
    assert judge.rank(invented_book(1500, "bea", seed=9)).ranking[0].author == "bea"
