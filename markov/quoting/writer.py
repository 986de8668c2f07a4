"""The face of the quoting package."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from random import Random

from markov.cache import derive
from markov.errors import MarkovError
from markov.model import Model
from markov.quoting.brief import Brief, Length
from markov.quoting.composing import Composer
from markov.quoting.source import Source
from markov.quoting.steering import Phrase
from markov.quoting.style import is_clutter, reads_well, repeats_itself
from markov.quoting.successors import Successors, find_successors
from markov.text.joining import join, recase
from markov.text.tokens import BOUNDARY, is_word
from markov.vocabulary import encode


@dataclass(frozen=True)
class Writer:
    """Makes quotes in one author's voice. It never changes, so threads may share one."""

    _source: Source

    @classmethod
    def of(cls, model: Model) -> "Writer":
        """Make a writer in memory."""
        return cls(Source.arrange(model))

    @classmethod
    def open(cls, path: Path | str, cache: Path | str, *, build: bool = True) -> "Writer":
        """Make a writer from a model file, keeping what is derived in the `cache` folder.

        Without `build`, raises `NotCachedError` rather than take a second over the first call.
        """

        def arrange() -> Source:
            return Source.arrange(Model.load(path))

        return cls(derive(Source, [Path(path)], Path(cache), arrange if build else None))

    def write(
        self,
        brief: Brief = Brief(),  # noqa: B008 - a Brief is frozen
        *,
        seed: int | None = None,
        accept: Callable[[str], bool] = lambda text: True,
        blend: "Writer | None" = None,
    ) -> str:
        """Return a quote that is provably not a copy, and that `accept` agrees to.

        With `blend`, the two authors take turns, and each supplies at least a third of the words.
        """
        sources = [self._source, blend._source] if blend and blend is not self else [self._source]
        return Composer(sources, brief, Random(seed), accept).compose()

    def opening(self, start: str, blend: "Writer | None" = None) -> str:
        """Return `start` as it will stand in a quote, after any opening quotation mark."""
        sources = [self._source, blend._source] if blend else [self._source]
        return join(Phrase.start(start, sources).tokens)

    def uses(self, phrase: str) -> bool:
        """Say whether the author uses every word of `phrase`."""
        return self._source.vocabulary.has_words(phrase)

    def says(self, phrase: str) -> bool:
        """Say whether the author uses `phrase` as a whole, as `about` needs."""
        try:
            return bool(Phrase.about(phrase, [self._source]))
        except MarkovError:
            return False

    def successors(self, phrase: str) -> Successors:
        """Return what follows `phrase`, with counts and probabilities."""
        return find_successors(self._source, phrase)

    def real_sentences(self, text: str, length: Length) -> list[str]:
        """Return the sentences of a book that could pass for quotes, set just as quotes are."""
        encoding = encode([text])
        spellings = encoding.vocabulary.spellings()
        tokens = (
            recase(spellings[id_]) if unusual else spellings[id_]
            for id_, unusual in zip(encoding.ids.tolist(), encoding.recased.tolist(), strict=True)
        )
        sentences = []
        for sentence in (list(run) for _, run in groupby(tokens, BOUNDARY.__eq__)):
            words = [token.lower() for token in sentence if is_word(token)]
            if length.fewest <= len(words) <= length.most and reads_well(sentence, words):
                sentences += (
                    []
                    if any(map(is_clutter, sentence)) or repeats_itself(words)
                    else [join(sentence)]
                )
        return sentences
