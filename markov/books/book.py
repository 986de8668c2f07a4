"""The one path from a file's bytes to an author's words."""

from collections.abc import Mapping
from dataclasses import dataclass

from markov.books.capitals import lower_verse
from markov.books.decoding import decode
from markov.books.draft import Draft
from markov.books.flow import join_run_ons
from markov.books.gutenberg import strip_boilerplate
from markov.books.notes import strip_notes
from markov.books.paragraphs import find_paragraphs
from markov.books.plays import strip_play
from markov.books.rules import Rules, apply_rules
from markov.books.scripture import is_scripture, keep_verses
from markov.books.sections import strip_sections
from markov.books.shapes import is_heading


@dataclass(frozen=True)
class Book:
    """A cleaned book."""

    title: str | None
    """The title, if the file states one."""
    text: str
    """The author's own words, one paragraph a line."""
    removed: Mapping[str, int]
    """How many words of each kind were cleaned away, most first."""


def read_book(raw: bytes, name: str = "", rules: Rules | None = None) -> Book:
    """Read and clean a book. Raises `UnreadableBookError`, which mentions `name`, if it is none."""
    draft = Draft(find_paragraphs(decode(raw, name).replace("_", "")))
    title = strip_boilerplate(draft)
    apply_rules(draft, rules or Rules())
    if is_scripture(draft):
        keep_verses(draft)
        strip_notes(draft)
        join_run_ons(draft, verses=True)
    else:
        strip_sections(draft)
        strip_notes(draft)
        draft.edit("markup", lambda text: text.replace("*", ""))
        strip_play(draft)
        draft.drop("headings", is_heading)
        join_run_ons(draft, verses=False)
        lower_verse(draft)
    return Book(title, "\n".join(draft.paragraphs), dict((+draft.removed).most_common()))
