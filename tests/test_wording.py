import pytest

from bot.wording import counted, percent


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0%"), (1e-9, "<0.1%"), (0.032, "3.2%"), (0.42, "42%"), (0.9999, ">99%"), (1, "100%")],
)
def test_a_percentage_never_rounds_to_certainty_or_to_nothing(share, text):
    assert percent(share) == text


def test_a_count_agrees_with_its_noun():
    assert [counted(n, "vote") for n in (0, 1, 1200)] == ["0 votes", "1 vote", "1,200 votes"]
