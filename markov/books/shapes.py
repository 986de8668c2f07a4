"""What a paragraph looks like: a sentence, a heading, or a run of prose."""

import re

_CLOSERS = "\"'’”»«“›)]}」』）* "
_STOPS = tuple(".!?…。！？।؟")
_PAUSES = tuple(",;:-—–，；：、﹔")
_SPEECH_MARKS = tuple("\"'‘“„«»‹「『—–-(")
_NUMBER = (
    r"(?:\d+|(?=[ivxlc])c{0,3}(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})|(?:the )?(?:last|first|second"
    r"|third|one|two|three|(?:four|fi[fv]|six|seven|eigh|nin|ten|eleven|twel|thir|twen|for)"
    r"(?:t|e|ve|f?th|teen(?:th)?|ty|tieth)?(?:-\w+)?))"
)
_DIVISION = re.compile(
    r"(?:(?:chapter|chap\.|book|part|volume|vol\.|act|scene|stave|canto|letter|section|sonnet"
    rf"|chapitre|kapitel|cap[ií]tulo|capitolo|глава|часть) {_NUMBER}"
    r"(?:$|[.:—–]|--| [-—–]| (?-i:[A-Z]))"
    r"|第[\d一二三四五六七八九十百千〇○零]+[回章节節卷](?: |$))",
    re.I,
)
_NUMERAL = re.compile(r"(?:\d+|[IVXLC]+)\.")
_MINOR_WORDS = frozenset(
    re.findall(r"\w+", "a an and as at by de for from in into of on or the to upon van von with")
)
_WORD = re.compile(r"[^\W\d]+(?:['’][^\W\d]+)*")
_LONGEST_HEADING = 400  # Characters, allowing for a summary after the chapter's number.
_SHORTEST_PROSE = 120


def ends_sentence(text: str) -> bool:
    """Whether `text` ends with a stop, before any closing marks."""
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def runs_on(text: str) -> bool:
    """Whether `text` ends with a comma or the like, so that more must follow."""
    return text.rstrip(_CLOSERS).endswith(_PAUSES)


def is_division(text: str) -> bool:
    """Whether `text` opens a numbered chapter, act or the like."""
    return len(text) < _LONGEST_HEADING and bool(_DIVISION.match(text.lstrip("#* ")))


def is_heading(text: str) -> bool:
    """Whether `text` is a title, a caption or an ornament, rather than something said."""
    if text.startswith("# ") or is_division(text) or not _WORD.search(text):
        return True
    if text.startswith(_SPEECH_MARKS):
        return text.isupper() and not ends_sentence(text) and not runs_on(text)
    if text.isupper():
        return True
    if not is_title_case(text) or text.rstrip(_CLOSERS).endswith(("!", "?", "-", "—")):
        return False
    # "Yes." and "Poor Jane." have capitals throughout, and are sentences all the same.
    return not ends_sentence(text) or text.count(" ") >= 2 or bool(_NUMERAL.match(text))


def is_prose(text: str) -> bool:
    """Whether `text` is surely running text."""
    return len(text) >= _SHORTEST_PROSE and ends_sentence(text) and not is_heading(text)


def is_title_case(text: str) -> bool:
    """Whether every word that matters has a capital."""
    return all(word[0][0].isupper() or word[0] in _MINOR_WORDS for word in _WORD.finditer(text))
