"""Undoes layout: lists, and sentences that verses, stanzas or page breaks divided."""

import re

from markov.books.draft import Draft
from markov.books.shapes import ends_sentence

_BULLET = re.compile(r"(?:[-+•]|\d{1,4}[.)]) (?=\D)")


def strip_bullets(draft: Draft) -> None:
    """Remove the bullets and numbers that open paragraphs."""
    draft.edit("numbering", lambda text: text.partition(" ")[2] if _BULLET.match(text) else text)


def join_run_ons(draft: Draft, *, verses: bool) -> None:
    """Join each paragraph that stops in mid-sentence to the one that finishes it.

    In prose, a paragraph that introduces a speech or a letter stays apart from it.
    """
    groups: list[list[str]] = []
    for text in draft.paragraphs:
        if groups and _is_continued(groups[-1][-1], text, verses):
            groups[-1].append(text)
        else:
            groups.append([text])
    draft.paragraphs = [" ".join(group) for group in groups]


def _is_continued(text: str, following: str, verses: bool) -> bool:
    if ends_sentence(text):
        return False
    if verses or following[0].islower():
        return True
    return text.endswith((",", ";")) and following[0].isalpha()
