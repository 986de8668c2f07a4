"""The parts around a book's text: title page, contents, editors' prefaces, notes and indexes."""

import re

from markov.books.draft import Draft
from markov.books.shapes import is_division, is_heading, is_prose

_CONTENTS = re.compile(
    r"\W*(?:(?:table of |detailed )?contents|(?:list of )?illustrations|dramatis person\w+"
    r"|(?:the )?(?:persons|characters) (?:of the play|represented)|table des mati[eè]res"
    r"|inhalt(?:sverzeichnis)?|оглавление|содержание)(?:\W*$|\W+(?-i:[A-Z\d]))",
    re.I,
)
_EDITORIAL = re.compile(
    r"\W*(?:(?:editor|translator|publisher|transcriber)['’]?s?['’]? (?:preface|introduction|notes?)"
    r"|(?:introduction|preface|foreword|notes?) by .{1,60}|(?:biographical|bibliographical) "
    r"(?:note|sketch)|about the author|a note on the text|acknowledge?ments|credits)\W*$",
    re.I,
)
_BACK_MATTER = re.compile(
    r"\W*(?:(?:general )?index|(?:foot|end)?notes|glossary|bibliography|errata"
    r"|transcriber['’]?s?['’]? notes?\b.*)\W*$",
    re.I,
)
_IMPRINT = re.compile(
    r".{0,80}(?:©|\bcopyright,? (?:\(c\) )?\d{4}|all rights reserved|\bISBN\b|first published"
    r"|printed (?:in|by) )",
    re.I,
)
_LAST_PAGES = 0.75  # Back matter starts after this share of the text.


def strip_sections(draft: Draft) -> None:
    """Remove the sections that are recognised by their headings."""
    draft.drop_at("notes and indexes", _back_matter(draft.paragraphs))
    draft.drop_at("contents", _contents(draft.paragraphs))
    draft.drop_at("other people's words", _editorial(draft.paragraphs))
    draft.drop_at("front matter", _title_page(draft.paragraphs))


def _back_matter(paragraphs: list[str]) -> range:
    """From the first heading such as INDEX that no chapter follows, to the end."""
    start = len(paragraphs)
    remaining = (1 - _LAST_PAGES) * sum(map(len, paragraphs))
    for at in reversed(range(len(paragraphs))):
        remaining -= len(paragraphs[at])
        if remaining < 0:
            break
        if _BACK_MATTER.match(paragraphs[at]):
            start = at
    between_chapters = any(map(is_division, paragraphs[start:])) and any(
        map(_BACK_MATTER.match, paragraphs[:start])
    )
    return range(0) if between_chapters else range(start, len(paragraphs))


def _contents(paragraphs: list[str]) -> list[int]:
    """Each list of contents, which lasts until the last heading before running text."""
    positions: list[int] = []
    pending: list[int] = []
    for at, text in enumerate(paragraphs):
        if _CONTENTS.match(text) and not is_prose(text):
            positions += [*pending, at]
            pending = [at]
        elif pending and is_prose(text):
            pending = []
        elif pending:
            pending.append(at)
            if is_heading(text):
                positions += pending
                pending = [at]
    return positions


def _editorial(paragraphs: list[str]) -> list[int]:
    """Sections such as an editor's preface, each up to the next heading."""
    positions: list[int] = []
    opened = None
    for at, text in enumerate(paragraphs):
        if opened is not None and at > opened + 1 and is_heading(text):
            positions += range(opened, at)
            opened = None
        if opened is None and _EDITORIAL.match(text):
            opened = at
    return positions


def _title_page(paragraphs: list[str]) -> list[int]:
    """Publishers' notices before the running text."""
    return [at for at, text in enumerate(paragraphs[:40]) if _IMPRINT.match(text)]
