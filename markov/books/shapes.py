"""What a paragraph looks like: a sentence, a heading, or a run of prose."""

import re

_CLOSERS = "\"'’”»«“›)]}」』）_* "
_STOPS = tuple(".!?…。！？।؟")
_PAUSES = tuple(",;:-—–，；：、﹔")
_QUOTES = tuple("\"'‘“„«»‹「『—–(")
_NUMBER = (
    r"(?:\d+|(?=[ivxlc])c{0,3}(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})|(?:the )?(?:last|first|second"
    r"|third|one|two|three|(?:four|fi[fv]e?|six|seven|eigh|nin|ten|eleven|twel|thir|twen|for)"
    r"(?:t|e|ve|f|th|teen|ty)*(?:-\w+)?))"
)
_DIVISION = re.compile(
    r"(?:(?:chapter|chap\.|book|part|volume|vol\.|act|scene|stave|canto|letter|section|sonnet"
    rf"|chapitre|kapitel|cap[ií]tulo|capitolo|глава|часть) {_NUMBER}(?:$|[.:—–]|--| -| (?-i:[^a-z]))"
    r"|第[\d一二三四五六七八九十百千〇○零]+[回章节節卷])",
    re.I,
)
_NUMERAL = re.compile(r"(?:\d+|[IVXLC]+)(?:\.?$|\.[ —-]+(?=\D))")
_MINOR_WORDS = frozenset(
    [
        "a",
        "an",
        "and",
        "as",
        "at",
        "but",
        "by",
        "de",
        "for",
        "from",
        "in",
        "into",
        "is",
        "its",
        "not",
        "of",
        "on",
        "or",
        "the",
        "to",
        "upon",
        "van",
        "von",
        "with",
    ]
)
_WORD = re.compile(r"[^\W\d]+(?:['’][^\W\d]+)*")
_LONGEST_HEADING = 400  # Characters, allowing for a summary after the chapter's number.
_LONGEST_TITLE = 100
_SHORTEST_PROSE = 120


def ends_sentence(text: str) -> bool:
    """Whether `text` ends with a stop, before any closing marks."""
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def runs_on(text: str) -> bool:
    """Whether `text` ends with a comma or the like, so that more must follow."""
    return text.endswith(_PAUSES)


def is_division(text: str) -> bool:
    """Whether `text` opens a numbered chapter, act or the like."""
    return len(text) < _LONGEST_HEADING and bool(_DIVISION.match(text))


def is_heading(text: str) -> bool:
    """Whether `text` is a title, a caption or an ornament, rather than something said."""
    if len(text) > _LONGEST_HEADING:
        return text.isupper() or _is_title_case(text[:_LONGEST_HEADING])
    if text.startswith("#") or is_division(text) or not _WORD.search(text):
        return True
    if text.startswith(_QUOTES) or runs_on(text):
        return text.isupper() and not ends_sentence(text) and not runs_on(text)
    if text.isupper():
        return True
    if not ends_sentence(text):
        return _is_title_case(text) or (len(text) < _LONGEST_TITLE and _is_bare(text))
    return _is_title_case(text) and (bool(_NUMERAL.match(text)) or _is_long_title(text))


def is_prose(text: str) -> bool:
    """Whether `text` is surely running text."""
    return len(text) >= _SHORTEST_PROSE and ends_sentence(text) and not is_heading(text)


def _is_title_case(text: str) -> bool:
    words = (found[0] for found in _WORD.finditer(text))
    return all(word[0].isupper() or word in _MINOR_WORDS for word in words)


def _is_long_title(text: str) -> bool:
    return text.endswith(".") and text.count(" ") >= 2


def _is_bare(text: str) -> bool:
    """Whether `text` is a capitalised phrase with no punctuation to close it."""
    return text[-1].isalnum() and not text[0].islower()
