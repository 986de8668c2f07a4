"""A bar chart of shares: likely authors, or likely next words."""

from collections.abc import Iterable, Sequence

from bot.images.canvas import SLATE, Canvas, Ink
from bot.images.fonts import Font, row_label
from bot.wording import percent

WIDTH = 720
ROW_HEIGHT = 44

_MARGIN = 16
_LABEL_WIDTH = 310
_FONT = Font(23, weight=500)


def bar_chart(rows: Sequence[tuple[str, float]]) -> bytes:
    """Draw labelled shares of 1 in the order given, with the first row picked out."""
    canvas = Canvas(WIDTH, len(rows) * ROW_HEIGHT + 2 * _MARGIN, SLATE)
    scale = max((share for _, share in rows), default=0) or 1
    draw_bars(canvas, _MARGIN, [(label, share / scale, percent(share)) for label, share in rows])
    return canvas.png()


def draw_bars(canvas: Canvas, top: int, rows: Sequence[tuple[str, float, str]]) -> None:
    """Draw rows of a label, a bar's length from 0 to 1, and the figure that follows the bar."""
    labels = [row_label(row[0], index, _FONT, _LABEL_WIDTH) for index, row in enumerate(rows)]
    left = 2 * _MARGIN + 8 + _widest(labels)
    longest = WIDTH - left - _widest(figure for _, _, figure in rows) - 2 * _MARGIN
    for index, (label, (_, length, figure)) in enumerate(zip(labels, rows, strict=True)):
        y = top + index * ROW_HEIGHT
        right = left + max(2, round(length * longest))
        bar, figure_ink = (Ink.SECOND, Ink.MUTED) if index else (Ink.ACCENT, Ink.ACCENT)
        canvas.text(left - _MARGIN, y + 30, label, _FONT, Ink.TEXT, "r")
        canvas.box((left, y + 9, right, y + 35), bar)
        canvas.text(right + 12, y + 30, figure, _FONT, figure_ink)


def _widest(texts: Iterable[str]) -> int:
    return round(max(map(_FONT.width, texts), default=0))
