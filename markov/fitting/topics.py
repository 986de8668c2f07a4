"""Find the directions in which one author's text varies, as opposed to one author from another."""

from collections.abc import Iterable, Sequence

import numpy as np

from markov.arrays import Floats, Ints
from markov.attribution.features import Triples
from markov.attribution.habits import (
    COMMON_SHAPE_PAIRS,
    COMMON_WORDS,
    HABITS,
    SHAPES,
    TOPIC_GROUPS,
    Topics,
    habits_of,
    shape_pairs,
)
from markov.attribution.letters import count_letter_runs
from markov.fitting.components import principal_components
from markov.lexicon import load_lexicon
from markov.vocabulary import Encoding, encode

_PAGE = 300
_PAGES_PER_CHAPTER = 20
_PAGES_PER_AUTHOR = 400
_CHAPTER_WEIGHT = 3
_VARIANCE_FLOOR = 0.005


def fit_topics(authors: Iterable[Sequence[str]]) -> Topics:
    """Take the principal components of pages and chapters about each author's own mean."""
    encodings = [encode(works) for works in authors]
    streams = [_read(encoding) for encoding in encodings]
    pair_rates = sum(
        np.sqrt(np.bincount(pairs, minlength=SHAPES**2) / len(pairs))
        for pairs in map(shape_pairs, streams)
    )
    commonest = np.argsort(-np.asarray(pair_rates), kind="stable")[:COMMON_SHAPE_PAIRS]
    shape_pair_habits = np.full(SHAPES**2, HABITS, np.uint16)
    shape_pair_habits[commonest] = np.arange(COMMON_WORDS, HABITS)

    random = np.random.default_rng(0)
    means, deviations = [], []
    for stream in streams:
        pages = _count_pages(habits_of(stream, shape_pair_habits))
        whole = len(pages) - len(pages) % _PAGES_PER_CHAPTER
        chapters = pages[:whole].reshape(-1, _PAGES_PER_CHAPTER, HABITS).mean(axis=1)
        means.append(pages.mean(axis=0))
        sample = pages[random.permutation(len(pages))[:_PAGES_PER_AUTHOR]]
        for rows, weight in ((sample, 1), (chapters, _CHAPTER_WEIGHT)):
            deviations.append(
                (rows - means[-1]) * (weight / max(len(rows), 1) / len(streams)) ** 0.5
            )

    matrix = np.concatenate(deviations)
    spreads = np.sqrt(np.einsum("ij,ij->j", matrix, matrix) + _VARIANCE_FLOOR)
    matrix /= spreads
    directions = principal_components(matrix, TOPIC_GROUPS[-1])
    letter_rates = np.stack([*map(_letter_rates, encodings)]).mean(axis=0)
    return Topics(
        shape_pair_habits,
        np.mean(means, axis=0) / _PAGE,
        spreads / _PAGE**0.5,
        directions,
        letter_rates,
    )


def _letter_rates(encoding: Encoding) -> Floats:
    counts = count_letter_runs(encoding.vocabulary.spellings(), np.bincount(encoding.ids))
    rates: Floats = counts / counts.sum()
    return rates


def _read(encoding: Encoding) -> Triples:
    entries = load_lexicon().look_up(encoding.vocabulary.spellings()).astype(np.int32)
    ids = np.stack([np.roll(encoding.ids, lag) for lag in (2, 1, 0)])
    return Triples(encoding.vocabulary.hashes[ids], entries[ids])


def _count_pages(habits: Ints) -> Floats:
    pages = habits.shape[1] // _PAGE
    cells = habits[:, : pages * _PAGE] + np.arange(pages).repeat(_PAGE) * (HABITS + 1)
    counts = np.bincount(cells.ravel(), minlength=pages * (HABITS + 1))
    return counts.reshape(pages, -1)[:, :HABITS].astype(np.float32)
