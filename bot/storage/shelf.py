"""Added authors on disk: one shelf for the installation, and one for each server.

A shelf is a folder of texts and models with an index. Only the index is ever replaced, in one
step, so a reader or a crash finds an author either as they were or as they now are.
"""

import json
import os
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from bot.errors import UserError
from markov.files import write_atomically

_SHELVES = "authors"
_INSTALLATION = "installation"
_INDEX = "index.json"
_FORMAT = 1
_DRAFTS = "drafts"
_ABANDONED_SECONDS = 60 * 60


@dataclass(frozen=True)
class Work:
    """One cleaned book. `digest` is a hash of its text, and `size` counts that text's bytes."""

    title: str
    digest: str
    size: int


@dataclass(frozen=True)
class AddedAuthor:
    """An author who did not come with the bot. Each training gives `model` a new path."""

    slug: str
    name: str
    works: tuple[Work, ...]
    word_count: int
    model: Path


class Shelf:
    """The authors added in one server, or for everyone if `guild_id` is None."""

    def __init__(self, home: Path, guild_id: int | None) -> None:
        self.home = home
        self.guild_id = guild_id
        self._folder = home / _SHELVES / (_INSTALLATION if guild_id is None else str(guild_id))
        self._index = self._folder / _INDEX

    def stamp(self) -> tuple[int, int, int] | None:
        """A value that changes whenever `authors` does, for the price of one system call."""
        try:
            status = self._index.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def authors(self) -> dict[str, AddedAuthor]:
        """Everyone on the shelf, by slug."""
        try:
            index = json.loads(self._index.read_bytes())
            if index["format"] > _FORMAT:
                raise UserError("A newer release added these authors. Upgrade pseudoquote.")
            return {slug: self._author(slug, entry) for slug, entry in index["authors"].items()}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (ValueError, KeyError, TypeError):
            raise UserError(
                f"The list of added authors, {self._index.relative_to(self.home)} in the state "
                "folder, is damaged. Restore it from a backup, or delete it and add them again."
            ) from None

    def text(self, work: Work) -> str:
        """The text of a work, as `Book.text` gave it."""
        return self._text_path(work).read_bytes().decode()

    def put(
        self,
        slug: str,
        name: str,
        works: Mapping[Work, str],
        word_count: int,
        save_model: Callable[[Path], None],
    ) -> AddedAuthor:
        """Add or replace an author, given each work's text. The caller holds `lock_shelves`."""
        model = self._folder / f"{os.urandom(8).hex()}.pqm"
        author = AddedAuthor(slug, name, tuple(works), word_count, model)
        authors = self.authors() | {slug: author}
        try:
            for work, text in works.items():
                if not self._text_path(work).exists():
                    write_atomically(self._text_path(work), text.encode())
            save_model(model)
            self._write_index(list(authors.values()))
        finally:
            self._sweep()
        return author

    def remove(self, slug: str) -> None:
        """Delete an author's texts and model. May wait a moment for another writer."""
        with lock_shelves(self.home):
            authors = self.authors()
            if authors.pop(slug, None):
                self._write_index(list(authors.values()))
                self._sweep()

    def delete(self) -> None:
        """Delete the whole shelf. May wait a moment for another writer."""
        with lock_shelves(self.home):
            self._index.unlink(missing_ok=True)
            if self._folder.exists():
                shutil.rmtree(self._folder)

    def _author(self, slug: str, entry: Mapping[str, Any]) -> AddedAuthor:
        works = tuple(Work(**work) for work in entry["works"])
        model = self._folder / entry["model"]
        return AddedAuthor(slug, entry["name"], works, entry["word_count"], model)

    def _text_path(self, work: Work) -> Path:
        return self._folder / f"{work.digest}.txt"

    def _write_index(self, authors: Sequence[AddedAuthor]) -> None:
        entries = {
            author.slug: {
                "name": author.name,
                "works": [asdict(work) for work in author.works],
                "word_count": author.word_count,
                "model": author.model.name,
            }
            for author in authors
        }
        write_atomically(self._index, json.dumps({"format": _FORMAT, "authors": entries}).encode())

    def _sweep(self) -> None:
        """Delete what the index does not mention: replaced files, and what a crash left."""
        wanted = {self._index}
        for author in self.authors().values():
            wanted |= {author.model, *map(self._text_path, author.works)}
        for path in set(self._folder.glob("*")) - wanted:
            path.unlink()


def all_shelves(home: Path) -> list[Shelf]:
    """The installation's shelf, then that of each server that has one."""
    names = sorted(folder.name for folder in (home / _SHELVES).glob("*"))
    return [Shelf(home, None), *(Shelf(home, int(name)) for name in names if name.isdecimal())]


def copy_shelves(home: Path, other_home: Path) -> None:
    """Copy every shelf as it is at one moment."""
    if (home / _SHELVES).exists():
        with lock_shelves(home):
            shutil.copytree(home / _SHELVES, other_home / _SHELVES)


@contextmanager
def scratch_folder(home: Path) -> Iterator[Path]:
    """A place for an author who is being trained, deleted afterwards."""
    folder = home / _DRAFTS / os.urandom(8).hex()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def delete_abandoned_drafts(home: Path) -> None:
    """Delete the scratch folders of processes that were killed."""
    for folder in (home / _DRAFTS).glob("*"):
        if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def lock_shelves(home: Path) -> Iterator[None]:
    """Keep every other thread and process from changing any shelf. Readers need no lock."""
    from filelock import FileLock

    with FileLock(home / f"{_SHELVES}.lock"):
        yield
