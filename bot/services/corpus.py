"""Read a folder of books that has a subfolder for each author."""

from collections.abc import Iterator
from pathlib import Path

from bot.errors import UserError
from bot.services.training import Source
from markov.errors import UnreadableBookError

Corpus = dict[str, dict[str, str]]
"""Each author's cleaned works, by file name."""


def read_corpus(folder: Path) -> tuple[Corpus, list[str]]:
    """Return the corpus, and a note on each file that was left out.

    A file that is named for a shipped ebook's number is cleaned by that ebook's rules.
    """
    corpus: Corpus = {}
    notes = []
    for author, path in _files(folder):
        source = Source(path.name, path, int(path.stem) if path.stem.isdecimal() else None)
        try:
            text = source.read().text
        except UnreadableBookError as error:
            notes.append(str(error))
            continue
        works = corpus.setdefault(author.name, {})
        if text in works.values():
            notes.append(f"“{path.name}” is a copy of another of {author.name}'s works.")
        else:
            works[path.relative_to(author).as_posix()] = text
    if not corpus:
        raise UserError(f"{folder} has no books in subfolders. Give each author a subfolder.")
    return corpus, notes


def _files(folder: Path) -> Iterator[tuple[Path, Path]]:
    for author in sorted(filter(Path.is_dir, folder.iterdir())):
        for path in sorted(filter(Path.is_file, author.rglob("*"))):
            if not any(part.startswith(".") for part in path.relative_to(folder).parts):
                yield author, path
