"""Cleaning that only a reader of one particular book can know about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from markov.books.draft import Draft

KIND = "other people's words"


@dataclass(frozen=True)
class Rules:
    """Regular expressions, each matched against the opening of an unwrapped paragraph.

    Copies of a book differ, so a rule that matches nothing removes nothing.
    """

    start: str | None = None
    """The first paragraph to keep."""
    end: str | None = None
    """The first paragraph of what follows the author's text."""
    skip: Sequence[tuple[str, str]] = ()
    """Passages to remove: their first paragraph, and the first to keep after them."""
    drop: Sequence[str] = ()
    """Single paragraphs to remove wherever they occur."""
    labels: Sequence[str] = ()
    """Openings to remove from paragraphs that stay, such as speakers' names in a novel."""


def apply_rules(draft: Draft, rules: Rules) -> None:
    """Remove what `rules` points at."""
    if rules.start and (start := _find(draft, rules.start)):
        draft.drop_at(KIND, range(start))
    if rules.end and (end := _find(draft, rules.end)):
        draft.drop_at(KIND, range(end, len(draft.paragraphs)))
    for opening, sequel in rules.skip:
        first = _find(draft, opening)
        if first is not None and (stop := _find(draft, sequel, first + 1)):
            draft.drop_at(KIND, range(first, stop))
    for pattern in rules.drop:
        draft.drop(KIND, re.compile(pattern).match)
    for pattern in rules.labels:
        draft.edit("speaker names", partial(re.compile(f"^(?:{pattern})").sub, ""))


def _find(draft: Draft, pattern: str, start: int = 0) -> int | None:
    matches = re.compile(pattern).match
    positions = range(start, len(draft.paragraphs))
    return next((at for at in positions if matches(draft.paragraphs[at])), None)
