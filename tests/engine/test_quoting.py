import re
from statistics import mean, median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.catalogue import load_catalogue
from markov import (
    END_LABEL,
    LENGTHS,
    Brief,
    Length,
    MarkovError,
    Model,
    NoQuoteError,
    UnknownWordError,
    Writer,
    count_words,
    train,
)
from tests.support.prose import invented_book

EXTRAS = 'The owl sat in London. A fox ran home. "Stay here," he said (and left). *So* she stayed.'
BOOK = f"{invented_book(1000)}\n{EXTRAS}"


@pytest.fixture(scope="module")
def smallest():
    return Writer.of(train([BOOK]))


def words_of(text):
    return re.findall(r"\w+(?:'\w+)*", text.lower().replace("’", "'"))


def copy_finder(book):
    """Return a function that gives the most words in a row that a quote shares with `book`."""
    source = f" {' '.join(words_of(book))} "

    def longest_copy(quote):
        words, longest = words_of(quote), 0
        for start in range(len(words)):
            while start + longest < len(words) and (
                f" {' '.join(words[start : start + longest + 1])} " in source
            ):
                longest += 1
        return longest

    return longest_copy


def is_well_formed(quote):
    return (
        re.fullmatch(r"[“']*[A-Z].*[.!?]”?", quote)
        and not re.search(r" [,.;:!?”)]|[“(] |  |[*_\n]", quote)
        and quote.count("“") == quote.count("”")
        and quote.count("(") == quote.count(")")
    )


@pytest.mark.parametrize("slug", load_catalogue().authors)
def test_every_shipped_author_gives_varied_well_formed_quotes(writer_of, slug):
    quotes = [writer_of(slug).write(seed=seed) for seed in range(100)]
    lengths = [*map(count_words, quotes)]

    assert [quote for quote in quotes if not is_well_formed(quote)] == []
    assert min(lengths) >= 8 and median(lengths) >= 15 and max(lengths) <= 35
    assert len(set(quotes)) >= 98


@pytest.mark.parametrize("slug", ["carroll", "lovecraft", "wilde"])
def test_quotes_are_not_copies_of_the_real_books(writer_of, books_of, slug):
    longest_copy = copy_finder(books_of(f"authors/{slug}"))
    quotes = [writer_of(slug).write(seed=seed) for seed in range(150)]
    shares = [longest_copy(quote) / len(words_of(quote)) for quote in quotes]

    assert max(map(longest_copy, quotes)) <= 15
    assert max(shares) <= 0.7
    assert mean(shares) <= 0.52


def test_the_smallest_author_still_proves_novelty_after_saving_and_loading(tmp_path):
    train([BOOK]).save(tmp_path / "model")
    writer, longest_copy = Writer.of(Model.load(tmp_path / "model")), copy_finder(BOOK)

    for quote in (writer.write(seed=seed) for seed in range(50)):
        assert is_well_formed(quote)
        assert longest_copy(quote) <= min(15, 0.7 * count_words(quote))


def test_an_author_with_nothing_new_to_say_is_told_so():
    writer = Writer.of(train(["The owl sat still all night. " * 200]))

    with pytest.raises(NoQuoteError, match="more text"):
        writer.write(seed=1)


def test_the_same_seed_gives_the_same_quote_from_memory_and_from_the_cache(smallest, tmp_path):
    train([BOOK]).save(tmp_path / "model")
    cached = Writer.open(tmp_path / "model", tmp_path / "cache")

    assert cached.write(seed=7) == smallest.write(seed=7) != smallest.write(seed=8)


def test_chinese_quotes_have_no_spaces():
    characters = {ord("a") + n: chr(0x4E00 + 37 * n) for n in range(26)} | {32: None, 46: "。"}
    writer = Writer.of(train([invented_book(600).lower().translate(characters)]))

    assert re.fullmatch(r"[\u4e00-\u9fff。]+。", writer.write(seed=1))


