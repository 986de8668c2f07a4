"""A server's statistics: requests per day above, favourite authors below."""

import math
from collections.abc import Sequence
from datetime import date

from bot.images.bars import ROW_HEIGHT, WIDTH, draw_bars
from bot.images.canvas import SLATE, Canvas, Ink
from bot.images.fonts import Font

_HEADING = Font(24, weight=600)
_SMALL = Font(18)
_MARGIN = 24
_PLOT_TOP, _PLOT_BOTTOM = 76, 256
_PLOT_RIGHT = WIDTH - _MARGIN
_AUTHORS_TOP = 356


def activity_chart(days: Sequence[tuple[date, int]], authors: Sequence[tuple[str, int]]) -> bytes:
    """Draw counts for one or more consecutive days, and for authors, most asked-for first."""
    height = _AUTHORS_TOP + len(authors) * ROW_HEIGHT + 16 if authors else _PLOT_BOTTOM + 50
    canvas = Canvas(WIDTH, height, SLATE)
    canvas.text(_MARGIN, 44, "Requests per day", _HEADING, Ink.TEXT)
    _draw_days(canvas, days)
    if authors:
        canvas.text(_MARGIN, _AUTHORS_TOP - 14, "Favourite authors", _HEADING, Ink.TEXT)
        most = authors[0][1]
        draw_bars(canvas, _AUTHORS_TOP, [(name, n / most, f"{n:,}") for name, n in authors])
    return canvas.png()


def _draw_days(canvas: Canvas, days: Sequence[tuple[date, int]]) -> None:
    busiest = max(count for _, count in days)
    ceiling = _round_ceiling(busiest)
    left = _MARGIN + _SMALL.width(f"{ceiling:,}") + 12

    def height_of(count: int) -> int:
        return round(_PLOT_BOTTOM - (_PLOT_BOTTOM - _PLOT_TOP) * count / ceiling)

    for level in (0, ceiling // 2, ceiling):
        y = height_of(level)
        canvas.box((left, y, _PLOT_RIGHT, y + 1), Ink.RULE)
        canvas.text(left - 12, y + 7, f"{level:,}", _SMALL, Ink.MUTED, "r")

    step = (_PLOT_RIGHT - left) / len(days)
    for index, (day, count) in enumerate(days):
        middle = left + (index + 0.5) * step
        if count:
            top = min(height_of(count), _PLOT_BOTTOM - 2)
            ink = Ink.ACCENT if count == busiest else Ink.SECOND
            canvas.box((middle - step * 0.36, top, middle + step * 0.36, _PLOT_BOTTOM), ink)
        if (len(days) - 1 - index) % math.ceil(len(days) / 5) == 0:
            label = f"{day.day} {day:%b}"
            x = min(middle, _PLOT_RIGHT - _SMALL.width(label) / 2 + 8)
            canvas.text(x, _PLOT_BOTTOM + 28, label, _SMALL, Ink.MUTED, "m")


def _round_ceiling(count: int) -> int:
    """The least round, even number that is at least `count`, so that its half is whole too."""
    unit: int = 10 ** (len(str(count)) - 1)
    return next(n * unit for n in (1, 2, 3, 4, 6, 8, 10) if n * unit >= count and n * unit % 2 == 0)
