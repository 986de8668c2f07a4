import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.text import escape, fit, size, unescape

markup = st.text(alphabet="\\*_`[]()<>@#:.-+/ \n1a🎉")


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("Well, sir: it is half-past 4.", "Well, sir: it is half-past 4."),
        ("*So* she ||stayed||", r"\*So\* she \|\|stayed\|\|"),
        ("1813. A year\n  - and\n+ more", "1813\\. A year\n  \\- and\n\\+ more"),
        ("  -# small", r"  \-\# small"),
        ("[a](b) <@&42> @everyone", r"\[a\](b) \<\@&42\> \@everyone"),
        ("https://example.com discord.gg/abc", r"https\://example.com discord\.gg/abc"),
    ],
)
def test_markup_is_escaped_and_prose_is_not(text, escaped):
    assert escape(text) == escaped


@given(markup)
def test_discord_would_draw_the_original(text):
    assert re.sub(r"\\([^\w\s]|_)", r"\1", escape(text)) == text


@given(markup, markup)
def test_escaping_and_bold_can_be_undone(opening, rest):
    assert unescape(f"**{escape(opening)}**{escape(rest)}") == opening + rest


@given(markup, st.integers(1, 20))
def test_cut_text_fits_and_leaves_no_half_escape(text, limit):
    cut = escape(text, limit)

    assert size(cut) <= limit
    assert "\\" not in re.sub(r"\\[^…]", "", cut)


def test_an_emoji_counts_twice_and_is_never_split():
    assert fit("🎉🎉🎉", 4) == "🎉…"
