"""The parts around a book's text: title page, editors' prefaces, notes and indexes."""

import re
from collections.abc import Iterator

from markov.books.draft import Draft
from markov.books.shapes import is_division, is_heading, is_prose

_EDITORIAL = re.compile(
    r"\W*(?:(?:editor|translator|publisher)['’]?s?['’]? (?:preface|introduction|notes?)"
    r"|(?:introduction|preface|foreword|notes?) by (?!the author).{1,60}"
    r"|(?:biographical|bibliographical) (?:note|sketch)|about the (?:author|online edition)"
    r"|a note on the text|acknowledge?ments|pr[ée]face de l.[ée]diteur)\W*$",
    re.I,
)
_PREFACE = re.compile(r"\W*(?:introduct|pr[ée]fa[ct]|foreword|memoir|an appreciation)", re.I)
_BYLINE = re.compile(r"(?:Author:|[Bb][Yy]) (?:[A-Z][\w.]{0,20} ){0,4}([A-Z][\w'’-]{2,30})\.?$")
_BACK_MATTER = re.compile(
    r"\W*(?:(?:general )?index|(?:foot|end)?notes|notes? to (?:chapter \w+|this volume)|glossary"
    r"|bibliography|errata|a note on the text|transcriber['’]?s?['’]? notes?\b.*)\W*$",
    re.I,
)
_THE_END = re.compile(r"\W*(?:THE END|The End|FINIS|FIN|ENDE)\W*$")
_IMPRINT = re.compile(
    r"\W*(?:copyright|first (?:published|edition)|(?:printed|published) (?:in|by)|dedicated to"
    r"|entered according|(?:translated|edited|illustrated) (?:by|from)|by (?-i:[A-Z]))\b"
    r"|.{0,200}(?:©|all rights reserved|\bISBN\b)",
    re.I,
)
_TITLE_PAGES = 40  # Paragraphs.
_LAST_PAGES = 0.25  # The share of a book that notes and indexes may take,
_ADVERTISEMENTS = 0.03  # and that may follow "The End".


def strip_back_matter(draft: Draft) -> None:
    """Remove everything from the heading, such as INDEX, that closes the author's text."""
    paragraphs = draft.paragraphs
    total = sum(map(len, paragraphs))
    start, after = len(paragraphs), 0
    for at in reversed(range(1, len(paragraphs))):
        text = paragraphs[at]
        if after > _LAST_PAGES * total or _opens_chapter(paragraphs, at):
            break
        closes = _BACK_MATTER.match(text) or (
            after < _ADVERTISEMENTS * total and _THE_END.match(text)
        )
        if closes and not is_division(paragraphs[at - 1]):
            start = at
        after += len(text)
    draft.drop_at("notes and indexes", range(start, len(paragraphs)))


def strip_front_matter(draft: Draft) -> None:
    """Remove publishers' notices, and prefaces that the author did not write."""
    opening = draft.paragraphs[:_TITLE_PAGES]
    surname = next((found[1] for found in map(_BYLINE.match, opening) if found), None)
    first_prose = next((at for at, text in enumerate(opening) if _is_text(text)), 0)
    notices = [at for at in range(first_prose) if _IMPRINT.match(opening[at])]
    draft.drop_at("front matter", notices)
    draft.drop_at("other people's words", _editorial(draft.paragraphs, surname))


def _opens_chapter(paragraphs: list[str], at: int) -> bool:
    """Whether a chapter starts here, rather than the notes on one."""
    return is_division(paragraphs[at]) and any(map(is_prose, paragraphs[at + 1 : at + 4]))


def _is_text(text: str) -> bool:
    return is_prose(text) and not _IMPRINT.match(text)


def _editorial(paragraphs: list[str], surname: str | None) -> Iterator[int]:
    """Sections headed as an editor's, and prefaces that talk about the author by name."""
    for section in _sections(paragraphs):
        heading = paragraphs[section.start]
        text = " ".join(paragraphs[at] for at in section if not is_heading(paragraphs[at]))
        names_author = surname and len(re.findall(rf"\b{surname.title()}\b", text)) > 1
        if len(section) < len(paragraphs) / 4 and (_EDITORIAL.match(heading) or names_author):
            yield from section


def _sections(paragraphs: list[str]) -> Iterator[range]:
    """Each preface or the like, from its heading to the first heading after some text."""
    start, has_text = None, False
    for at, text in enumerate(paragraphs):
        if start is not None and is_heading(text) and (has_text or is_division(text)):
            yield range(start, at)
            start = None
        if _EDITORIAL.match(text) or (_PREFACE.match(text) and is_heading(text)):
            start, has_text = at, False
        elif start is not None and not is_heading(text):
            has_text = True
    if start is not None:
        yield range(start, len(paragraphs))
