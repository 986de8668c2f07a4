import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov.books import decode, read_book
from markov.books.epub import LARGEST_EPUB
from markov.errors import UnreadableBookError
from tests.support.formats import as_epub, as_html, as_markdown, as_text, as_zip

PARAGRAPHS = [
    f"Le garçon a bu un café on day {day}, and the well-meaning owl watched him from the rafters "
    "of the old mill. “It is a fine thing,” she said, “to be young & thirsty.” Nobody replied."
    for day in range(40)
]
BLOCKS = ["# CHAPTER 1", *PARAGRAPHS[:20], "# The Second Day", *PARAGRAPHS[20:]]
WRAPPED = as_text(BLOCKS, 70)
SAVED = {
    "unwrapped": as_text(BLOCKS).encode(),
    "wrapped": WRAPPED.encode(),
    "narrow": as_text(BLOCKS, 43).encode(),
    "no blank lines": as_text(BLOCKS, gap="\n").encode(),
    "double-spaced": WRAPPED.replace("\n", "\n\n").encode(),
    "indented": WRAPPED.replace("\n", " \n\t").encode(),
    "crlf": WRAPPED.replace("\n", "\r\n").encode(),
    "cr": WRAPPED.replace("\n", "\r").encode(),
    "decomposed": unicodedata.normalize("NFD", WRAPPED).encode(),
    "soft hyphens": WRAPPED.replace("rafters", "raf\xadters").encode(),
    "markdown": as_markdown(BLOCKS).encode(),
    "markdown with trailing spaces": as_markdown(BLOCKS).replace("\n", "  \n").encode(),
    "copied from a terminal": WRAPPED.replace("owl", "\x1b[1;31mowl\x1b[0m").encode(),
    "html": as_html(BLOCKS).encode(),
    "html entities": as_html(BLOCKS).encode("ascii", "xmlcharrefreplace"),
    "html in utf-16": as_html(BLOCKS).encode("utf-16"),
    "epub": as_epub(BLOCKS[:21], BLOCKS[21:]),
    **{name: WRAPPED.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
}
EPUB = as_epub(BLOCKS[:3])
LOCK = '<encryption><CipherReference URI="OPS/part%200.xhtml"/></encryption>'


@pytest.mark.parametrize("way", SAVED)
def test_the_same_text_saved_another_way_reads_the_same(way):
    assert read_book(SAVED[way]).text.split("\n") == PARAGRAPHS


@pytest.mark.parametrize("way", ["markdown", "html", "epub"])
def test_the_title_is_taken_from_the_file(way):
    assert read_book(SAVED[way]).title == "A Tale"


@pytest.mark.parametrize("stop", [".", ""])
def test_one_sentence_a_line_stays_so_with_or_without_stops(stop):
    lines = [f"the owl said {'no and ' * (n % 9)}no{stop}" for n in range(300)]

    assert read_book("\n".join(lines).encode()).text.split("\n") == lines


def test_wrapped_chinese_gains_no_spaces():
    assert read_book("天黑了。我们\n回家吧。".encode("utf-16")).text == "天黑了。我们回家吧。"


def test_markdown_leaves_only_its_words():
    page = (
        "A quiet title\n=====\n\n> The *owl* saw [the fox](http://mill.test/fox).[^1]\n\n"
        "```python\nprint(1)\n```\n\n![An owl](owl.png)\n\n"
        "* She `blinked`&hellip;\n* He left<br/>at once\\!\n\n[^1]: A red one.\n"
    )

    assert read_book(page.encode()).text == "The owl saw the fox.\nShe blinked…\nHe left at once!"


def test_html_leaves_only_what_a_reader_reads():
    page = (
        "<!DOCTYPE html><script>alert('No.')</script><nav><p>Go home.</p></nav>"
        "<h1>A quiet<br>title.</h1><p><span>T</span>he <i>owl</i><sup><a>1</a></sup> saw"
        "<span class='pagenum'>12</span>\n\nthe fox.<p>He left.<div class='footnote'>Red.</div>"
    )

    assert read_book(page.encode()).text == "The owl saw the fox.\nHe left."


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7\n1 0 obj", "a PDF"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "an image"),
        (bytes(range(256)) * 9, "binary data"),
        (b"{\\rtf1 Hello.}", "rich text"),
        (as_zip({"word/document.xml": "<w/>"}), "Word document"),
        (EPUB[: len(EPUB) // 2], "damaged EPUB"),
        (as_epub(BLOCKS, extra={"META-INF/encryption.xml": LOCK}), "DRM"),
        (b"a\n" * 1_000_001, "a list, not a book"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_book_is_refused_with_the_cause(raw, cause):
    with pytest.raises(UnreadableBookError, match=f"“tale.txt”.*{cause}"):
        read_book(raw, "tale.txt")


def test_an_epub_that_unpacks_past_the_cap_is_refused():
    with pytest.raises(UnreadableBookError, match="unpacks to more than 30 MB"):
        read_book(as_epub(["a" * LARGEST_EPUB]))


def test_endless_nesting_is_refused():
    with pytest.raises(UnreadableBookError, match="never close"):
        read_book(b"<html>" + b"<div>" * 100_000)


def test_decoding_alone_cleans_nothing():
    assert decode("CHAPTER 1\r\n_Café_".encode("utf-16")) == "CHAPTER 1\n_Café_"


def test_a_pile_of_accents_is_cut_short():
    assert len(read_book(("The owl" + "\u0301\u0323" * 100_000 + " left.").encode()).text) < 50


PIECES = [
    *"[]{}*_#>-`&\\.:1A天 \n",
    *["\n\n", "The owl sat. ", "OWL. ", "FOX.\n", "1:1 ", "CHAPTER I", "CONTENTS", "INDEX"],
    *["PREFACE", "SCENE", "<html>", "<p>", "</p>", "<h1>", "<pre>", "](", "--Poe", "\x00", "\x85"],
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_any_text_gives_tidy_paragraphs_or_a_refusal(text):
    try:
        book = read_book(text.encode())
    except UnreadableBookError:
        return
    assert all(line and line == " ".join(line.split()) for line in book.text.splitlines())


@settings(max_examples=200)
@given(st.integers(0, len(EPUB) - 1), st.integers(0, 255))
def test_a_damaged_epub_is_read_or_refused(position, byte):
    try:
        book = read_book(EPUB[:position] + bytes([byte]) + EPUB[position + 1 :])
    except UnreadableBookError:
        return
    assert book.text.split("\n") == PARAGRAPHS[:2]
