"""Fit every shared file, each from the ones before it."""

from collections.abc import Collection, Mapping, Sequence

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


def fit_everything(corpus: Mapping[str, Sequence[str]], kin: Collection[str] = ()) -> None:
    """Replace the files in `FITTED`, or leave them all as they were.

    Authors who are `kin` have no books of their own to hold out, so the weights do without them.
    """
    distinct = {author: works for author, works in corpus.items() if author not in kin}
    if sum(len(works) > 2 for works in distinct.values()) < _FEWEST_AUTHORS:
        raise MarkovError(f"Fitting needs {_FEWEST_AUTHORS} authors with three works or more each.")
    before = {path: path.read_bytes() for path in FITTED.iterdir()}
    try:
        fit_lexicon([train(works, order=1) for works in corpus.values()]).save(
            FITTED / "lexicon.npz"
        )
        load_lexicon.cache_clear()
        np.save(FITTED / "meanings.npy", fit_meanings(corpus.values()))
        fit_weights(distinct, [*make_folds(distinct)]).save(FITTED / "weights.npz")
    except BaseException:  # The files make sense only as a set.
        for path, content in before.items():
            path.write_bytes(content)
        raise
    finally:
        load_lexicon.cache_clear()
        load_weights.cache_clear()
