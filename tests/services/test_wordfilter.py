import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.services.wordfilter import WordFilter

SLUR = codecs.decode("qnexl", "rot13")
FILTER = WordFilter()


@pytest.mark.parametrize(
    "disguise",
    [
        SLUR,
        SLUR.upper(),
        f"{SLUR}’s",
        f"{SLUR[:-1]}ies",
        f"old-{SLUR}",
        f"_{SLUR}_",
        SLUR.replace("a", "á"),
        SLUR.replace("a", "a\u0301"),
        "\u200b".join(SLUR),
        "\u00ad".join(SLUR),
        "\u3164".join(SLUR),
        "".join(chr(ord(letter) + 0xFEE0) for letter in SLUR),
    ],
    ids=range(12),
)
def test_a_slur_is_caught_however_it_is_written(disguise):
    text = f"Said the {disguise}, smiling."

    assert not FILTER.allows(text)
    assert not FILTER.allows_quote(text)
    assert FILTER.allows(FILTER.mask(text))


@pytest.mark.parametrize(
    "word",
    ["ass", "hell", "niggardly", "snigger", "spices", "japes", "jewel", "grapes", "moor", "chink"],
)
def test_ordinary_period_words_stay(word):
    assert FILTER.allows_quote(f"He spoke of the {word} again.")


@pytest.mark.parametrize(
    "words", ["Jews", "Catholic's", "Moor", "Irishmen", "black men", "ravish'd", "kill yourself"]
)
def test_labels_and_violence_stay_out_of_quotes_only(words):
    assert not FILTER.allows_quote(f"And then the {words} came.")
    assert FILTER.allows(f"And then the {words} came.")


def test_a_word_that_is_innocent_in_the_books_cannot_open_a_quote():
    assert FILTER.allows_quote("Frost may retard the barley.")
    assert not FILTER.allows_opening("You retard")


def test_masking_leaves_the_rest_as_it_was_typed():
    assert FILTER.mask(f"Café, {SLUR}'s café") == "Café, █████'s café"


def test_a_server_adds_words_and_phrases_in_any_script():
    server = FILTER.with_extra(["Turnip", "cold tea", "天黑", "🎉", "?!"])

    assert server.mask("Turnips and cold  tea, 今天黑了🎉") == "███████ and █████████, 今██了█"
    assert server.allows("The tea is cold?!")
    assert FILTER.allows("turnip")


def test_switching_the_filter_off_keeps_a_servers_own_words():
    server = WordFilter(enabled=False).with_extra(["turnip"])

    assert server.allows_opening(f"{SLUR} suicide")
    assert not server.allows_quote("A turnip.")


@settings(derandomize=True, max_examples=60)
@given(st.text(), st.text())
def test_masked_text_is_always_allowed(before, after):
    assert FILTER.allows(FILTER.mask(f"{before} {SLUR} {after}"))
