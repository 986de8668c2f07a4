"""Turn books into an added author. Slow, so the bot calls this only in a child process."""

import string
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from bot.errors import UserError
from bot.services.quota import Quota
from bot.storage.shelf import AddedAuthor, Shelf, Work, lock_shelves
from bot.wording import counted
from data.catalogue import load_catalogue
from markov import train
from markov.books import Book, read_book
from markov.errors import UnreadableBookError

LONGEST_TITLE = 100

# In UTF-8, E2 80 leads every curly quote and dash, and the other bytes end them.
_TYPOGRAPHY = (
    string.punctuation + string.whitespace
).encode() + b"\xe2\x80\x93\x94\x98\x99\x9c\x9d"


@dataclass(frozen=True)
class Source:
    """A book to read. One that is `optional`, as in a folder, is passed over if unreadable."""

    name: str
    content: bytes | Path
    ebook: int | None = None
    optional: bool = False

    def read(self) -> Book:
        raw = self.content if isinstance(self.content, bytes) else self.content.read_bytes()
        ebooks = (ebook for author in load_catalogue().authors.values() for ebook in author.ebooks)
        rules = next((ebook.rules for ebook in ebooks if ebook.number == self.ebook), None)
        book = read_book(raw, self.name, rules)
        if not book.text:
            raise UnreadableBookError(f"“{self.name}” has no running text. Choose another file.")
        return book


@dataclass(frozen=True)
class Report:
    """`cleaning` has a line for each kind of thing removed, `notes` for each source left out."""

    author: AddedAuthor
    titles: list[str]
    cleaning: list[str]
    notes: list[str]


@dataclass
class _Reading:
    texts: dict[Work, str] = field(default_factory=dict)
    removed: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


def add_works(
    shelf: Shelf, slug: str, name: str, sources: Iterable[Source], quota: Quota | None = None
) -> Report:
    """Train an author on the works they have and on `sources`. Any failure changes nothing."""
    reading = _read(sources, shelf.authors().get(slug))
    if not reading.texts:
        raise UserError(" ".join(reading.notes[:3]) or "There are no books to read.")
    author = _train(shelf, slug, name, reading.texts, quota)
    titles = [work.title for work in reading.texts]
    cleaning = [f"{kind}: {counted(n, 'word')}" for kind, n in reading.removed.most_common()]
    return Report(author, titles, cleaning or ["nothing"], reading.notes)


def rebuild(shelf: Shelf, slug: str) -> None:
    """Train an author again from their kept text, for a model that is damaged or outdated."""
    if author := shelf.authors().get(slug):
        _train(shelf, slug, author.name, {}, None)


def _read(sources: Iterable[Source], author: AddedAuthor | None) -> _Reading:
    reading = _Reading()
    known = {work.digest: work for work in (author.works if author else ())}
    for source in sources:
        try:
            book = source.read()
        except UnreadableBookError as error:
            if not source.optional:
                raise
            reading.notes.append(str(error))
            continue
        work = _describe(book, source)
        if twin := known.get(work.digest):
            reading.notes.append(f"“{source.name}” has already been added, as “{twin.title}”.")
        else:
            known[work.digest] = work
            reading.texts[work] = book.text
            reading.removed.update(book.removed)
    return reading


def _describe(book: Book, source: Source) -> Work:
    """The digest overlooks typography, so that a book saved another way is recognised."""
    encoded = book.text.encode()
    digest = sha256(encoded.translate(None, _TYPOGRAPHY).lower()).hexdigest()[:32]
    title = " ".join((book.title or Path(source.name).stem).split())
    return Work(title[:LONGEST_TITLE], digest, len(encoded))


def _train(
    shelf: Shelf, slug: str, name: str, new: Mapping[Work, str], quota: Quota | None
) -> AddedAuthor:
    """Training holds no lock, so it starts again if the author changed in the meantime."""
    while True:
        with lock_shelves(shelf.home):
            before = shelf.authors().get(slug)
            texts = {work: shelf.text(work) for work in (before.works if before else ())}
        known = {work.digest for work in texts}
        added = {work: text for work, text in new.items() if work.digest not in known}
        if not texts and not added:
            raise UserError(f"{name} has just been removed.")
        size = sum(work.size for work in added)
        if quota:
            quota.check(shelf, slug, len(added), size)
        model = train([*texts.values(), *added.values()])
        with lock_shelves(shelf.home):
            if shelf.authors().get(slug) == before:
                if quota:
                    quota.check(shelf, slug, len(added), size)
                return shelf.put(slug, name, texts | added, model.word_count, model.save)
