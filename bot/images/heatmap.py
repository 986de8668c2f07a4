"""A matrix as a heat map: transition probabilities, or an attribution's confusions."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from bot.images.canvas import PAPER, Ink, encode_png
from bot.images.fonts import Font, drawable_part, row_label

_RAMP = np.array([(255, 253, 248), (244, 205, 128), (217, 119, 62), (146, 43, 38), (56, 20, 32)])
_TEXT, _MUTED = PAPER.inks[Ink.TEXT], PAPER.inks[Ink.MUTED]
_GRID = (238, 229, 212)
_TITLE, _AXIS, _KEY = Font(30, weight=600), Font(21, italic=True), Font(17)
_MARGIN = 32
_GAP = 10
_TITLE_ROOM = 60
_AXIS_ROOM = 44
_LABEL_WIDTH = 240
_KEY_WIDTH = 320
_LEAST_CELL_WITH_FIGURE = 36


def heat_map(
    rows: Sequence[str],
    columns: Sequence[str],
    values: NDArray[Any],
    *,
    title: str,
    row_title: str,
    column_title: str,
) -> bytes:
    """Draw non-negative `values` of shape (rows, columns), with figures where they fit.

    Colour follows the square root, or the few large entries of such matrices would hide the rest.
    """
    cell = min(120, max(18, 1000 // max(len(rows), len(columns))))
    font = Font(min(21, cell - 4))
    beside, above = _label_list(rows, cell, font, "r"), _column_labels(columns, cell, font)
    left = _MARGIN + _AXIS_ROOM + beside.width
    top = _MARGIN + _TITLE_ROOM + _AXIS_ROOM + above.height
    right, bottom = left + len(columns) * cell, top + len(rows) * cell
    heading = _line(title, _TITLE)
    width = max(right, left + _KEY_WIDTH, _MARGIN + heading.width) + _MARGIN

    image = Image.new("RGB", (width, bottom + 72 + _MARGIN), PAPER.ground)
    image.paste(_cells(values, cell), (left, top))
    _draw_key(image, left, bottom + 28, float(values.max()))
    image.paste(_TEXT, (_MARGIN, _MARGIN), heading)
    image.paste(_TEXT, (left - beside.width, top), beside)
    image.paste(_TEXT, (left, top - above.height), above)
    across, down = _line(column_title, _AXIS), _line(row_title, _AXIS).rotate(90, expand=True)
    image.paste(_MUTED, ((left + right - across.width) // 2, _MARGIN + _TITLE_ROOM), across)
    image.paste(_MUTED, (_MARGIN, (top + bottom - down.height) // 2), down)
    return encode_png(image)


def _line(text: str, font: Font) -> Image.Image:
    """A mask of one line of text."""
    text = drawable_part(text)
    mask = Image.new("L", (math.ceil(font.width(text)) + 2, font.size * 3 // 2))
    ImageDraw.Draw(mask).text((0, 0), text, 255, font.face)
    return mask


def _fitted(labels: Sequence[str], font: Font) -> list[str]:
    return [row_label(label, index, font, _LABEL_WIDTH) for index, label in enumerate(labels)]


def _label_list(labels: Sequence[str], cell: int, font: Font, align: str) -> Image.Image:
    """A mask of labels, one to a cell's height, aligned (l)eft or (r)ight."""
    fitted = _fitted(labels, font)
    width = math.ceil(max(map(font.width, fitted))) + _GAP
    mask = Image.new("L", (width, len(labels) * cell))
    x = _GAP if align == "l" else width - _GAP
    for index, label in enumerate(fitted):
        ImageDraw.Draw(mask).text((x, (index + 0.5) * cell), label, 255, font.face, f"{align}m")
    return mask


def _column_labels(labels: Sequence[str], cell: int, font: Font) -> Image.Image:
    """A mask of labels, one to a cell's width: level if they all fit, or else on end."""
    fitted = _fitted(labels, font)
    if max(map(font.width, fitted)) > cell - _GAP:
        return _label_list(labels, cell, font, "l").rotate(90, expand=True)
    mask = Image.new("L", (len(labels) * cell, font.size + 2 * _GAP))
    for index, label in enumerate(fitted):
        ImageDraw.Draw(mask).text(((index + 0.5) * cell, 0), label, 255, font.face, "ma")
    return mask


def _colours(shares: NDArray[Any]) -> Image.Image:
    """One pixel for each share of the largest value."""
    stops = np.linspace(0, 1, len(_RAMP))
    channels = [np.interp(np.sqrt(shares), stops, channel) for channel in _RAMP.T]
    return Image.fromarray(np.stack(channels, axis=-1).astype(np.uint8))


def _cells(values: NDArray[Any], cell: int) -> Image.Image:
    shares = values / (values.max() or 1)
    height, width = (side * cell for side in values.shape)
    image = _colours(shares).resize((width, height), Image.Resampling.NEAREST)
    draw = ImageDraw.Draw(image)
    for x in (*range(0, width, cell), width - 1):
        draw.line((x, 0, x, height), _GRID)
    for y in (*range(0, height, cell), height - 1):
        draw.line((0, y, width, y), _GRID)
    if cell >= _LEAST_CELL_WITH_FIGURE:
        face = Font(min(24, cell * 3 // 8), weight=500).face
        for row, column in np.argwhere(values >= 0.005):
            ink = PAPER.ground if shares[row, column] > 0.3 else _TEXT
            middle = ((column + 0.5) * cell, (row + 0.5) * cell)
            draw.text(middle, _figure(values[row, column]), ink, face, "mm")
    return image


def _figure(value: float) -> str:
    """A count in full, or a probability as `.25`."""
    return f"{value:.2f}"[1:] if 0 < value < 0.995 else f"{value:.0f}"


def _draw_key(image: Image.Image, left: int, top: int, largest: float) -> None:
    image.paste(_colours(np.tile(np.linspace(0, 1, _KEY_WIDTH), (16, 1))), (left, top))
    draw = ImageDraw.Draw(image)
    draw.text((left, top + 22), "0", _MUTED, _KEY.face)
    draw.text((left + _KEY_WIDTH, top + 22), _figure(largest), _MUTED, _KEY.face, "ra")
