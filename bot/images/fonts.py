"""The one typeface, Literata (Latin, Greek and Cyrillic), and what it can draw."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

_NO_SUCH_CHARACTER = "\U0010ffff"


@dataclass(frozen=True)
class Font:
    """A size in pixels, a weight from 200 to 900, and a slant."""

    size: int
    weight: int = 400
    italic: bool = False

    @property
    def face(self) -> ImageFont.FreeTypeFont:
        return _load(self)

    def width(self, text: str) -> float:
        return _width(self, text)

    def shorten(self, text: str, width: float) -> str:
        """`text`, cut and given an ellipsis if it is wider than `width`."""
        if self.width(text) <= width:
            return text
        kept = int(len(text) * width / self.width(text))
        while kept and self.width(f"{text[:kept]}…") > width:
            kept -= 1
        return f"{text[:kept].rstrip()}…"


@lru_cache(maxsize=32)
def _load(font: Font) -> ImageFont.FreeTypeFont:
    name = "Literata-Italic[opsz,wght].ttf" if font.italic else "Literata[opsz,wght].ttf"
    face = ImageFont.truetype(str(files("fontpkg_literata") / "files" / name), font.size)
    # Pictures are shown at about half their size, so that is the optical size to design for.
    face.set_variation_by_axes([font.size / 2, font.weight])
    return face


@lru_cache(maxsize=4096)
def _width(font: Font, text: str) -> float:
    return font.face.getlength(text)


@lru_cache(maxsize=4096)
def _picture_of(character: str) -> bytes:
    return bytes(Font(16).face.getmask(character))


def can_draw(text: str) -> bool:
    """Whether no character of `text` would come out as the font's empty box."""
    box = _picture_of(_NO_SUCH_CHARACTER)
    return all(character.isprintable() and _picture_of(character) != box for character in text)


def drawable_part(label: str) -> str:
    """`label` on one line, without the characters the font lacks. It may come back empty."""
    plain = unicodedata.normalize("NFKC", label)
    words = ("".join(filter(can_draw, word)) for word in plain.split())
    return " ".join(filter(None, words))


@lru_cache(maxsize=1024)
def row_label(label: str, position: int, font: Font, width: int) -> str:
    """`label` made to fit, or else the row's number, which a list beside the picture explains."""
    return font.shorten(drawable_part(label), width) or f"#{position + 1}"
