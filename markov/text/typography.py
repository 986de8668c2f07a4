"""Reduce the ways that editions and keyboards write the same text to one."""

import re
import unicodedata

OPEN, CLOSE = "“", "”"

_PLAIN = {
    **dict.fromkeys("“”„‟″＂", '"'),
    **dict.fromkeys("‘’‚‛′´ʼ`", "'"),
    **dict.fromkeys("–―−⸺⸻", "—"),
    **dict.fromkeys("‐‑‒", "-"),
    **{"…": "...", "ſ": "s", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
}
# Emphasis, control codes and invisible characters go. Joiners stay: emoji are spelt with them.
_DROPPED = "_*\0-\b\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ud800-\udfff\ufeff"
_VARIANT = re.compile(f"[{''.join(_PLAIN)}{_DROPPED}]")
_GUILLEMET = re.compile("[«»]")
_FRENCH_SPACE = re.compile(r"(?<=«) (?=\S)| (?=»(?!\w))| (?=[;:!?](?!\S))")
_DASH = re.compile(r"[-—](?:[-—]+|(?<=—)|(?<= -)(?= ))")
_ELLIPSIS = re.compile(r"\.(?: ?\.){2,}")
_OLD_HYPHEN = re.compile(r"-(?<=\b[Tt]o-)(?=(?:day|night|morrow)\b)")

# Each pattern below starts with the mark and then looks behind it, which scans far faster.
_OPENING_DOUBLE = re.compile(r'"(?:(?<![^\s(\[]")(?=\S)|(?<=[—：:\']")(?=\w))')
_ELISION = r"(?i:t|tis|twas|twere|twill|twould|twixt|em|gainst|mongst|cause|bout|un|s|\d\ds?)\b"
_OPENER = rf"'(?<![^\s(\[—“]')(?=[\w“])(?!{_ELISION})"
_INSIDE = rf"(?:[^'\n]++|(?!{_OPENER})')"
_AFTER_PUNCTUATION = r"'(?<=[.,;:!?—”]')(?!\w)"
_SINGLE_QUOTED = re.compile(
    rf"{_OPENER}({_INSIDE}*?){_AFTER_PUNCTUATION}|{_OPENER}({_INSIDE}*?)'(?!\w)"
)
_STRAY_OPENER = re.compile(rf"{_OPENER}(?=[A-Z“])")
_STRAY_CLOSER = re.compile(_AFTER_PUNCTUATION)


def normalise(text: str) -> str:
    """Give `text` single spaces, one dash, one ellipsis and one pair of quotation marks.

    Line ends are kept. Marks are first made straight and only then given a direction, so a
    curly edition and a straight one cannot come out differently.
    """
    text = _VARIANT.sub(lambda match: _PLAIN.get(match[0], ""), unicodedata.normalize("NFC", text))
    text = "\n".join(" ".join(words) for line in text.split("\n") if (words := line.split()))
    if "«" in text or "»" in text:
        text = _GUILLEMET.sub('"', _FRENCH_SPACE.sub("", text))
    text = _DASH.sub("—", text).replace(" —", "—").replace("— ", "—")
    text = _OLD_HYPHEN.sub("", _ELLIPSIS.sub("…", text))
    text = _OPENING_DOUBLE.sub(OPEN, text).replace('"', CLOSE)
    return _direct_single_quotes(text) if "'" in text else text


def _direct_single_quotes(text: str) -> str:
    """Turn single quotation marks into double ones, and leave apostrophes ('tis, goin') alone."""
    text = _SINGLE_QUOTED.sub(lambda match: f"{OPEN}{match[1] or match[2]}{CLOSE}", text)
    return _STRAY_CLOSER.sub(CLOSE, _STRAY_OPENER.sub(OPEN, text))
