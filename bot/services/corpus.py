"""Folders of books: one author's, or a corpus with a subfolder for each author."""

from pathlib import Path

from bot.errors import UserError
from bot.services.training import Source
from markov.errors import UnreadableBookError

_BOOK_SUFFIXES = {"", ".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".epub"}

Corpus = dict[str, dict[str, str]]
"""Each author's cleaned works, by file name."""


def find_books(folder: Path) -> tuple[list[Source], list[str]]:
    """Return the files that are named like books, and a note on each of the others."""
    sources, notes = [], []
    for file in _files_in(folder):
        if file.suffix.lower() in _BOOK_SUFFIXES:
            sources.append(Source(file.name, file, optional=True))
        else:
            notes.append(f"“{file.name}” is not text, Markdown, HTML or EPUB.")
    return sources, notes


def read_corpus(folder: Path) -> tuple[Corpus, list[str]]:
    """Return the corpus, and a note on each file that was left out.

    A file that is named for a shipped ebook's number is cleaned by that ebook's rules.
    """
    corpus: Corpus = {}
    notes = []
    authors = sorted(one for one in folder.iterdir() if one.is_dir() and not _is_hidden(one.name))
    files = [(author, path) for author in authors for path in _files_in(author)]
    for author, path in files:
        source = Source(path.name, path, int(path.stem) if path.stem.isdecimal() else None)
        try:
            text = source.read().text
        except UnreadableBookError as error:
            notes.append(f"{author.name}: {error}")
            continue
        works = corpus.setdefault(author.name, {})
        if text in works.values():
            notes.append(f"“{path.name}” is a copy of another of {author.name}'s works.")
        else:
            works[path.relative_to(author).as_posix()] = text
    if not corpus:
        raise UserError(f"{folder} has no books in subfolders. Give each author a subfolder.")
    return corpus, notes


def texts_of(corpus: Corpus) -> dict[str, list[str]]:
    """Each author's works, without their names."""
    return {author: list(works.values()) for author, works in corpus.items()}


def _files_in(folder: Path) -> list[Path]:
    """Every file at any depth, in order, unless it or a folder on the way to it is hidden."""
    files = sorted(filter(Path.is_file, folder.rglob("*")))
    return [file for file in files if not any(map(_is_hidden, file.relative_to(folder).parts))]


def _is_hidden(name: str) -> bool:
    return name.startswith(".")
