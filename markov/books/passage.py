"""Read a file that is to be attributed. Unlike a book for training, it may be a single line."""

from markov.books.draft import Draft
from markov.books.formats import read_lines
from markov.books.gutenberg import strip_boilerplate
from markov.books.paragraphs import find_paragraphs


def read_passage(raw: bytes, name: str = "") -> str:
    """Return a file's text without its markup or Project Gutenberg's licence."""
    draft = Draft(find_paragraphs(read_lines(raw, name)[1]))
    strip_boilerplate(draft)
    return "\n".join(draft.paragraphs)
