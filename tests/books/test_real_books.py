"""The catalogue, and cleaning checked against the published ebooks."""

import re

import pytest

from data.catalogue import load_catalogue
from markov.books import read_book

AUTHORS = load_catalogue().authors
APPARATUS = re.compile(r"Gutenberg|\[Illustration|^CHAPTER|\d:\d+\. |_|\bExeunt\b|\. \. \.That is")


def works(shared, slug):
    folder = shared / "corpus" / "authors" / slug
    return [
        read_book((folder / f"{ebook.number}.txt").read_bytes(), rules=ebook.rules).text
        for ebook in AUTHORS[slug].ebooks
    ]


def test_the_catalogue_has_26_authors_and_no_name_means_two_of_them():
    names = [name.lower() for a in AUTHORS.values() for name in (a.slug, a.name, *a.aliases)]

    assert len(AUTHORS) == 26
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("slug", "kept", "gone"),
    [
        ("bible", "In the beginning", "Challoner"),
        ("kjv", "Even so, come", "Book of Moses: Called"),
        ("shakespeare", "To be, or", "ROMEO"),
        ("melville", "Ishmael.", "Sub-Sub"),
        ("poe", "midnight dreary", "Griswold"),
        ("shelley", "rejoice to hear", "Nitchie"),
    ],
)
def test_an_authors_words_stay_and_the_apparatus_goes(shared, slug, kept, gone):
    text = "\n".join(works(shared, slug))

    assert kept in text
    assert gone not in text
    assert not APPARATUS.search(text)


def test_the_bible_in_one_ebook_needs_no_rules(shared):
    text = read_book((shared / "corpus" / "samples" / "1581.txt").read_bytes()).text

    assert text.startswith("In the beginning")
    assert not re.search(r"\d|\.\.\.|Chapter", text)
