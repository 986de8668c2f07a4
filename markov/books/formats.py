"""Every format to one kind of plain text. A file's content decides its format."""

import re
import unicodedata

from markov.books.decoding import decode, describe
from markov.books.epub import read_epub
from markov.books.html import read_html
from markov.books.markdown import strip_markdown
from markov.errors import UnreadableBookError

_HTML = re.compile(r"\s*<(?:!doctype html|\?xml|html|head|body|meta|title)\b", re.I)
_HTML_FRAGMENT = re.compile(r"<(?:p|div|h[1-6])[ >]", re.I)
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_NOT_BOOKS = {"{\\rtf": "rich text (RTF)", "<svg": "an image"}
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060]")
_PILE = re.compile(r"([^\0-\u02ff](?<!\w)[^\0-\u02ff\w]{31})[^\0-\u02ff\w]+")
_MOST_SHORT_LINES = 1_000_000
_SHORT_LINE = 15  # Characters, on average.


def read_plain_text(raw: bytes, name: str) -> tuple[str | None, str]:
    """The title that a file's format records, and its text with each heading marked `# `."""
    title, text = read_epub(raw, name) if raw.startswith(b"PK\x03\x04") else _read_page(raw, name)
    markdown_title, text = strip_markdown(_INVISIBLE.sub("", text))
    if text.count("\n") > max(_MOST_SHORT_LINES, len(text) // _SHORT_LINE):
        raise UnreadableBookError(
            f"{describe(name)} has over a million very short lines, so it is a list, not a book."
        )
    return title or markdown_title, _compose(text)


def _compose(text: str) -> str:
    """Give each accented letter one spelling. Sorting a long pile of accents would be quadratic."""
    return text if text.isascii() else unicodedata.normalize("NFC", _PILE.sub(r"\1", text))


def _read_page(raw: bytes, name: str) -> tuple[str | None, str]:
    text = decode(raw, name)
    for opening, kind in _NOT_BOOKS.items():
        if text.startswith(opening):
            raise UnreadableBookError(f"{describe(name)} is {kind}. Save the book as plain text.")
    return read_html(text) if _is_html(text, name) else (None, text)


def _is_html(text: str, name: str) -> bool:
    if _HTML.match(text):
        return True
    # Markdown may hold a few tags too, so a fragment needs its name or many of them to count.
    tags = len(_HTML_FRAGMENT.findall(text, 0, 20_000))
    return tags > 9 or ("<" in text and name.lower().endswith(_HTML_SUFFIXES))
