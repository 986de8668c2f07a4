import random
import re

import pytest

from bot.errors import UserError
from bot.services.game_pairs import matched_pair
from markov import Writer, train
from tests.support.prose import invented_book

BOOK = invented_book(20_000).replace(" and ", ", and ").replace(" for ", "; for ")


@pytest.fixture(scope="module")
def writer():
    return Writer.of(train([BOOK]))


@pytest.mark.parametrize("seed", range(10))
def test_the_two_sentences_look_alike_and_only_one_is_in_the_book(writer, seed):
    real, fake = matched_pair(writer, BOOK, lambda text: True, random.Random(seed))

    assert real in BOOK
    assert fake not in BOOK
    assert len(real.split()) == len(fake.split())
    assert abs(len(real) - len(fake)) <= 2
    assert sorted(re.findall(r"[^\w ]", real)) == sorted(re.findall(r"[^\w ]", fake))


def test_the_filter_binds_both_sentences(writer):
    pair = matched_pair(writer, BOOK, lambda text: " of " not in text, random.Random(0))

    assert " of " not in " ".join(pair)


def test_a_book_without_a_usable_sentence_is_explained(writer):
    with pytest.raises(UserError, match="no sentence"):
        matched_pair(writer, "Owls. Foxes. Rain.", lambda text: True, random.Random(0))
