"""Footnotes and their marks, illustration tags, and whatever else is set in square brackets."""

import re

from markov.books.draft import Draft

_LABEL = r"(?:\[\^?(?:\d{1,3}|[A-Za-z*])\]|\{\d{1,3}[a-z]?\}|\(\*\d{1,3}\))"
_NOTE = re.compile(
    rf"{_LABEL}:? |\*+(?=[^*]*$)(?! *$)|[†‡]|Footnotes?\b|Transcriber['’]?s?['’]? note", re.I
)
_MARK = re.compile(rf" ?{_LABEL}|[†‡]")
_BRACKETED = re.compile(r" ?(?:\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,5000}+(?:\]|$)|\{[^{}]{0,200}\})")
_LONGEST_NOTE = 30  # Paragraphs; a bracket still open after these was a misprint.


def strip_notes(draft: Draft) -> None:
    """Remove notes, and their marks in the text."""
    draft.drop_at("notes and directions", _bracketed_runs(draft.paragraphs))
    draft.drop("notes and directions", _NOTE.match)
    draft.edit("notes and directions", _without_brackets)


def _without_brackets(text: str) -> str:
    if not any(mark in text for mark in "[{*†‡"):
        return text
    revised = _BRACKETED.sub("", _MARK.sub("", text))
    return revised.lstrip(" .,;:") if text.startswith("[") else revised


def _bracketed_runs(paragraphs: list[str]) -> list[int]:
    """The paragraphs of notes and captions that open in one paragraph and close in a later."""
    positions: list[int] = []
    opened = None
    for at, text in enumerate(paragraphs):
        if opened is None and not text.startswith("["):
            continue
        depth = text.count("[") - text.count("]")
        if depth > 0 and text.startswith("["):
            opened = at
        elif opened is not None and depth < 0:
            positions += range(opened, at + 1)
            opened = None
        elif opened is not None and at - opened > _LONGEST_NOTE:
            opened = None
    return positions
