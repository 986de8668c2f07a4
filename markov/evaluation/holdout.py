"""Hold out each work in turn, and attribute it whole and in passages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from markov.arrays import Floats
from markov.errors import TooLittleTextError
from markov.evaluation.guesses import Guesses
from markov.evaluation.methods import Method
from markov.fitting.folds import cut_passages
from markov.text.tokens import count_words

PASSAGE_LENGTHS = (25, 100, 300)


@dataclass(frozen=True)
class Outcome:
    """Scores are in the order of the corpus's authors, of whom the true one is number `truth`."""

    title: str
    truth: int
    scores: Floats
    passages: list[tuple[int, Floats]]
    """The length and scores of each passage."""

    @property
    def best(self) -> int:
        return int(self.scores.argmax())

    @property
    def rank(self) -> int:
        return 1 + int((np.argsort(-self.scores, kind="stable") == self.truth).argmax())

    @property
    def margin(self) -> float:
        """The true author's log score less the best of the others'."""
        return float(self.scores[self.truth] - np.delete(self.scores, self.truth).max())


def hold_out_each_work(
    corpus: Mapping[str, Mapping[str, str]], method: Method, passages: int
) -> Iterator[Outcome]:
    """`corpus` has each author's works by title. One with a single work is only a candidate."""
    for truth, (author, works) in enumerate(corpus.items()):
        for title, text in works.items() if len(works) > 1 else ():
            score = method.retrained(author, [works[other] for other in works if other != title])
            scored, length = [], count_words(text)
            for words in PASSAGE_LENGTHS:
                for passage in cut_passages(text, words, min(passages, length // words)):
                    with suppress(TooLittleTextError):  # A row of asterisks, perhaps.
                        scored.append((words, score(passage)))
            yield Outcome(title, truth, score(text), scored)


def guesses_by_length(outcomes: Iterable[Outcome]) -> dict[int, Guesses]:
    by_length = defaultdict(list)
    for outcome in outcomes:
        for words, scores in outcome.passages:
            by_length[words].append((outcome.truth, scores))
    return {words: Guesses.of(scored) for words, scored in sorted(by_length.items())}
