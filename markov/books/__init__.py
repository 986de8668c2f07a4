"""From a file as people save it to the author's own words: unpack, decode, unwrap, clean."""

from markov.books.book import Book, read_book
from markov.books.decoding import decode
from markov.books.passage import read_passage
from markov.books.rules import Rules

__all__ = ["Book", "Rules", "decode", "read_book", "read_passage"]
