"""Capitals that mark a line of verse, and say nothing about the word."""

import re
from collections import Counter

from markov.books.draft import Draft

_GRAMMAR = (
    "A|An|And|Are|As|At|But|By|For|From|Had|Hath|Have|He|Her|His|If|In|Into|Is|It|Like|My|Nor|Not"
    "|Of|On|Or|Our|Shall|She|Should|So|Than|That|The|Their|They|This|Thou|Though|Thy|Till|To|Upon"
    "|Was|We|Were|When|Where|Which|While|Who|Whose|With|Would|Yet|You|Your"
)
# A grammatical word takes a capital in mid-sentence only where a line of verse began.
_LINE_START = re.compile(rf" (?=[A-Z])(?<=[a-z,;] )(?:{_GRAMMAR})(?= [a-z])")
_INNER_CAPITAL = re.compile(r"[A-Z](?<=[\w,;:’')—-][ —-].)(?:[a-z]+(?:['’][a-z]+)?|(?= [a-z]))")
_LOWER_WORD = re.compile(r"\b[a-z]+(?:['’][a-z]+)?")
_ORDINARY_ENDING = re.compile(r"(?:['’]d|['’]st|ed|ing|ly|est|eth|ness|less|ous|ful|ion|ble)$")
_VERSE_BOOK = 400  # At most this many characters to each such line start, in a book of verse,
_VERSE_PARAGRAPH = 150  # and in a paragraph of verse among prose.
_NAME_RATIO = 4  # A word is a name if it has a capital this many times more often than not.


def lower_verse(draft: Draft) -> None:
    """Lower the capitals that began lines of verse, leaving names alone."""
    starts = [len(_LINE_START.findall(text)) for text in draft.paragraphs]
    all_verse = sum(starts) * _VERSE_BOOK > sum(map(len, draft.paragraphs))
    verse = [
        at
        for at, text in enumerate(draft.paragraphs)
        if all_verse or (starts[at] > 1 and starts[at] * _VERSE_PARAGRAPH > len(text))
    ]
    if not verse:
        return
    capitals = Counter(word for text in draft.paragraphs for word in _INNER_CAPITAL.findall(text))
    lower = Counter(word for text in draft.paragraphs for word in _LOWER_WORD.findall(text))
    ordinary = {word for word, count in capitals.items() if _is_ordinary(word, count, lower)}
    for at in verse:
        draft.paragraphs[at] = _INNER_CAPITAL.sub(
            lambda found: found[0].lower() if found[0] in ordinary else found[0],
            draft.paragraphs[at],
        )


def _is_ordinary(word: str, capitals: int, lower: Counter[str]) -> bool:
    if word in ("I", "O"):
        return False
    if lower[word.lower()] * _NAME_RATIO >= capitals or re.fullmatch(_GRAMMAR, word):
        return True
    # A rare word may happen to occur only at the start of a line.
    is_plural = lower[word.lower().removesuffix("s")] > 0
    return capitals < 3 and (is_plural or bool(_ORDINARY_ENDING.search(word)))
