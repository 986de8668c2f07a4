"""A palette picture to draw on. It encodes several times faster than an RGB one."""

import io
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

from PIL import Image, ImageDraw

from bot.images.fonts import Font

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]

_SHADES = 32
_LARGEST_CACHED_SIZE = 24


class Ink(IntEnum):
    """The colours of a theme. Each owns a run of palette entries that fade into the ground."""

    TEXT = 0
    MUTED = 1
    ACCENT = 2
    SECOND = 3
    RULE = 4

    def shade(self, coverage: int = 255) -> int:
        return self * _SHADES + coverage * _SHADES // 256


@dataclass(frozen=True)
class Theme:
    """A ground colour and one colour for each `Ink`, in order."""

    ground: Colour
    inks: tuple[Colour, ...]

    @cached_property
    def palette(self) -> bytes:
        return bytes(
            round(under + (over - under) * step / (_SHADES - 1))
            for ink in self.inks
            for step in range(_SHADES)
            for under, over in zip(self.ground, ink, strict=True)
        )


# Both are opaque, so they read the same on Discord's dark and light themes.
SLATE = Theme(
    ground=(30, 33, 42),
    inks=((240, 236, 226), (158, 164, 180), (232, 178, 84), (104, 130, 176), (52, 57, 71)),
)
PAPER = Theme(
    ground=(249, 244, 233),
    inks=((38, 34, 32), (112, 101, 90), (146, 43, 38), (32, 84, 147), (216, 203, 180)),
)


class Canvas:
    """Draws text and boxes straight onto a theme's ground; they are not meant to overlap."""

    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self._image = Image.new("P", (width, height))
        self._image.putpalette(theme.palette)
        self._draw = ImageDraw.Draw(self._image)

    def text(self, x: float, y: float, text: str, font: Font, ink: Ink, align: str = "l") -> None:
        """Write on the baseline `y`, with the (l)eft, (m)iddle or (r)ight of the text at `x`."""
        render = _cached_stamp if font.size <= _LARGEST_CACHED_SIZE else _stamp
        shades, mask, (left, top) = render(text, font, ink, align)
        self._image.paste(shades, (round(x) + left, round(y) + top), mask)

    def box(self, box: Box, ink: Ink) -> None:
        self._draw.rectangle(box, fill=ink.shade())

    def frame(self, box: Box, ink: Ink, thickness: int) -> None:
        self._draw.rectangle(box, outline=ink.shade(), width=thickness)

    def png(self) -> bytes:
        return encode_png(self._image)


def encode_png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def _stamp(
    text: str, font: Font, ink: Ink, align: str
) -> tuple[Image.Image, Image.Image, tuple[int, int]]:
    """The text's palette indexes, the pixels it touches, and their offset from its anchor."""
    anchor = f"{align}s"
    left, top, right, bottom = map(int, font.face.getbbox(text, anchor=anchor))
    coverage = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(coverage).text((-left, -top), text, 255, font.face, anchor)
    shades = Image.frombytes("P", coverage.size, coverage.point(ink.shade).tobytes())
    return shades, coverage.point(lambda value: 255 * (value > 0), "1"), (left, top)


# Small names and percentages recur from chart to chart, and shaping them is most of the work.
_cached_stamp = lru_cache(maxsize=512)(_stamp)
