"""What makes a sentence unfit to quote, whether it is generated or real."""

import re
from collections.abc import Sequence
from itertools import pairwise

from markov.text.joining import STOPS, balance
from markov.text.tokens import BOUNDARY, UNSPACED, is_word
from markov.text.typography import CLOSE, OPEN

_SPEECH_MARKS = frozenset((OPEN, CLOSE))
_PAUSES = frozenset(",;:—，、；：「」『』،؛¿¡") | _SPEECH_MARKS
_PLAIN_MARKS = STOPS | _PAUSES | {BOUNDARY}
_UNSPACED = re.compile(f"[{UNSPACED}]")
_ASKS = re.compile(
    r"(?:(?:and|but|for) )?(?:why|who|how|wherefore|whither"
    r"|(?:what |where )?(?:do|did|does|dost|is|are|was|were|have|has|hath|hast|[cw]ould|can|shall"
    r"|will|wilt) (?:i|you|thou|ye|he|she|it|we|they|there|not|the))\b"
)
_JOINER = re.compile(r"[-.,:]\w")
_UNTIDY = re.compile(
    r"[,;:—“，；：][,;:.!?—，；：。]|[.!?。！？][，；：]|“”|\.[.,—]|[,;:]but.*[,;:]but"
)


def is_clutter(spelling: str) -> bool:
    """Tell the tokens that a quote is better without: figures, brackets, initials and symbols."""
    if not is_word(spelling):
        return spelling not in _PLAIN_MARKS and spelling < "\u2600"  # Emoji lie above this.
    return any(map(str.isdigit, spelling)) or (len(spelling) == 2 and spelling[1] == ".")


def count_parts(tokens: Sequence[str]) -> int:
    """Count words the stricter way, with well-to-do as three and p.m. as two."""
    return len(tokens) + len(_JOINER.findall(" ".join(tokens)))


def reads_well(tokens: Sequence[str], words: Sequence[str]) -> bool:
    """Check a sentence's form. `words` are those of its tokens that are words, in lower case."""
    if not words or not (is_word(tokens[0]) or tokens[0] in "¿¡") or tokens[-1] not in STOPS:
        return False
    if lacks_question_mark(tokens, words):
        return False
    marks = [token for token in tokens if token in _SPEECH_MARKS]
    if any(first == second for first, second in pairwise(marks)):
        return False
    return not _UNTIDY.search("".join(balance(tokens)))


def lacks_question_mark(tokens: Sequence[str], words: Sequence[str]) -> bool:
    return bool(_ASKS.match(" ".join(words[:3]))) and "?" not in tokens and "!" not in tokens


def repeats_itself(words: Sequence[str]) -> bool:
    """Say whether a phrase of three words comes twice, or one of two words twice running."""
    triples = list(zip(words, words[1:], words[2:], strict=False))
    if len(set(triples)) < len(triples):
        return True
    return any(a[0] == a[2] and a[1] == b for a, b in zip(triples, words[3:], strict=False))


def full_stop(last_token: str) -> str:
    """Return the stop for a sentence whose line ended without one."""
    return "。" if _UNSPACED.match(last_token) else "."
