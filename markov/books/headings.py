"""Headings, and what printers set under them: chapter summaries and epigraphs."""

import re
from collections.abc import Callable, Iterator

from markov.books.draft import Draft
from markov.books.shapes import (
    ends_sentence,
    is_division,
    is_heading,
    is_prose,
    is_title_case,
    runs_on,
)

_DASH = re.compile(r" ?(?:--|—) ?")
_SOURCE = re.compile(r"(?:^|[.!?\"'”’] ?)(?:--|—) ?([A-Z][^—]{2,90})$")
_PLAIN_PHRASE = re.compile(r"(?:[IVXL]+\. )?\w[\w'’-]*(?: [\w'’-]+){0,7}")
_LONGEST_TITLE = 100  # Characters.
_FEWEST_TOPICS = 4
_LONGEST_TOPIC = 60  # Characters, on average.
_LONGEST_EPIGRAPH = 3  # Paragraphs.


def strip_headings(draft: Draft, is_speech: Callable[[str], bool]) -> None:
    """Remove headings. `is_speech` protects a play's short lines, which can look like titles."""
    paragraphs = draft.paragraphs
    headings = {
        at for at, text in enumerate(paragraphs) if is_heading(text) and not is_speech(text)
    }
    if sum(len(paragraphs[at]) for at in headings) > sum(map(len, paragraphs)) / 2:
        # The book is typed in capitals, so they mark nothing.
        headings = {at for at in headings if is_division(paragraphs[at])}
    headings |= {at for at in range(len(paragraphs) - 1) if _is_plain_title(paragraphs, at)}
    headings |= {at + 1 for at in headings if any(map(_is_summary, paragraphs[at + 1 : at + 2]))}
    epigraphs = {paragraphs[at] for at in _epigraphs(paragraphs, headings)}
    draft.drop_at("headings", headings)
    draft.drop("other people's words", epigraphs.__contains__)


def _is_plain_title(paragraphs: list[str], at: int) -> bool:
    """Whether a few words with no stop follow a chapter's number, or stand before running text."""
    text, following = paragraphs[at : at + 2]
    if len(text) > _LONGEST_TITLE or ends_sentence(text) or runs_on(text) or following[0].islower():
        return False
    if at > 0 and is_division(paragraphs[at - 1]):
        return True
    return bool(_PLAIN_PHRASE.fullmatch(text)) and is_prose(following)


def _is_summary(text: str) -> bool:
    """Whether `text` lists a chapter's topics between dashes."""
    topics = _DASH.split(text)
    return (
        len(topics) >= _FEWEST_TOPICS
        and len(text) < _LONGEST_TOPIC * len(topics)
        and text[0].isalpha()
        and sum(topic[:1].isupper() for topic in topics) > 0.8 * len(topics)
    )


def _epigraphs(paragraphs: list[str], headings: set[int]) -> Iterator[int]:
    """Quotations that follow a heading and end with a dash and their source."""
    for heading in headings:
        for at in range(heading + 1, min(heading + 1 + _LONGEST_EPIGRAPH, len(paragraphs))):
            source = _SOURCE.search(paragraphs[at][-100:])
            if source and is_title_case(source[1]) and source[1][-1] not in "!?\"”’'-":
                yield from range(heading + 1, at + 1)
            if source or at in headings or not _is_quotation(paragraphs[at]):
                break


def _is_quotation(text: str) -> bool:
    return text.startswith(tuple("\"'“‘«")) or not is_prose(text)
