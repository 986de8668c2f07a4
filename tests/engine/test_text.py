import pytest
from hypothesis import given
from hypothesis import strategies as st

from markov import count_words
from markov.text.joining import PAIRS, join
from markov.text.tokens import BOUNDARY, tokenize

TYPED = st.text("ab Z1.,!?'\"“”‘’()[]-—…\n*_é天。")


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Capt. Reed met Mme. Roux at 5 p.m. They left.", 2),
        ("We wrote to Ada B. Quill on Monday.", 1),
        ("the tea is cold. the fire is out. we wait.", 3),
        ("天黑了。我们回家吧。", 2),
        ("We won 🎉. They lost 😢. Go home.", 3),
        ('"Come in," she said. "Sit down," he said.', 2),
        ('"Stop!" she said. It cost 3.50 in all.', 2),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(text, sentences):
    assert tokenize(text).count(BOUNDARY) == sentences


def test_punctuation_is_split_from_words_but_not_from_inside_them():
    assert tokenize("Mr. Quill's well-kept owl, 'tis said, cost 1,000.") == [
        *("Mr.", "Quill's", "well-kept", "owl", ",", "'tis", "said", ",", "cost", "1,000", "."),
        BOUNDARY,
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "“Stay here,” he said (and left).",
        "We won 👩‍👩‍👧 and 🎉.",
        "天黑了，我们回家吧。",
        "Wait—is that Mr. Quill's owl?",
        "वह घर गया।",
    ],
)
def test_a_sentence_is_rejoined_as_it_was_written(sentence):
    assert join(tokenize(sentence)[:-1]) == sentence


@pytest.mark.parametrize(
    "edition",
    [
        '"It\'s late--very late," she said...',
        "‘It’s late – very late,’ she said. . .",
        "«It’s  _late_ — very late,» she said…",
    ],
)
def test_editions_of_one_text_give_the_same_tokens(edition):
    assert tokenize(edition) == tokenize("“It’s late—very late,” she said…")


def test_an_old_editions_hyphen_makes_no_difference():
    assert tokenize("To-morrow, not to-day.") == tokenize("Tomorrow, not today.")


def test_words_are_counted_without_marks_and_by_character_in_chinese():
    assert count_words("Well, well — go home! 天黑了。") == 7


@given(TYPED)
def test_no_letter_is_lost_and_no_token_is_blank(text):
    tokens = tokenize(text)

    assert [c for c in "".join(tokens) if c.isalnum()] == [c for c in text if c.isalnum()]
    assert all(token and " " not in token for token in tokens)


@given(st.lists(st.sampled_from(["owl", ",", *PAIRS, *PAIRS.values()])))
def test_joined_marks_are_always_balanced(tokens):
    waiting = []
    for character in join(tokens):
        if character in PAIRS:
            waiting.append(PAIRS[character])
        elif character in PAIRS.values():
            assert waiting.pop() == character

    assert not waiting
