"""Footnotes and their marks, tables, and whatever is set in square brackets."""

import re
from collections.abc import Iterator

from markov.books.draft import Draft, words_in

KIND = "notes and bracketed directions"
_LABEL = r"(?:\[\^?(?:\d{1,3}|[A-Za-z*])\]|\[\^\w+\]|\{\d{1,3}[a-z]?\}|\(\*\d{0,3}\))"
_NOTE = re.compile(rf"{_LABEL}:? |[†‡]|Footnotes?\b|[^.]{{0,80}}Transcriber['’]?s?['’]? note", re.I)
_MARK = re.compile(rf" ?{_LABEL}|[†‡]")
_STAR_AFTER_WORD = re.compile(r"\*(?<=[^ *]\*)")
_EMPHASIS = re.compile(r"\*++[^ *][^*]*+\*|[* ]+$")
_STAR_BEFORE_WORD = re.compile(r"\*(?=\w)")
_BRACKETED = re.compile(r" ?[\[{](?>(?:[^\[\]{}]++|[\[{][^\[\]{}]*+[\]}]){0,20})(?:[\]}]|$)")
_FIGURE = re.compile(r" \d")
_TABLE_RULES = ("+---", "|---", "| ---", "|:--", ".........")
_LONGEST_NOTE = 30  # Paragraphs; a bracket still open after these was a misprint.
_NOTE_REACH = 40  # Paragraphs from an asterisk to its note, at most.


def strip_notes(draft: Draft) -> None:
    """Remove notes, and their marks in the text."""
    draft.drop_at(KIND, _bracketed_runs(draft.paragraphs))
    draft.drop_at(KIND, _starred_notes(draft.paragraphs))
    notes = [at for at, text in enumerate(draft.paragraphs) if _NOTE.match(text)]
    if len(notes) < len(draft.paragraphs) / 2:  # Otherwise the labels number the text itself.
        draft.drop_at(KIND, notes)
    draft.drop("tables", _is_table)


def strip_marks(draft: Draft) -> None:
    """Remove what is left within paragraphs: brackets, notes' marks and asterisks."""
    draft.edit(KIND, _without_marks)


def _without_marks(text: str) -> str:
    if "[" in text or "{" in text or "*" in text or "†" in text or "‡" in text:
        revised = _BRACKETED.sub("", _MARK.sub("", text)).replace("*", "").replace("]", "")
        return revised.lstrip(" .,;:") if text.startswith("[") else revised
    return text


def _is_table(text: str) -> bool:
    if text.startswith("| ") or any(text.count(rule) > 1 for rule in _TABLE_RULES):
        return True
    return text[-1].isdigit() and len(_FIGURE.findall(text)) > max(3, words_in(text) / 8)


def _starred_notes(paragraphs: list[str]) -> Iterator[int]:
    """Paragraphs that open with an asterisk soon after a word was marked with one."""
    reach = -1
    for at, text in enumerate(paragraphs):
        if "*" not in text:
            continue
        if text.startswith("*") and at <= reach and not _EMPHASIS.match(text):
            reach = at + _NOTE_REACH
            yield at
        elif _STAR_AFTER_WORD.search(text) and not _STAR_BEFORE_WORD.search(text):
            reach = at + _NOTE_REACH


def _bracketed_runs(paragraphs: list[str]) -> Iterator[int]:
    """The paragraphs of notes and captions that open in one paragraph and close in a later."""
    opened = None
    for at, text in enumerate(paragraphs):
        if opened is None and not text.startswith("["):
            continue
        depth = text.count("[") - text.count("]")
        if depth > 0 and text.startswith("["):
            opened = at
        elif opened is not None and depth < 0:
            yield from range(opened, at + 1)
            opened = None
        elif opened is not None and at - opened > _LONGEST_NOTE:
            opened = None
