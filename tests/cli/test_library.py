import json
import re
import unicodedata
from pathlib import Path

import pytest

from bot.storage.shelf import Shelf
from data.catalogue import load_catalogue
from markov.text.tokens import BOUNDARY, tokenize
from tests.support.formats import as_epub, as_html, as_text
from tests.support.loopback_mirror import ebook
from tests.support.prose import invented_book

BOOK = invented_book(1500)


def model_of(home, slug):
    return Shelf(home, None).authors()[slug].model.read_bytes()


def slugs(cli):
    return [author["slug"] for author in json.loads(cli("authors", "--json").stdout)]


def test_an_author_is_trained_quoted_and_removed(cli, home):
    trained = cli("train", "Ada Quill", stdin=f"CHAPTER I\n\n{BOOK}")

    assert "Ada Quill now has 1,500 words from 1 work." in trained.stdout
    assert "headings: 2 words" in trained.stdout
    assert set(re.findall(r"\w+", cli("quote", "quill").stdout.lower())) < set(
        re.findall(r"\w+", BOOK.lower())
    )

    assert cli("remove", "ada quill").stdout == "Removed Ada Quill.\n"
    assert "ada-quill" not in slugs(cli)
    assert not [path for path in home.rglob("*") if path.suffix in (".txt", ".pqm", ".derived")]


def test_a_folder_gives_its_books_and_names_what_it_leaves_out(cli):
    Path("books/more").mkdir(parents=True)
    Path("books/one.txt").write_text(BOOK)
    Path("books/more/two.md").write_text(invented_book(500, seed=1))
    for junk in ("cover.jpg", "blank.txt", ".DS_Store"):
        Path("books", junk).touch()

    result = cli("train", "quill", "books")

    assert "2,000 words from 2 works" in result.stdout
    assert re.findall("“(.*)”", result.stderr) == ["cover.jpg", "blank.txt"]


def test_the_same_text_saved_another_way_gives_the_same_model(cli, home):
    blocks = ["Le garçon a bu un café.", *BOOK.split("\n")]
    text = as_text(blocks, 70)
    copies = [
        *(text.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        unicodedata.normalize("NFD", text).encode(),
        text.replace("\n", "\r\n").encode(),
        as_text(blocks).replace(". ", ".\n").replace("\n\n", "\n").encode(),
        as_html(blocks).encode(),
        as_epub(blocks),
    ]
    for number, copy in enumerate(copies):
        cli("train", f"copy{number}", stdin=copy)

    assert len({model_of(home, f"copy{number}") for number in range(len(copies))}) == 1


@pytest.mark.parametrize(
    ("line", "sentences"),
    [
        ('"Come in," she said. "Sit down," he said.', 2),
        ("[Aside] The tea is cold.", 1),
        ("Capt. Reed met Mme. Roux at 5 p.m. They left.", 2),
        ("We wrote to Ada B. Quill on Monday.", 1),
        ("the tea is cold. the fire is out. we wait.", 3),
        ("天黑了。我们回家吧。", 2),
        ("We won 🎉. They lost 😢. Go home.", 3),
    ],
)
def test_a_book_of_one_awkward_line_keeps_every_sentence(cli, home, line, sentences):
    cli("train", "awkward", stdin=f"{line}\n\n" * 400)

    shelf = Shelf(home, None)
    text = shelf.text(shelf.authors()["awkward"].works[0])
    assert text.split("\n") == [line.removeprefix("[Aside] ")] * 400
    assert list(tokenize(text)).count(BOUNDARY) == 400 * sentences


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["owl"], "The owl sat still. A fox ran home. Rain fell all night.", r"12 words.*1,000"),
        (["owl"], b"%PDF-1.4\n", "a PDF"),
        (["owl"], "", "empty"),
        (["owl"], "CHAPTER I\n\n[Illustration]", "no running text"),
        (["owl", "missing.txt"], "", "missing.txt: No such file"),
        (["Jane Austen"], BOOK, "comes with the bot"),
        (["RANDOM"], BOOK, "any author"),
        (["../.."], BOOK, "needs a letter or digit"),
        (["owl", "--gutenberg", "7"], "", "could not be reached"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_cause_and_adds_nobody(cli, home, arguments, stdin, message):
    result = cli("train", *arguments, stdin=stdin)

    assert result.status == 1
    assert re.search(message, result.stderr)
    assert not Shelf(home, None).authors()


@pytest.mark.parametrize("name", ["../../escape", "C:\\con", "吴承恩", "Лев Толстой", "my_author"])
def test_any_name_works_and_none_becomes_a_path(cli, home, name):
    cli("train", name, stdin=BOOK)

    assert cli("quote", name).status == 0
    stems = {path.stem for path in (home / "authors").rglob("*.*")} - {"index"}
    assert all(re.fullmatch("[0-9a-f]+", stem) for stem in stems)


def test_a_shipped_author_cannot_be_removed(cli):
    assert "Only authors added here" in cli("remove", "austen").stderr


def test_training_from_ebook_numbers(mirror, cli, home):
    mirror.books = {7: ebook(BOOK), 8: ebook(invented_book(500, seed=1), "The Weir")}

    cli("train", "quill", "--gutenberg", 7, "--gutenberg", "gutenberg.org/ebooks/8")

    works = Shelf(home, None).authors()["quill"].works
    assert [work.title for work in works] == ["The Mill", "The Weir"]


def test_fetch_lays_books_out_by_author(mirror, cli):
    numbers = [book.number for book in load_catalogue().authors["austen"].ebooks]
    mirror.books = {number: ebook(f"Book {number}.") for number in numbers}

    folder = Path(cli("fetch", "Jane Austen").stdout.strip())
    cli("fetch", "austen", "--to", "again")

    for place in (folder, Path("again")):
        assert {int(p.stem): p.read_bytes() for p in place.glob("austen/*.txt")} == mirror.books
    assert len(mirror.requests) == len(numbers)


@pytest.mark.parametrize("number", [1581, 4650, 16527, 22367, 23962, 30774])
def test_books_in_other_languages_and_encodings_train_and_quote(cli, shared, number):
    cli("train", "sample", shared / "corpus" / "samples" / f"{number}.txt")

    quotes = cli("quote", "sample", "--count", 20, "--seed", 1).stdout

    assert len(set(quotes.splitlines())) == 20
    assert not re.search(r"\ufffd|Gutenberg|[\u4e00-\u9fff] [\u4e00-\u9fff]", quotes)
