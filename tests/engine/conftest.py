from functools import cache
from importlib.resources import files

import pytest

from data.catalogue import load_catalogue
from markov import Judge, Panel, Writer
from markov.books import read_book


@pytest.fixture(scope="session")
def writer_of(model_cache):
    """Open a shipped author's writer."""
    return cache(lambda slug: Writer.open(files("models") / f"{slug}.pqm", model_cache))


@pytest.fixture(scope="session")
def shipped_panel(model_cache):
    paths = {slug: files("models") / f"{slug}.pqm" for slug in load_catalogue().authors}
    return Panel.open(paths, model_cache)


@pytest.fixture(scope="session")
def judge(shipped_panel):
    return Judge(shipped_panel, kin=load_catalogue().kin, quoted=load_catalogue().quoted)


@pytest.fixture(scope="session")
def books_of(shared):
    """The cleaned text of a folder of real books, such as "authors/poe"."""

    @cache
    def read(folder):
        author = load_catalogue().authors.get(folder.removeprefix("authors/"))
        rules = {f"{ebook.number}": ebook.rules for ebook in (author.ebooks if author else ())}
        paths = sorted((shared / "corpus" / folder).iterdir())
        return "\n".join(read_book(p.read_bytes(), p.name, rules.get(p.stem)).text for p in paths)

    return read
