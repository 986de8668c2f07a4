"""Lists of contents and of illustrations."""

import re
from collections.abc import Iterator

from markov.books.draft import Draft
from markov.books.shapes import ends_sentence, is_division, is_heading, is_prose

_CONTENTS = re.compile(
    r"\W*(?:(?:table of |detailed )?contents|(?:list of )?illustrations|table des mati[eè]res"
    r"|inhalt(?:sverzeichnis)?|оглавление|содержание)(?:\W*$|\W+(?-i:[A-Z\d]))",
    re.I,
)
_ENTRY = re.compile(r"(?:CHAPTER|Chapter) [\dIVXLC]+\b|(?<!\S)[IVX]{1,6}\. (?=[A-Z])")
_LONGEST_LIST = 600  # Paragraphs.
_MOST_LISTS = 20
_FIRST_PAGES = 100  # Paragraphs, among which a list may stand without a heading.


def strip_contents(draft: Draft) -> None:
    """Remove each list, and the titles and summaries that the book repeats from it."""
    paragraphs = draft.paragraphs
    starts = [at for at, text in enumerate(paragraphs) if _CONTENTS.match(text)][:_MOST_LISTS]
    listed = {at for start in starts for at in _list_from(paragraphs, start)}
    listed |= {at for at, text in enumerate(paragraphs[:_FIRST_PAGES]) if _is_run_on_list(text)}
    entries = {paragraphs[at] for at in listed}
    draft.drop_at("contents", listed)
    # What is still a heading stays for now, because later steps find their way by headings.
    draft.drop("headings", lambda text: text in entries and not is_heading(text))


def _list_from(paragraphs: list[str], start: int) -> range:
    if is_prose(paragraphs[start]):
        return range(0)
    rest = paragraphs[start + 1 : start + _LONGEST_LIST]
    return range(start, start + 1 + (_until_repeat(rest) or max(_heading_run(rest), default=0)))


def _until_repeat(rest: list[str]) -> int:
    """The length of a list that ends where its first entry turns up again as a heading."""
    first = _key(rest[0]) if rest else []
    for at, text in enumerate(rest):
        if at and first and _key(text) == first and is_heading(text):
            return at
        # An entry may have a summary. Any other prose is the book itself.
        if is_prose(text) and not (at and is_division(rest[at - 1])):
            break
    return 0


def _heading_run(rest: list[str]) -> Iterator[int]:
    """The positions of the headings that come before running text or talk begins."""
    sentences = 0
    for at, text in enumerate(rest):
        if is_heading(text):
            sentences = 0
            yield at
        else:
            sentences += ends_sentence(text)
            if is_prose(text) or sentences > 2:
                return


def _is_run_on_list(text: str) -> bool:
    """Whether `text` is a list whose lines have been joined."""
    return bool(_ENTRY.search(text, 0, 40)) and len(_ENTRY.findall(text)) > 3


def _key(heading: str) -> list[str]:
    return re.findall(r"\w+", heading[:60].lower())[:2]