@pytest.mark.parametrize(("start", "opening"), [("the OWL", "The owl"), ("owl ran", "Owl ran")])
def test_a_quote_begins_with_the_start_in_the_authors_capitals(smallest, start, opening):
    assert smallest.write(Brief(start=start), seed=1).lstrip("“").startswith(opening)


def test_a_start_may_repeat_itself_or_ask_a_question(writer_of):
    repeating = writer_of("kjv").write(Brief(start="my son, my son"), seed=1)

    assert repeating.startswith("My son, my son")
    assert "?" in writer_of("doyle").write(Brief(start="why did you"), seed=1)


def test_a_start_that_the_author_wrote_only_once_goes_on_in_many_ways(writer_of):
    brief = Brief(start="it is a truth")

    assert len({writer_of("austen").write(brief, seed=seed) for seed in range(50)}) > 25


def test_a_title_can_be_typed_without_its_full_stop(writer_of):
    quote = writer_of("austen").write(Brief(start="mr darcy"), seed=1)

    assert quote.lstrip("“").startswith("Mr. Darcy")


@pytest.mark.parametrize("option", ["start", "about"])
def test_an_unknown_word_is_answered_with_near_ones(smallest, option):
    with pytest.raises(UnknownWordError) as raised:
        smallest.write(Brief(**{option: "Londom"}))

    assert raised.value.word == "Londom"
    assert raised.value.near[0] == "London"


def test_a_start_of_six_words_is_refused(smallest):
    with pytest.raises(MarkovError, match="5 at most"):
        smallest.write(Brief(start="the owl sat in a fox"))


def test_a_rare_word_can_fall_anywhere_in_the_quote(writer_of):
    quotes = [writer_of("bible").write(Brief(about="ostrich"), seed=seed) for seed in range(30)]
    places = [words_of(quote).index("ostrich") / count_words(quote) for quote in quotes]

    assert min(places) < 0.25 and max(places) > 0.6


@given(
    about=st.sampled_from([None, "ostrich", "love"]),
    start=st.sampled_from([None, "behold", "and the king said"]),
    length=st.sampled_from(sorted(LENGTHS)),
    wildness=st.floats(0, 1),
    blend=st.sampled_from([None, "wodehouse"]),
    seed=st.integers(0),
)
def test_options_combine(writer_of, about, start, length, wildness, blend, seed):
    brief = Brief(about, start, LENGTHS[length], wildness)

    quote = writer_of("bible").write(brief, seed=seed, blend=blend and writer_of(blend))

    assert is_well_formed(quote)
    assert brief.length.fewest <= count_words(quote) <= brief.length.most
    assert not about or about in words_of(quote)
    assert " ".join(words_of(quote)).startswith(start or "")


def test_each_author_of_a_blend_supplies_a_fair_share_whatever_their_size():
    books = [invented_book(1500, "ada"), invented_book(40_000, "bea")]
    small, large = (Writer.of(train([book])) for book in books)
    first, second = (set(words_of(book)) for book in books)

    words = words_of(" ".join(small.write(seed=seed, blend=large) for seed in range(60)))
    telling = [word in first for word in words if word in first ^ second]

    assert 0.35 < mean(telling) < 0.65


def test_a_quote_that_is_not_accepted_is_replaced(smallest):
    quotes = [smallest.write(seed=n, accept=lambda text: " of " not in text) for n in range(20)]

    assert not any(" of " in quote for quote in quotes)


def test_successors_are_the_counts_of_one_row():
    writer = Writer.of(
        train(["The owl sat. The owl ran. An owl ran. See the owl"], minimum_words=1)
    )

    owl, the_owl = writer.successors("owl"), writer.successors("THE owl")

    assert (owl.total, owl.rows[0].word, owl.rows[0].probability) == (4, "ran", 0.5)
    assert {row.word: row.count for row in the_owl.rows} == {"sat": 1, "ran": 1, END_LABEL: 1}


def test_real_sentences_are_set_as_quotes_are(smallest):
    text = 'Too short. "The owl sat in London all night," he said. It cost him 12 pounds in all.'

    assert smallest.real_sentences(text, Length(6, 12)) == [
        "“The owl sat in London all night,” he said."
    ]
