import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.services.quota import Quota
from bot.services.quotes import QuoteRequest
from bot.services.training import Source, Training, add_works, rebuild
from bot.settings import Settings
from bot.storage.shelf import Shelf, all_shelves, scratch_folder
from tests.support.prose import invented_book


def book(seed=0, words=1200):
    return Source(f"book{seed}.txt", invented_book(words, seed=seed).encode())


def files(home):
    return {path: path.read_bytes() for path in (home / "authors").rglob("*") if path.is_file()}


@pytest.fixture
def shelf(home):
    shelf = Shelf(home, 1)
    add_works(shelf, "quill", "Quill", [book()])
    return shelf


def test_a_short_work_can_join_an_author_who_has_enough(shelf, home):
    stamp = shelf.stamp()

    report = add_works(shelf, "quill", "Quill", [book(), book(1, words=100)])

    assert (report.titles, report.author.word_count) == (["book1"], 1300)
    assert report.notes == ["“book0.txt” has already been added, as “book0”."]
    assert shelf.stamp() != stamp
    assert sorted(path.suffix for path in files(home)) == [".json", ".pqm", ".txt", ".txt"]


def test_a_work_is_recognised_in_other_typography(shelf):
    retyped = book().content.decode().replace(".", ".”").encode("utf-16")

    with pytest.raises(UserError, match="already been added"):
        add_works(shelf, "quill", "Quill", [Source("copy.txt", retyped)])


@pytest.mark.parametrize("writes_that_fit", range(6))
def test_a_full_disk_leaves_the_old_author(shelf, home, monkeypatch, writes_that_fit):
    before, room = files(home), iter(range(writes_that_fit))

    def fill_up(_descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("os.fsync", fill_up)
    with pytest.raises(OSError, match="No space"):
        add_works(shelf, "quill", "Quill", [book(1)])

    assert files(home) == before


def test_a_draft_is_unseen_until_it_is_installed_and_then_needs_no_preparing(shelf, home):
    core = CoreServices(Settings(home=home))
    with scratch_folder(home) as scratch:
        training = Training(shelf, scratch, "reed", "Reed")
        draft = training.draft([book(1)])
        assert "reed" not in shelf.authors()

        training.install(draft, core.settings.cache)

    assert core.quotes.write(QuoteRequest("reed"), Audience(1), seed=0).text
    assert not list((home / "drafts").iterdir())


def test_an_author_removed_during_training_keeps_only_the_new_work(shelf, home):
    with scratch_folder(home) as scratch:
        training = Training(shelf, scratch, "quill", "Quill")
        draft = training.draft([book(1)])
        shelf.remove("quill")

        author = training.install(draft).author

    assert ([work.title for work in author.works], author.word_count) == (["book1"], 1200)


def test_a_draft_that_a_crash_left_is_deleted_later(home):
    for name in ("abandoned", "recent"):
        (home / "drafts" / name).mkdir(parents=True)
    os.utime(home / "drafts" / "abandoned", (0, 0))

    CoreServices(Settings(home=home)).prune_cache()

    assert [folder.name for folder in (home / "drafts").iterdir()] == ["recent"]


def test_imports_at_once_all_land(shelf):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda seed: add_works(shelf, "quill", "Quill", [book(seed)]), [1, 2, 3]))

    author = shelf.authors()["quill"]
    assert (len(author.works), author.word_count) == (4, 4800)
    assert author.model.exists()


def test_a_model_is_rebuilt_from_the_kept_text(shelf):
    model = shelf.authors()["quill"].model
    trained = model.read_bytes()
    model.write_bytes(b"an older format")

    rebuild(shelf, "quill")

    assert shelf.authors()["quill"].model.read_bytes() == trained


@pytest.mark.parametrize(
    ("guild_id", "quota", "message"),
    [
        (1, Quota(authors=1, server_mb=9, total_mb=9), "limit of 1 added author"),
        (1, Quota(authors=9, server_mb=0, total_mb=9), "limit of 0 MB"),
        (2, Quota(authors=9, server_mb=9, total_mb=0), "no room"),
    ],
)
def test_past_a_quota_nothing_is_added(shelf, home, guild_id, quota, message):
    before = files(home)

    with pytest.raises(UserError, match=message):
        add_works(Shelf(home, guild_id), "reed", "Reed", [book(1)], quota)

    assert files(home) == before


def test_removing_one_author_keeps_a_text_that_another_shares(shelf):
    twin = add_works(shelf, "twin", "Twin", [book()]).author

    shelf.remove("quill")

    assert list(shelf.authors()) == ["twin"]
    assert shelf.text(twin.works[0]) == book().content.decode()


def test_deleting_a_shelf_leaves_nothing_of_the_server(shelf, home):
    shelf.delete()

    assert files(home) == {}
    assert [other.guild_id for other in all_shelves(home)] == [None]


def test_a_damaged_index_is_never_written_over(shelf, home):
    (home / "authors" / "1" / "index.json").write_text("{")
    before = files(home)

    with pytest.raises(UserError, match="damaged"):
        add_works(shelf, "reed", "Reed", [book(1)])

    assert files(home) == before
