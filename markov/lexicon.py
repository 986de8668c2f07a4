"""What all authors share: the common words of English, sorted into classes like parts of speech.

A word outside the lexicon, in any language, takes the entry of a stand-in for its shape.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from markov.arrays import Flags, Floats, Ints

FITTED = Path(__file__).with_name("fitted")
CLASSES = 64

_ENDINGS = ("'s", "ing", "ed", "ly", "est", "eth", "ness", "ion", "ous", "ble", "al", "er", "s")
NAME, _NUMBER, _COMPOUND, _OTHER = "<name>", "<number>", "<compound>", "<other>"
STAND_INS = (NAME, _NUMBER, _COMPOUND, _OTHER, *(f"<{ending}>" for ending in _ENDINGS))
NAME_ENTRY = STAND_INS.index(NAME)
NAME_LIKE_ENTRIES = [*map(STAND_INS.index, (_OTHER, "<s>", "<er>"))]


def stand_in(spelling: str) -> str:
    """Name the shape of a word that the lexicon does not list."""
    if spelling[0].isdigit():
        return _NUMBER
    if spelling[0].isupper() and not spelling.endswith("'s"):
        return NAME
    if spelling.endswith(_ENDINGS):
        return next(f"<{ending}>" for ending in _ENDINGS if spelling.endswith(ending))
    return _COMPOUND if "-" in spelling else _OTHER


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Entries are the stand-ins, then lower-case tokens from the commonest down."""

    tokens: Sequence[str]
    classes: Ints
    finite: Flags
    """Whether an entry is usually a finite verb, judged by how often it follows he, she or we."""

    @cached_property
    def fine_classes(self) -> Ints:
        """The classes, but with one more for each stand-in."""
        return np.append(CLASSES + np.arange(len(STAND_INS)), self.classes[len(STAND_INS) :])

    @cached_property
    def _entries(self) -> dict[str, int]:
        return {token: entry for entry, token in enumerate(self.tokens)}

    def entry(self, spelling: str) -> int:
        return self._entries.get(spelling.lower()) or self._entries[stand_in(spelling)]

    def look_up(self, spellings: Sequence[str]) -> Ints:
        return np.fromiter(map(self.entry, spellings), np.intp, len(spellings))

    def save(self, path: Path) -> None:
        tokens = np.frombuffer(" ".join(self.tokens).encode(), np.uint8)
        np.savez_compressed(path, tokens=tokens, classes=self.classes, finite=self.finite)


def load_meanings() -> Floats:
    """Return a vector for each of the lexicon's commoner entries; the commonest are shortest."""
    meanings: Floats = np.load(FITTED / "meanings.npy").astype(np.float32) / 63
    return meanings


@cache
def load_lexicon() -> Lexicon:
    with np.load(FITTED / "lexicon.npz") as arrays:
        tokens = arrays["tokens"].tobytes().decode().split(" ")
        return Lexicon(tokens, arrays["classes"], arrays["finite"])
