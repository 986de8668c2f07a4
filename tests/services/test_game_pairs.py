import re
from random import Random

import pytest

from bot.errors import UserError
from bot.services.game_pairs import RealBook, matched_pair
from markov import Writer, train
from tests.support.prose import invented_book

TEXT = invented_book(5_000).replace(" and ", ", and ").replace(" for ", "; for ")
BOOKS = [RealBook("Owls", TEXT)]


def anything(_text):
    return True


@pytest.fixture(scope="module")
def writer():
    return Writer.of(train([TEXT]))


@pytest.fixture(scope="module")
def pairs(writer):
    return [matched_pair(writer, BOOKS, anything, Random(seed)) for seed in range(60)]


def test_only_the_real_sentence_is_in_the_book(pairs):
    assert all(real in TEXT and fake not in TEXT for real, fake, _ in pairs)


def test_the_two_have_the_same_words_marks_and_capitals(pairs):
    for real, fake, _ in pairs:
        assert len(real.split()) == len(fake.split())
        assert re.findall(r"[^\w ]", real) == re.findall(r"[^\w ]", fake)
        assert sum(map(str.isupper, real)) == sum(map(str.isupper, fake))
        assert abs(len(real) - len(fake)) <= 3


def test_clauses_are_joined_by_the_same_words(pairs):
    for real, fake, _ in pairs:
        assert re.findall(r"[,;] (and|for)\b", real) == re.findall(r"[,;] (and|for)\b", fake)


def test_a_writer_who_favours_short_words_does_not_leave_the_fake_the_shorter():
    short_words = Writer.of(train([re.sub(r"(\w{5})\w+", r"\1", TEXT)]))

    pairs = [matched_pair(short_words, BOOKS, anything, Random(seed)) for seed in range(30)]

    assert 9 <= sum(len(fake) < len(real) for real, fake, _ in pairs) <= 21


def test_the_filter_binds_both_sentences(writer):
    real, fake, _ = matched_pair(writer, BOOKS, lambda text: " of " not in text, Random(0))

    assert " of " not in real + fake


def test_short_works_are_pooled_and_the_right_one_is_named(writer):
    works = [RealBook(str(number), text) for number, text in enumerate(TEXT.splitlines())]

    pair = matched_pair(writer, works, anything, Random(0))

    assert pair.real in works[int(pair.book)].text


def test_a_fake_names_nobody_from_a_book_that_is_not_in_play():
    writer = Writer.of(train([TEXT.replace(" she ", " Emma "), TEXT.replace(" she ", " Darcy ")]))
    books = [RealBook("Emma", TEXT.replace(" she ", " Emma "))]

    fakes = " ".join(matched_pair(writer, books, anything, Random(seed)).fake for seed in range(20))

    assert " Darcy" not in fakes


def test_a_script_in_which_every_word_is_one_character_has_pairs_too():
    words = dict.fromkeys(re.findall(r"\w+", TEXT.lower()))
    characters = {word: chr(0x4E00 + number) for number, word in enumerate(words)}
    text = re.sub(r"(\w+)[,;]? ?", lambda word: characters[word[1]], TEXT.lower())
    text = re.sub(r"\. ?", "。", text)

    pair = matched_pair(Writer.of(train([text])), [RealBook("", text)], anything, Random(0))

    assert len(pair.real) == len(pair.fake)


def test_without_a_look_alike_there_is_no_round(writer):
    unlike = "Is it so: is it now—or was it then, when we were all young?"

    with pytest.raises(UserError, match="fair round"):
        matched_pair(writer, [RealBook("Odd", unlike)], anything, Random(0))
