"""The one path from a file's bytes to an author's words."""

from collections.abc import Mapping
from dataclasses import dataclass

from markov.books.capitals import lower_verse
from markov.books.contents import strip_contents
from markov.books.draft import Draft
from markov.books.flow import join_run_ons, strip_bullets
from markov.books.formats import read_lines
from markov.books.gutenberg import strip_boilerplate
from markov.books.headings import strip_headings
from markov.books.notes import strip_marks, strip_notes
from markov.books.paragraphs import find_paragraphs, lines_are_sentences
from markov.books.plays import Cast, part_speeches, strip_directions
from markov.books.rules import Rules, apply_rules
from markov.books.scripture import is_scripture, keep_verses
from markov.books.sections import strip_back_matter, strip_front_matter
from markov.books.shapes import is_division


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
    title, lines = read_lines(raw, name)
    is_list = lines_are_sentences(lines)
    draft = Draft(list(filter(None, lines)) if is_list else find_paragraphs(lines))
    del lines  # They are as large as the book.
    title = strip_boilerplate(draft) or title
    apply_rules(draft, rules or Rules())
    if is_scripture(draft):
        _clean_scripture(draft)
    elif is_list:
        _clean_list(draft)
    else:
        _clean_literature(draft)
    return Book(title, "\n".join(draft.paragraphs), dict((+draft.removed).most_common()))


def _clean_scripture(draft: Draft) -> None:
    keep_verses(draft)
    strip_marks(draft)
    join_run_ons(draft, verses=True)


def _clean_list(draft: Draft) -> None:
    """Without full stops a sentence looks like a title, so only the surest headings go."""
    draft.drop("headings", lambda text: text.startswith("# ") or is_division(text))
    strip_marks(draft)
    strip_bullets(draft)


def _clean_literature(draft: Draft) -> None:
    """Headings go late, because they show where the other parts begin and end."""
    part_speeches(draft)
    cast = Cast(draft.paragraphs)
    strip_back_matter(draft)
    strip_directions(draft, cast)
    strip_contents(draft)
    strip_front_matter(draft)
    strip_notes(draft)
    strip_marks(draft)
    strip_headings(draft, cast.is_speech)
    if cast.names:
        draft.edit("speaker names", cast.without_speaker)
    strip_bullets(draft)
    join_run_ons(draft, verses=False)
    lower_verse(draft)
