"""Fit every shared file, each from the ones before it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np

from markov.attribution.weights import load_weights
from markov.errors import MarkovError
from markov.fitting.classes import fit_lexicon
from markov.fitting.folds import make_folds
from markov.fitting.meanings import fit_meanings
from markov.fitting.weights import fit_weights
from markov.lexicon import FITTED, load_lexicon
from markov.model import train

_FEWEST_AUTHORS = 12


def fit_everything(corpus: Mapping[str, Sequence[str]], kin: Collection[str] = ()) -> Iterator[str]:
    """Replace the files in `FITTED`, and yield each one's name when it is done.

    Authors who are `kin` have no books of their own to hold out, so the weights do without them.
    """
    distinct = {author: works for author, works in corpus.items() if author not in kin}
    if sum(len(works) > 2 for works in distinct.values()) < _FEWEST_AUTHORS:
        raise MarkovError(f"Fitting needs {_FEWEST_AUTHORS} authors with three works or more each.")
    fit_lexicon([train(works, order=1) for works in corpus.values()]).save(FITTED / "lexicon.npz")
    load_lexicon.cache_clear()
    yield "lexicon.npz"
    np.save(FITTED / "meanings.npy", fit_meanings(corpus.values()))
    yield "meanings.npy"
    fit_weights(distinct, [*make_folds(distinct)]).save(FITTED / "weights.npz")
    load_weights.cache_clear()
    yield "weights.npz"
