"""Hold whole books out, so that every passage is judged as one from an unseen book."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

FOLDS = 3


@dataclass(frozen=True)
class Fold:
    training: Mapping[str, Sequence[str]]
    held_out: Mapping[str, Sequence[str]]

    def passages(self, words: int, per_author: int, seed: int = 0) -> list[tuple[str, str]]:
        """Return authors, each with a passage of `words` words from their held-out books."""
        return [
            (author, passage)
            for author, works in self.held_out.items()
            for passage in cut_passages(" ".join(works), words, per_author, seed)
        ]


def make_folds(corpus: Mapping[str, Sequence[str]]) -> Iterator[Fold]:
    """Hold out a third of each author's works at a time, mixing long works with short ones."""
    for fold in range(FOLDS):
        training, held_out = {}, {}
        for number, (author, works) in enumerate(corpus.items()):
            longest_first = list(enumerate(sorted(works, key=len, reverse=True), number))
            held = [work for place, work in longest_first if place % FOLDS == fold]
            kept = [work for place, work in longest_first if place % FOLDS != fold]
            training[author] = kept or held
            if kept and held:
                held_out[author] = held
        yield Fold(training, held_out)


def cut_passages(text: str, words: int, count: int, seed: int = 0) -> list[str]:
    """Return `count` runs of `words` words from random places; none if the text is shorter."""
    chunks, random = text.split(), Random(f"{seed} {words} {len(text)}")
    joiner = " "
    if len(chunks) * 30 < len(text):  # A script without spaces: each character is a word.
        chunks, joiner = list(text.replace("\n", "")), ""
    if len(chunks) < words:
        return []
    starts = (random.randint(0, len(chunks) - words) for _ in range(count))
    return [joiner.join(chunks[start : start + words]) for start in starts]


def excerpt(works: Sequence[str], words: int, random: Random) -> str:
    """Return about `words` words from one of the works, as someone with little text might add."""
    characters = int(words * 5.5)
    work = random.choice(
        [work for work in works if len(work) > characters] or [max(works, key=len)]
    )
    start = random.randint(0, max(len(work) - characters, 0))
    return work[start : start + characters]
