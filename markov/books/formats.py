"""Every format to one kind of plain text. A file's content decides its format."""

import re
import unicodedata
from collections.abc import Iterator

from markov.books.decoding import decode, describe
from markov.books.markdown import split_front_matter, strip_markdown
from markov.books.paragraphs import tidy_lines
from markov.errors import UnreadableBookError

_HTML = re.compile(r"\s*<(?:!doctype html|\?xml|html|head|body|meta|title)\b", re.I)
_HTML_FRAGMENT = re.compile(r"<(?:p|div|h[1-6])[ >]", re.I)
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_NOT_BOOKS = {"{\\rtf": "rich text (RTF)", "<svg": "an image"}
_COLOUR_CODE = r"(?<=\x1b)\[[\d;]{0,20}m"
_INVISIBLE = re.compile(rf"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060](?:{_COLOUR_CODE})?")
_PILE = re.compile(r"([^\0-\u02ff](?<!\w)[^\0-\u02ff\w]{31})[^\0-\u02ff\w]+")
_PIECE = 2**20  # Characters.
_MOST_SHORT_LINES = 1_000_000
_SHORT_LINE = 15  # Characters, on average.


def read_lines(raw: bytes, name: str) -> tuple[str | None, list[str]]:
    """The title that a file's format records, and its tidy lines, with headings marked `# `."""
    title, text = _read_format(raw, name)
    lines: list[str] = []
    for piece in _pieces(text):
        lines += tidy_lines(_compose(strip_markdown(_INVISIBLE.sub("", piece))))
        if len(lines) > max(_MOST_SHORT_LINES, len(text) // _SHORT_LINE):
            raise UnreadableBookError(
                f"{describe(name)} has over a million very short lines: it is a list, not a book."
            )
    return title, lines


def _pieces(text: str) -> Iterator[str]:
    """Parts that end at a line end. Rewriting the whole at once would hold several copies of it."""
    start = 0
    while start < len(text):
        window = start + _PIECE, start + 2 * _PIECE
        stop = text.find("\n\n", *window) + 1 or text.find("\n", window[0]) + 1 or len(text)
        yield text[start:stop]
        start = stop


def _compose(text: str) -> str:
    """Give each accented letter one spelling. Sorting a long pile of accents would be quadratic."""
    return text if text.isascii() else unicodedata.normalize("NFC", _PILE.sub(r"\1", text))


def _read_format(raw: bytes, name: str) -> tuple[str | None, str]:
    # The parsers take memory that a program which reads no book should not pay for.
    from markov.books.epub import read_epub
    from markov.books.html import read_html

    if raw.startswith(b"PK\x03\x04"):
        return read_epub(raw, name)
    text = decode(raw, name)
    for opening, kind in _NOT_BOOKS.items():
        if text.startswith(opening):
            raise UnreadableBookError(f"{describe(name)} is {kind}. Save the book as plain text.")
    return read_html(text) if _is_html(text, name) else split_front_matter(text)


def _is_html(text: str, name: str) -> bool:
    if _HTML.match(text):
        return True
    # Markdown may hold a few tags too, so a fragment needs its name or many of them to count.
    tags = len(_HTML_FRAGMENT.findall(text, 0, 20_000))
    return tags > 9 or ("<" in text and name.lower().endswith(_HTML_SUFFIXES))
