import math
import re
import textwrap
from importlib.resources import files
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markov import Judge, MarkovError, Model, Panel, TooLittleTextError, train
from markov.books import read_book
from markov.fitting.folds import cut_passages
from tests.support.prose import invented_book

PASSAGE = (
    "“I cannot think,” said her ladyship, with great composure, “that so imprudent an attachment "
    "can be agreeable to either family; and I am persuaded that your sister’s own good sense—if "
    "she would but consult it—must tell her the same.”"
)


def authors_of(result):
    return [candidate.author for candidate in result.ranking]


def test_every_author_is_ranked_with_probabilities_that_total_one(judge):
    ranking = judge.rank(PASSAGE).ranking
    probabilities = [candidate.probability for candidate in ranking]

    assert (ranking[0].author, len(ranking)) == ("austen", 26)
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1)


def test_the_log_probability_is_that_of_the_authors_own_model():
    models = {name: train([invented_book(author=name)]) for name in ("ada", "bea")}
    text = f"{invented_book(60, 'ada', seed=1)} The zorblat smiled."

    for candidate in Judge(Panel.of(models)).rank(text).ranking:
        expected = models[candidate.author].log_probability(text)
        assert candidate.log_probability == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.translate(str.maketrans("“”’", '""\'')).replace("—", "--"),
        lambda text: text.translate(str.maketrans("“”", "‘’")),
        lambda text: "\r\n".join(textwrap.wrap(text, 30)),
        lambda text: textwrap.indent(textwrap.fill(text, 40), "> "),
        lambda text: text.replace("imprudent", "**imprudent**").replace("good", "||good||"),
        lambda text: f"```\n{text}\n```",
        lambda text: f"<@123456789012345678> {text} https://example.com/page",
    ],
)
def test_typography_wrapping_and_markup_do_not_change_the_ranking(judge, retype):
    assert judge.rank(retype(PASSAGE)).ranking == judge.rank(PASSAGE).ranking


@pytest.mark.parametrize(
    "text",
    [
        "The zorblat smiled.",
        "owl owl owl home",
        "山高水长",
        "@everyone the meeting is off",
        "what are you going to do about it",
        "I don't know what you are talking about",
        "Sorry I'm late, the bus didn't come and I had to walk the whole way. Order me a coffee?",
        "ok so my roommate left the window open and the cat got out, and we spent like three "
        "hours looking for him. turns out he was under the porch the whole time lol",
        "a" * 1990,
    ],
)
@pytest.mark.parametrize("among", [None, ["wodehouse", "kjv"]])
def test_chat_and_scraps_get_finite_scores_and_are_never_likely(judge, text, among):
    result = judge.rank(text, among)

    assert result.verdict != "likely"
    assert all(math.isfinite(each.log_probability + each.score) for each in result.ranking)


@pytest.mark.parametrize(
    "text",
    [
        "Jeeves, " * 40,
        "thou " * 100,
        "for (int i = 0; i < n; i++) { if (a[i] > max) { max = a[i]; } else { continue; } } f(x);",
        "Je ne sais pas ce que vous voulez dire, monsieur, mais la porte du jardin est ouverte.",
        "asdf qwer zxcv hjkl uiop",
        "def f(x): return [i for i in range(x) if i % 2 == 0 and i not in seen or x is None]",
    ],
)
def test_repetition_code_and_other_languages_are_unlike_everyone(judge, text):
    assert judge.rank(text).verdict == "none"


def test_a_passage_without_words_is_refused(judge):
    with pytest.raises(TooLittleTextError, match="no words"):
        judge.rank("*" * 1500)


@given(st.text(max_size=60))
def test_any_text_gets_probabilities_that_total_one(judge, text):
    ranking = judge.rank(f"Owl {text}").ranking

    assert sum(candidate.probability for candidate in ranking) == pytest.approx(1)


def test_among_limits_the_candidates_and_keeps_their_order(judge):
    chosen = {"darwin", "austen", "poe"}

    assert authors_of(judge.rank(PASSAGE, chosen)) == [
        author for author in authors_of(judge.rank(PASSAGE)) if author in chosen
    ]
    with pytest.raises(MarkovError, match="no author called 'nobody'"):
        judge.rank(PASSAGE, ["nobody"])


