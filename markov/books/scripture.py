"""Books numbered by chapter and verse."""

import re

from markov.books.draft import Draft
from markov.books.shapes import ends_sentence

_NUMBER = re.compile(r"(\d{1,3}):(\d{1,3})\b[.:]? ?")
_FEWEST_VERSES = 10


def is_scripture(draft: Draft) -> bool:
    """Whether verses like `3:16` make up much of the book."""
    verses = sum(1 for text in draft.paragraphs if _NUMBER.match(text))
    return verses >= max(_FEWEST_VERSES, len(draft.paragraphs) / 2)


def keep_verses(draft: Draft) -> None:
    """Remove verse numbers, and the summaries and notes that stand between verses."""
    draft.drop_at("summaries and notes", _commentary(draft.paragraphs))
    draft.edit("verse numbers", lambda text: _NUMBER.sub("", text))


def _commentary(paragraphs: list[str]) -> list[int]:
    return [
        at
        for at, text in enumerate(paragraphs)
        if not _NUMBER.match(text) and not (at and _continues(paragraphs[at - 1], text))
    ]


def _continues(previous: str, text: str) -> bool:
    """Whether an unnumbered paragraph is the rest of a verse that a blank line cut in two."""
    return bool(_NUMBER.search(previous)) and not ends_sentence(previous) and "..." not in text
