"""A book part-way through cleaning, with an account of what it has lost."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field


@dataclass
class Draft:
    """Paragraphs that are never empty and have single spaces; `removed` maps a kind to words."""

    paragraphs: list[str]
    removed: Counter[str] = field(default_factory=Counter)

    def drop(self, kind: str, unwanted: Callable[[str], object]) -> None:
        """Remove the paragraphs for which `unwanted` is true."""
        self.drop_at(kind, [at for at, text in enumerate(self.paragraphs) if unwanted(text)])

    def drop_at(self, kind: str, positions: Iterable[int]) -> None:
        """Remove the paragraphs at these positions."""
        if doomed := set(positions):
            self.removed[kind] += sum(words_in(self.paragraphs[at]) for at in doomed)
            self.paragraphs = [text for at, text in enumerate(self.paragraphs) if at not in doomed]

    def edit(self, kind: str, revise: Callable[[str], str]) -> None:
        """Replace each paragraph with its revision, and drop those that nothing is left of."""
        kept = []
        for text in self.paragraphs:
            if (revised := revise(text)) != text:
                revised = " ".join(revised.split()) if "  " in revised else revised.strip()
                self.removed[kind] += max(words_in(text) - words_in(revised), 0)
            if revised:
                kept.append(revised)
        self.paragraphs = kept


def words_in(paragraph: str) -> int:
    """How many space-separated words a paragraph has."""
    return paragraph.count(" ") + bool(paragraph)
