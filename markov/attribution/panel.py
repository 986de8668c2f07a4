"""A group of authors, with their evidence merged so that one look-up serves them all."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from markov.arrays import Hashes, Ints, offsets_of
from markov.attribution.features import KINDS, PAIRS, Triples, count_triples
from markov.attribution.index import MOST_AUTHORS, Index
from markov.attribution.letters import letter_ratios
from markov.attribution.weights import Weights, load_weights
from markov.cache import derive
from markov.errors import MarkovError
from markov.model import Model


@dataclass(frozen=True)
class Dossiers:
    """All that scoring needs of some authors, each taken from that author's model alone."""

    index: Index
    sizes: NDArray[np.float32]
    """How many tokens each author wrote."""
    habits: NDArray[np.float32]
    """What each use of a habit adds to each author's score, with shape (habits, authors)."""
    letters: NDArray[np.float32]
    """Each author's log ratio for each run of letters, with shape (runs, authors)."""
    fingerprints: Hashes
    fingerprint_offsets: Ints

    @classmethod
    def compile(cls, models: Iterable[Model], weights: Weights) -> "Dossiers":
        """Take one model at a time, so that they need not all be in memory."""
        sizes, habits, letters, fingerprints = [], [], [], []

        def evidence() -> Iterator[tuple[Hashes, Ints]]:
            for model in models:
                letters.append(letter_ratios(model, weights.topics.letter_rates))
                fingerprints.append(model.fingerprints)
                triples, counts = count_triples(model)
                del model  # It is the largest thing here.
                sizes.append(counts.sum())
                habits.append(weights.habits @ weights.topics.terms(triples, counts))
                yield _count_keys(triples, counts)

        return cls(
            Index.build(evidence()),
            np.array(sizes, np.float32),
            np.stack(habits, axis=1, dtype=np.float32),
            np.stack(letters, axis=1, dtype=np.float32),
            np.concatenate(fingerprints),
            offsets_of(np.array([len(each) for each in fingerprints])),
        )


@dataclass(frozen=True)
class Panel:
    """Candidates for a `Judge`. One large panel is much faster than many small ones."""

    authors: tuple[str, ...]
    dossiers: Dossiers

    @classmethod
    def of(cls, models: Mapping[str, Model], weights: Weights | None = None) -> "Panel":
        """Make a panel in memory, from models by name."""
        return cls(_names(models), Dossiers.compile(models.values(), weights or load_weights()))

    @classmethod
    def open(
        cls, paths: Mapping[str, Path | str], cache: Path | str, *, build: bool = True
    ) -> "Panel":
        """Make a panel from model files by name, keeping what is derived in the `cache` folder.

        Without `build`, raises `NotCachedError` rather than take seconds over the first call.
        """

        def compile_() -> Dossiers:
            return Dossiers.compile(map(Model.load, paths.values()), load_weights())

        names, models = _names(paths), [*map(Path, paths.values())]
        return cls(names, derive(Dossiers, models, Path(cache), compile_ if build else None))


def _names(authors: Mapping[str, object]) -> tuple[str, ...]:
    if not 1 <= len(authors) <= MOST_AUTHORS:
        raise MarkovError(f"A panel holds from 1 to {MOST_AUTHORS:,} authors.")
    return tuple(authors)


def _count_keys(triples: Triples, counts: Ints) -> tuple[Hashes, Ints]:
    all_keys, all_counts = [], []
    for kind in range(len(KINDS)):
        keys, inverse = np.unique(triples.keys(slice(kind, kind + 1))[0], return_inverse=True)
        totals = np.bincount(inverse, counts).astype(np.int32)
        # Longer n-grams that occur once are most of the table, and little of the evidence.
        kept = totals > int(kind > PAIRS)
        all_keys.append(keys[kept])
        all_counts.append(totals[kept])
    return np.concatenate(all_keys), np.concatenate(all_counts)
