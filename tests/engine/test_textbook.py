from collections import Counter
from itertools import islice, pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markov import TooLittleTextError
from markov.textbook import Chain
from tests.support.prose import invented_book

OWLS = "The owl sat. The owl ran, and “the fox” ran."


def test_pairs_are_counted_in_lower_case_and_across_sentence_ends():
    rows = Chain.count([OWLS]).rows

    assert rows["the",] == pytest.approx({"owl": 2 / 3, "fox": 1 / 3})
    assert rows["ran",] == {",": 0.5, ".": 0.5}
    assert rows[".",] == {"the": 1}


def test_only_pairs_whose_tokens_are_both_kept_are_counted():
    chain = Chain.count([OWLS], size=4)

    assert [*chain.spellings] == ["the", ".", "owl", "ran"]
    assert chain.rows == {
        ("the",): {"owl": 1},
        (".",): {"the": 1},
        ("owl",): {"ran": 1},
        ("ran",): {".": 1},
    }


def test_no_pair_spans_two_works():
    assert Chain.count(["Owls sat", "Foxes ran"]).rows.keys() == {("owls",), ("foxes",)}


@given(st.integers(5, 400), st.integers(1, 3))
def test_rows_total_one(size, order):
    matrix = Chain.count([invented_book(1500)], size, order).matrix()

    assert matrix.sum(axis=1) == pytest.approx(1)


def test_sampling_matches_the_matrix():
    chain = Chain.count([OWLS])
    tokens = list(islice(chain.walk(Random(0)), 40_000))
    pairs, totals = Counter(pairwise(tokens)), Counter(tokens[:-1])

    for (token,), row in chain.rows.items():
        sampled = {
            after: n / totals[token] for (first, after), n in pairs.items() if first == token
        }
        assert sampled == pytest.approx(row, abs=0.02)


def test_a_walk_survives_dead_ends_and_restores_capitals():
    words = Chain.count(["Then I saw London"]).write(50, seed=1).split()

    assert len(words) == 50
    assert set(words[1:]) == {"then", "I", "saw", "London"}


def test_a_text_with_no_pair_is_refused():
    with pytest.raises(TooLittleTextError, match="No transition"):
        Chain.count(["Owl"])
