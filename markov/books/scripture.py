"""Books numbered by chapter and verse."""

import re

from markov.books.draft import Draft
from markov.books.shapes import ends_sentence, is_title_case

_NUMBER = re.compile(r"\d\d?\d?:\d{1,3}\b[.:]? ?")
_LATER_NUMBER = re.compile(r":\d")
_SUPPLIED_WORDS = re.compile(r"\[([a-z][a-z ]{0,40})\]")
_FEWEST_VERSES = 10
_RUN_TOGETHER = 0.03  # The share of verses with another after them in the same paragraph.


def is_scripture(draft: Draft) -> bool:
    """Whether verses like `3:16` make up much of the book."""
    verses = sum(1 for text in draft.paragraphs if _NUMBER.match(text))
    return verses >= max(_FEWEST_VERSES, len(draft.paragraphs) / 2)


def keep_verses(draft: Draft) -> None:
    """Remove verse numbers, and all that stands between verses.

    Where each verse has a paragraph, the other paragraphs are summaries and notes. Where verses
    run together, paragraphs break anywhere, and only headings can be told from the text.
    """
    verses = [text for text in draft.paragraphs if _NUMBER.match(text)]
    shared = sum(1 for text in verses if _LATER_NUMBER.search(text, 5))
    if shared < _RUN_TOGETHER * len(verses):
        draft.drop("summaries and notes", lambda text: not _NUMBER.match(text))
    else:
        draft.drop_at("front matter", range(draft.paragraphs.index(verses[0])))
        draft.drop("headings", _is_title)
    draft.edit("verse numbers", _without_numbers)


def _is_title(text: str) -> bool:
    if _NUMBER.match(text):
        return False
    return text.isupper() or (is_title_case(text) and not ends_sentence(text))


def _without_numbers(text: str) -> str:
    if opening := _NUMBER.match(text):
        text = text[opening.end() :]
    if _LATER_NUMBER.search(text):
        text = _NUMBER.sub("", text)
    # Some editions bracket the words that the translators supplied, which belong to the verse.
    return _SUPPLIED_WORDS.sub(r"\1", text) if "[" in text else text
