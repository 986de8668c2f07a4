"""HTML to plain text, with a blank line between paragraphs and `# ` before each heading."""

import re
from collections.abc import Mapping

from lxml import etree

from markov.errors import UnreadableBookError

_BLOCK = re.compile(
    r"p|div|h[1-6r]|li|[dou]l|d[dt]|blockquote|pre|t(?:able|r)|section|article|main|body|center"
)
_UNSEEN = re.compile(r"head|script|style|nav|aside|footer|figure|svg|rt|template|noscript|button")
_APPARATUS = re.compile(
    r"\b(?:pagenum|pageno|pagebreak|linenum|(?:foot|end|side|rear)notes?|noteref|fnanchor|toc"
    r"|caption|transnote|pg-boilerplate|titlepage|copyright-page|colophon|imprint)\b"
)
_NOTE_MARK = re.compile(r"\[?\d{1,3}\]?")
_SPACE = re.compile(r"\s+")
_DEEPEST = 100_000  # Elements within elements, each of which costs memory.
_CHUNK = 1 << 16


def read_html(markup: str) -> tuple[str | None, str]:
    """A page's title and its text."""
    page = _Page()
    parser = etree.HTMLParser(target=page, huge_tree=True)  # type: ignore[call-overload]
    for start in range(0, len(markup), _CHUNK):
        parser.feed(markup[start : start + _CHUNK])
    parser.close()
    return " ".join("".join(page.title).split()) or None, "".join(page.parts)


class _Page:
    """Receives the parser's events, so that no tree is ever held in memory."""

    def __init__(self) -> None:
        self.title: list[str] = []
        self.parts: list[str] = []
        self._open: list[str] = []
        self._hidden_from: int | None = None  # The depth of the element being passed over.
        self._preformatted = 0
        self._in_heading = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._open.append(tag)
        if len(self._open) > _DEEPEST:
            raise UnreadableBookError("The page's tags never close. Save it as plain text.")
        roles = " ".join(attributes.get(name, "") for name in ("class", "epub:type", "role"))
        is_wrapper = tag in ("html", "body")
        hidden = _UNSEEN.fullmatch(tag) or (_APPARATUS.search(roles) and not is_wrapper)
        if hidden and self._hidden_from is None:
            self._hidden_from = len(self._open)
        self._mark(tag, 1)

    def end(self, tag: str) -> None:
        self._mark(tag, -1)
        if self._hidden_from == len(self._open):
            self._hidden_from = None
        del self._open[-1:]

    def data(self, text: str) -> None:
        if self._open[-2:] == ["head", "title"]:
            self.title.append(text)
        elif self._hidden_from is not None:
            return
        elif "sup" not in self._open[-2:] or not _NOTE_MARK.fullmatch(text):
            self.parts.append(text if self._preformatted else _SPACE.sub(" ", text))

    def close(self) -> None:
        """The parser requires this method."""

    def _mark(self, tag: str, step: int) -> None:
        """Write what entering (`step` 1) or leaving (-1) an element does to the layout."""
        if self._hidden_from is not None:
            return
        if tag == "pre":
            self._preformatted += step
        if re.fullmatch("h[1-6]", tag):
            self._in_heading += step
            self.parts.append("\n\n# " if step > 0 else "\n\n")
        elif tag in ("td", "th") or (self._in_heading and (tag == "br" or _BLOCK.fullmatch(tag))):
            self.parts.append(" ")
        elif _BLOCK.fullmatch(tag):
            self.parts.append("\n\n")
        elif tag == "br" and step > 0:
            self.parts.append("\n")
