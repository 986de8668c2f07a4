import math
import zlib
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markov import MarkovError, Model, ModelFileError, ModelVersionError, TooLittleTextError, train
from markov.smoothing import POSSIBLE_TOKENS
from markov.text.tokens import BOUNDARY
from tests.support.prose import invented_book

OWLS = "The owl sat. The owl ran. The fox ran."
TEXTS = st.lists(st.sampled_from(["owl", "fox", "Ran", "sat.", "a,"]), min_size=1).map(" ".join)


def toy(text, order=2):
    return train([text], order, minimum_words=1)


def test_too_little_text_is_refused_with_both_figures():
    with pytest.raises(TooLittleTextError, match=r"only 12 words.*at least 1,000"):
        train(["The owl sat still. A fox ran home. Rain fell all night."])


@pytest.mark.parametrize("order", [0, 7])
def test_an_impossible_order_is_refused(order):
    with pytest.raises(MarkovError, match="from 1 to 6"):
        toy(OWLS, order)


def test_capitals_do_not_split_a_count_and_the_usual_ones_are_restored():
    model = toy("The owl saw London. I saw the owl in London. Then I left the owl.")
    counts = dict(zip(model.vocabulary.spellings(), model.token_counts(), strict=True))

    assert (counts["the"], counts["London"], counts["I"], counts[BOUNDARY]) == (3, 2, 2, 3)


def test_samples_follow_the_counts():
    model = toy(OWLS, order=1)

    samples = Counter(model.sample(seed) for seed in range(3000))

    assert samples.keys() == {"The owl sat.", "The owl ran.", "The fox ran."}
    assert [count / 3000 for count in samples.values()] == pytest.approx([1 / 3] * 3, abs=0.03)


@given(TEXTS, st.integers(1, 4), st.sampled_from([BOUNDARY, "owl", ",", "zorblat"]))
def test_probabilities_total_one_over_all_possible_tokens(text, order, context):
    model = toy(text, order)
    known = [model.probability(token, context) for token in model.vocabulary.spellings()]
    unknown = model.probability("zorblat", context) * (POSSIBLE_TOKENS - len(known))

    assert sum(known) + unknown == pytest.approx(1)


def test_an_unknown_word_costs_every_author_the_same():
    small, large = toy(OWLS), train([invented_book()])

    assert small.probability("zorblat", "quux") == large.probability("zorblat", "quux")


@given(st.text())
def test_any_text_has_a_finite_log_probability(text):
    assert -math.inf < toy(OWLS).log_probability(text) <= 0


@given(TEXTS, st.integers(1, 6))
def test_a_loaded_model_is_the_one_that_was_saved(tmp_path, text, order):
    model = toy(text, order)
    model.save(tmp_path / "first")

    loaded = Model.load(tmp_path / "first")
    loaded.save(tmp_path / "second")

    assert loaded.log_probability(OWLS) == model.log_probability(OWLS)
    assert (tmp_path / "second").read_bytes() == (tmp_path / "first").read_bytes()


@pytest.fixture
def saved(tmp_path):
    toy(OWLS).save(tmp_path / "owls.pqm")
    return tmp_path / "owls.pqm"


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:60] + b"?" + data[61:]],
)
def test_a_damaged_file_is_refused_with_a_remedy(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))

    with pytest.raises(ModelFileError, match=r"owls\.pqm is damaged.*Train the author again"):
        Model.load(saved)


def test_a_file_from_a_later_release_asks_for_an_upgrade(saved):
    saved.write_bytes(saved.read_bytes().replace(b"model 1", b"model 99", 1))

    with pytest.raises(ModelVersionError, match="Upgrade"):
        Model.load(saved)


@given(st.integers(0, 1500), st.integers(0, 255))
def test_a_file_altered_under_its_checksum_loads_or_is_refused(saved, place, byte):
    header, _, body = saved.read_bytes().partition(b"\n")
    arrays = bytearray(zlib.decompress(body))
    arrays[place % len(arrays)] = byte
    altered = saved.with_name("altered.pqm")
    altered.write_bytes(header + b"\n" + zlib.compress(arrays))

    with suppress(ModelFileError):
        assert Model.load(altered).order >= 1


def test_a_failed_save_leaves_the_old_file_whole(saved, monkeypatch):
    def full_disk(_):
        raise OSError("No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr("os.fsync", full_disk)

    with pytest.raises(OSError, match="No space"):
        toy("A fox ran home.").save(saved)

    assert [path.read_bytes() for path in saved.parent.iterdir()] == [before]
