"""Find where sentences end."""

import re
from functools import partial

from markov.text.typography import normalise

# A full stop after one of these never ends a sentence...
_TITLES = frozenset(
    "mr mrs ms messrs dr st prof rev hon capt col gen lt lieut sgt maj gov sen mt jr sr mme mlle "
    "mm hr fr herr sra vs viz cf e.g i.e z.b vol vols ch chap fig pp".split()
)
# ...and after one of these it does only when a capital follows.
_ABBREVIATIONS = frozenset("etc &c a.m p.m esq co inc ltd ft lb lbs oz usw bzw т.д т.е гг".split())

_STOP = re.compile(r"([.!?…।؟۔։።—]{1,4}+)([”)\]]*+) (?=[“(\['¿¡]{0,3}(.))")
_UNSPACED_STOP = re.compile(r"[。！？]++[”」』）]*+(?!\n)")
# Older books put a dash after a full stop where a newer one has a space.
_STOP_AND_DASH = re.compile(r"—(?<=[.!?]—)(?=“?[A-Z])")
_WORD_BREAK = re.compile(r"[ \n“(—]")


def split_sentences(text: str) -> str:
    """Normalise `text` and put each sentence on a line. A line end is already a sentence end.

    Quotation marks at a sentence's very edge are dropped. Speech reads the same whether it opens
    a paragraph or continues one, and `join` restores the marks that a sentence needs.
    """
    text = _STOP_AND_DASH.sub(" ", normalise(text))
    text = _STOP.sub(partial(_break_if_final, has_capitals=not text.islower()), text)
    if "。" in text or "！" in text or "？" in text:
        text = _UNSPACED_STOP.sub("\\g<0>\n", text)
    lines = (line.lstrip("“「『— ").rstrip("”」』") for line in text.split("\n"))
    return "\n".join(filter(None, lines))


def _break_if_final(stop: re.Match[str], has_capitals: bool) -> str:
    marks, closers, following = stop.groups()
    if marks == "." and not closers:
        before = stop.string[max(stop.start() - 8, 0) : stop.start()]
        final = _full_stop_is_final(_WORD_BREAK.split(before)[-1], following)
    elif has_capitals or closers or marks == "…":
        final = not following.islower()  # "Stop!" she said. Oh! how dull.
    else:
        final = True
    return f"{marks}{closers}\n" if final else stop[0]


def _full_stop_is_final(word: str, following: str) -> bool:
    folded = word.lower()
    if folded in _TITLES or (folded == "no" and following.isdigit()):
        return False
    if folded in _ABBREVIATIONS:
        return following.isupper()
    last_part = word.rpartition(".")[2]
    is_initial = len(last_part) == 1 and last_part.isupper() and word != "I"
    return not is_initial
