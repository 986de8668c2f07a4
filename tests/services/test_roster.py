import pytest

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.roster import Roster
from bot.services.wordfilter import WordFilter
from bot.storage.shelf import Shelf, Work

EVERYONE, CLUB, RIVALS = Audience(), Audience(1), Audience(2)


@pytest.fixture
def roster(home):
    return Roster(home, WordFilter())


def shelve(home, guild_id, slug, name):
    Shelf(home, guild_id).put(slug, name, {Work("Owls", "0", 1): "."}, 1, lambda path: path.touch())


@pytest.mark.parametrize(
    ("typed", "slug"),
    [
        ("bible", "bible"),
        (" The BIBLE ", "bible"),
        ("king james", "kjv"),
        ("Brontë", "bronte"),
        ("charlotte bronte", "bronte"),
        ("H.G. Wells", "wells"),
        ("Sherlock Holmes", "doyle"),
    ],
)
def test_a_name_is_found_however_it_is_typed(roster, typed, slug):
    assert roster.find(typed, EVERYONE).slug == slug


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("austin", "Did you mean Jane Austen"),
        ("charles", "Charles Darwin or Charles Dickens"),
        ("zzzz", "list of authors"),
        ("???", "list of authors"),
    ],
)
def test_a_typo_gets_suggestions(roster, typed, advice):
    with pytest.raises(UserError, match=advice):
        roster.find(typed, EVERYONE)


def test_an_added_author_appears_and_goes_without_a_restart(roster, home):
    assert len(roster.visible(CLUB)) == 26

    shelve(home, 1, "ada-quill", "Ada Quill")
    assert roster.find("quill", CLUB).slug == "ada-quill"

    Shelf(home, 1).remove("ada-quill")
    assert len(roster.visible(CLUB)) == 26


@pytest.mark.parametrize("outsider", [RIVALS, EVERYONE])
def test_a_servers_author_is_not_even_suggested_elsewhere(roster, home, outsider):
    shelve(home, 1, "ada-quill", "Ada Quill")

    assert roster.matching("quill", outsider) == []
    with pytest.raises(UserError, match="list of authors"):
        roster.find("ada-quill", outsider)


def test_a_servers_author_wins_over_the_hosts_of_the_same_name(roster, home):
    shelve(home, 1, "quill", "Ada Quill")
    shelve(home, None, "quill", "Bea Quill")

    assert roster.find("quill", CLUB).name == "Ada Quill"
    assert roster.find("quill", RIVALS).name == "Bea Quill"


def test_a_hidden_author_is_neither_found_nor_picked(roster):
    hidden = frozenset(author.slug for author in roster.shipped) - {"poe"}
    audience = Audience(1, hidden_authors=hidden)

    assert [author.slug for author in roster.candidates("Random", audience)] == ["poe"]
    with pytest.raises(UserError, match="hidden in this server"):
        roster.find("Jane Austen", audience)


def test_a_damaged_shelf_leaves_the_other_authors(roster, home, caplog):
    shelve(home, 1, "quill", "Ada Quill")
    next(home.rglob("index.json")).write_text("{")

    assert len(roster.visible(CLUB)) == 26
    assert "damaged" in caplog.text


@pytest.mark.parametrize("typed", ["poe, Mark Twain,", "poe twain", "Poe and Twain"])
def test_a_list_of_authors_is_read_with_or_without_commas(roster, typed):
    assert [author.slug for author in roster.find_several(typed, EVERYONE)] == ["poe", "twain"]


def test_a_name_with_a_blocked_word_is_masked_but_can_still_be_typed(roster):
    audience = Audience(1, blocked_words=frozenset({"oscar"}))

    assert roster.find("Oscar Wilde", audience).name == "█████ Wilde"