def test_phrases_come_from_the_passage(judge):
    phrases = judge.rank(PASSAGE, ["austen", "london"]).phrases()

    assert len(phrases) == 3
    assert all(phrase in PASSAGE.replace("’", "'") for phrase in phrases)


def test_the_bots_own_quotes_go_to_their_author(judge, writer_of):
    right = [
        judge.rank(writer_of(slug).write(seed=seed)).ranking[0].author == slug
        for slug in ("bible", "kjv", "doyle", "lovecraft")
        for seed in range(25)
    ]

    assert mean(right) >= 0.95


def test_added_authors_of_very_different_sizes_compete_fairly(shipped_panel):
    sizes = {"ada": 2_000, "bea": 100_000}
    models = {name: train([invented_book(size, name)]) for name, size in sizes.items()}
    judge = Judge(shipped_panel, Panel.of(models))

    for name, size in sizes.items():
        unseen = cut_passages(invented_book(size, name, seed=1), 50, 10)
        assert {judge.rank(text).ranking[0].author for text in unseen} == {name}


@pytest.fixture(scope="module")
def with_french(shipped_panel, shared):
    candide = read_book((shared / "corpus" / "samples" / "4650.txt").read_bytes())
    return Judge(shipped_panel, Panel.of({"voltaire": train([candide.text])}))


def test_chat_is_not_likely_the_only_author_in_its_language(with_french):
    result = with_french.rank(
        "Salut les gars, je ne peux pas venir ce soir parce que je dois travailler, "
        "mais on se voit demain au bureau."
    )

    assert (result.ranking[0].author, result.verdict) == ("voltaire", "unsure")


def test_an_author_in_another_language_leaves_english_odds_alone(with_french, judge):
    text = (
        "The rain had not ceased when we came to the inn, and the landlord was long in answering."
    )

    with_, without = (each.rank(text).ranking[0].probability for each in (with_french, judge))

    assert with_ == pytest.approx(without, abs=0.01)


def test_the_larger_of_two_authors_of_one_kind_does_not_take_every_passage(books_of):
    paths = {slug: files("models") / f"{slug}.pqm" for slug in ("austen", "doyle", "poe", "wells")}
    novelists = Panel.of({slug: Model.load(path) for slug, path in paths.items()})
    verses = books_of("authors/kjv").split("\n")
    sizes = {"small": verses[1::60], "large": verses[::6]}
    added = Panel.of({name: train(["\n".join(part)]) for name, part in sizes.items()})
    judge = Judge(novelists, added)

    passages = cut_passages(" ".join(verses[2::6]), 100, 100)

    assert 0.2 < mean(judge.rank(text).ranking[0].author == "small" for text in passages) < 0.8


def test_a_passage_from_a_training_book_is_likely_and_reported_as_a_match(judge, books_of):
    for passage in cut_passages(books_of("authors/wilde"), 25, 20):
        result = judge.rank(passage)
        assert (result.verdict, result.match.author) == ("likely", "wilde")
        assert result.match.words >= 20


def test_a_famous_line_of_common_words_goes_to_its_source_not_to_one_who_quotes_it(judge, books_of):
    line = re.search(r"To be, .{20,30} question", books_of("authors/shakespeare"))[0]

    result = judge.rank(line)

    assert (result.verdict, result.ranking[0].author) == ("likely", "shakespeare")


def test_a_verse_that_both_bibles_have_is_torn_between_them(judge, books_of):
    douay = books_of("authors/bible")
    verses = [verse for verse in books_of("authors/kjv").split("\n")[:2000] if len(verse) > 60]

    result = judge.rank(next(verse for verse in verses if verse in douay))

    assert (result.verdict, result.torn) == ("likely", True)
    assert set(authors_of(result)[:2]) == {"bible", "kjv"}


def test_an_outsider_is_seldom_likely(judge, books_of):
    passages = cut_passages(books_of("outsiders/wharton") + books_of("outsiders/alcott"), 100, 200)

    assert mean(judge.rank(text).verdict == "likely" for text in passages) <= 0.15
