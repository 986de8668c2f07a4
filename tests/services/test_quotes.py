import codecs

import pytest

from bot.errors import UserError
from bot.services import voices
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.services.folding import fold
from bot.services.quotes import QuoteRequest
from tests.support.shelving import shelve

SLUR = codecs.decode("avttre", "rot13")
ANYONE = Audience()


@pytest.fixture
def core(settings):
    return CoreServices(settings)


@pytest.fixture
def write(core):
    return lambda author, audience=ANYONE, seed=0, **options: core.prepared(
        lambda: core.quotes.write(QuoteRequest(author, **options), audience, seed)
    )


def test_an_unknown_word_brings_near_words_and_authors_who_use_it(write):
    with pytest.raises(UserError, match=r"Near words.*It does occur in.*Herman Melville"):
        write("austen", about="harpooneer")


def test_hidden_authors_are_not_among_those_suggested(write):
    with pytest.raises(UserError, match="No other author here"):
        write("austen", Audience(1, hidden_authors=frozenset({"melville"})), about="Queequeg")


def test_random_picks_among_the_authors_who_use_the_word(write):
    quotes = [write("random", seed=seed, about="Queequeg") for seed in range(5)]

    assert {quote.attribution for quote in quotes} == {"Herman Melville"}
    with pytest.raises(UserError, match="No author here uses"):
        write("random", about="zorblat")


def test_a_random_blend_is_always_of_two_authors(core, write):
    everyone = {author.slug for author in core.roster.shipped}
    two = Audience(1, hidden_authors=frozenset(everyone - {"poe", "wilde"}))

    for seed in range(6):
        assert (
            write("random", two, seed, blend="poe").attribution == "Oscar Wilde and Edgar Allan Poe"
        )
    with pytest.raises(UserError, match="two different"):
        write("poe", blend="Edgar Poe")


@pytest.mark.parametrize("option", ["start", "about"])
@pytest.mark.parametrize("words", [SLUR, SLUR.upper(), f"{SLUR[:2]}\u200b{SLUR[2:]}", "suicide"])
def test_nobody_can_steer_past_the_filter(write, option, words):
    with pytest.raises(UserError, match="word filter"):
        write("twain", **{option: words})


@pytest.mark.parametrize("environment", [{"PSEUDOQUOTE_FILTER": "off"}])
def test_the_host_can_turn_the_filter_off(write):
    assert "suicide" in write("doyle", about="suicide").text.lower()


def test_a_servers_blocked_word_is_in_no_quote_and_no_table(core, write):
    strict = Audience(1, blocked_words=frozenset({"lord"}))

    assert not any("lord" in fold(write("bible", strict, seed).text) for seed in range(100))
    table = core.prepared(lambda: core.successors.after("bible", "saith the", strict))
    assert "Lord" not in [row.word for row in table.rows]


@pytest.mark.parametrize("spoiled", [b"pseudoquote model 0\n", b"rubbish"])
def test_an_outdated_or_damaged_added_author_is_rebuilt_from_their_text(write, home, spoiled):
    shelve(home, None, "quill").model.write_bytes(spoiled)

    assert write("quill").text


def test_only_recently_used_added_authors_stay_open(core, home, monkeypatch):
    monkeypatch.setattr(voices, "OPEN_BYTES", 2 * voices.SMALLEST_BYTES)

    def writer(slug):
        return core.prepared(lambda: core.voices.writer(core.roster.find(slug, ANYONE)))

    first, second, _ = (writer(shelve(home, None, slug).slug) for slug in ("ada", "bea", "cyd"))

    assert writer("bea") is second
    assert writer("ada") is not first
