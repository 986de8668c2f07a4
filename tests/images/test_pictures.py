import io
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.images.activity import activity_chart
from bot.images.bars import bar_chart
from bot.images.canvas import PAPER, SLATE, Ink
from bot.images.card import quote_card
from bot.images.fonts import can_draw, drawable_part
from bot.images.heatmap import heat_map

SENTENCE = "The owl sat still upon the gate, and the fox went home without his supper."
TITLES = {"title": "Transitions", "row_title": "word", "column_title": "next word"}


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def inked(png, theme, ink):
    return (pixels(png) == theme.inks[ink]).all(axis=-1)


def test_bars_are_as_long_as_their_shares():
    chart = bar_chart([("owl", 0.6), ("fox", 0.3)])

    first = inked(chart, SLATE, Ink.ACCENT).sum(axis=1)
    second = inked(chart, SLATE, Ink.SECOND).sum(axis=1)

    assert second.max() / np.median(first[first > 100]) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("text", ["Brontë’s “café” — £5", "Достоевский", "λόγος"])
def test_the_font_covers_latin_greek_and_cyrillic(text):
    assert can_draw(text)


def test_a_label_keeps_what_the_font_can_draw():
    assert drawable_part("Lu Xun 鲁迅 🎉\nand\u200b friends") == "Lu Xun and friends"


def test_a_label_that_cannot_be_drawn_becomes_its_row_number():
    assert bar_chart([("owl", 0.6), ("鲁迅", 0.3)]) == bar_chart([("owl", 0.6), ("#2", 0.3)])


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.text(max_size=200), st.floats(0, 1)), max_size=6))
def test_any_rows_stay_inside_the_chart(rows):
    picture = pixels(bar_chart(rows))

    assert (picture[:, [0, -1]] == SLATE.ground).all()


@pytest.mark.parametrize("word_count", [1, 6, 35, 120])
def test_a_card_keeps_its_text_within_the_margins(word_count):
    text = " ".join((SENTENCE.split() * 10)[:word_count])

    lettering = inked(quote_card(text, "Ada Quill"), PAPER, Ink.TEXT)

    assert lettering.any()
    assert lettering.sum() == lettering[100:-150, 80:-80].sum()


def test_a_card_marks_the_members_words_and_names_them():
    def card(prefix, asker):
        return quote_card(SENTENCE, "Ada Quill", marked_prefix=prefix, asked_by=asker)

    marked = [inked(card(p, "Sam"), PAPER, Ink.SECOND).sum() for p in ("", "The", "The owl sat")]

    assert 0 == marked[0] < marked[1] < marked[2]
    assert card("The", "Sam") != card("The", "Kit")


def test_a_card_curls_its_apostrophes():
    assert quote_card("'Tis the owl's.", "Ada Quill") == quote_card("’Tis the owl’s.", "Ada Quill")


@pytest.mark.parametrize(
    ("text", "author", "asker"),
    [
        ("天黑了。", "Ada Quill", None),
        ("We won 🎉.", "Ada Quill", None),
        ("w" * 200, "Ada Quill", None),
        (SENTENCE, "鲁迅", None),
        (SENTENCE, "Ada Quill", "🎉"),
    ],
)
def test_there_is_no_card_for_what_cannot_be_set(text, author, asker):
    assert quote_card(text, author, asked_by=asker) is None


def test_a_heat_map_is_darkest_at_its_largest_entry():
    def darkest(values):
        picture = pixels(heat_map(["a", "b"], ["c", "d"], np.array(values), **TITLES))
        return np.median(np.argwhere((picture == (56, 20, 32)).all(axis=-1)), axis=0)

    (top, right), (bottom, left) = darkest([[0, 9], [1, 0]]), darkest([[0, 1], [9, 0]])

    assert top < bottom
    assert left < right


def test_a_heat_map_of_a_hundred_labels_and_no_counts_gives_each_a_legible_row():
    labels = [f"word{number}" for number in range(100)]

    assert min(pixels(heat_map(labels, labels, np.zeros((100, 100)), **TITLES)).shape[:2]) > 1600


@pytest.mark.parametrize("count", [1, 7, 1_000_000])
def test_the_busiest_day_is_picked_out_at_any_scale(count):
    days = [(date(2030, 1, 1) + timedelta(n), count * (n == 29)) for n in range(30)]

    rows, columns = np.nonzero(inked(activity_chart(days, []), SLATE, Ink.ACCENT))

    assert np.ptp(rows) >= 85
    assert columns.min() > 650
