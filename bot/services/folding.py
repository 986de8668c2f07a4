"""Compare text without regard to case, accents, invisible characters or punctuation."""

import unicodedata

_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"  # Hangul fillers: letters that draw nothing.
_COMMON_CHARACTERS = 0x3000  # Folds of rarer ones are not remembered, to bound the table.


def fold(text: str) -> list[str]:
    """The words of `text`, in the form in which they are compared."""
    return text.translate(_FOLDS).split()


def fold_name(name: str) -> str:
    """The same without spaces, so that `H. G. Wells` and `hg wells` are equal."""
    return "".join(fold(name))


def fold_each(text: str) -> list[str]:
    """What each character becomes: nothing, a space, or one character or more."""
    return [character.translate(_FOLDS) for character in text]


class _Folds(dict[int, str]):
    """A table for `str.translate`, filled as characters turn up."""

    def __missing__(self, code: int) -> str:
        folded = "".join(map(_fold_part, unicodedata.normalize("NFKD", chr(code)).casefold()))
        if code < _COMMON_CHARACTERS:
            self[code] = folded
        return folded


_FOLDS = _Folds()


def _fold_part(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf") or character in _BLANK_LETTERS:
        return ""
    if category == "So" or unicodedata.east_asian_width(character) == "W":
        return f" {character} "  # An emoji or a Chinese character is a word without any spaces.
    return character if category[0] in "LMN" else " "
