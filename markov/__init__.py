"""Markov models of authors: train them, quote them, and ask which one wrote a passage.

`markov.books` reads the files that books come in, and is imported only when asked for.
"""

from markov.attribution.judge import Attribution, Candidate, Judge, Match
from markov.attribution.panel import Panel
from markov.errors import (
    MarkovError,
    ModelFileError,
    ModelVersionError,
    NoQuoteError,
    NotCachedError,
    TooLittleTextError,
    UnknownWordError,
    UnreadableBookError,
)
from markov.model import MINIMUM_WORDS, Model, load_vocabulary, train
from markov.quoting.brief import DEFAULT_WILDNESS, LENGTHS, Brief, Length
from markov.quoting.successors import END_LABEL, Successor, Successors
from markov.quoting.writer import Writer
from markov.text.tokens import count_words

__all__ = [
    "DEFAULT_WILDNESS",
    "END_LABEL",
    "LENGTHS",
    "MINIMUM_WORDS",
    "Attribution",
    "Brief",
    "Candidate",
    "Judge",
    "Length",
    "MarkovError",
    "Match",
    "Model",
    "ModelFileError",
    "ModelVersionError",
    "NoQuoteError",
    "NotCachedError",
    "Panel",
    "Successor",
    "Successors",
    "TooLittleTextError",
    "UnknownWordError",
    "UnreadableBookError",
    "Writer",
    "count_words",
    "load_vocabulary",
    "train",
]
