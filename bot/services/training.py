"""Turn books into an added author. Slow, so the bot calls this only in a child process."""

import string
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from bot.errors import UserError
from bot.services.quota import Quota
from bot.storage.shelf import AddedAuthor, Shelf, Work, lock_shelves, scratch_folder
from bot.wording import counted
from data.catalogue import load_catalogue
from markov import Panel, Writer, train
from markov.books import Book, read_book
from markov.errors import UnreadableBookError
from markov.files import write_atomically

LONGEST_TITLE = 100

# Deleted byte by byte, which is far quicker than by character and serves a digest as well.
_TYPOGRAPHY = f"{string.punctuation}{string.whitespace}–—‘’“”".encode()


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


@dataclass(frozen=True)
class Draft:
    """An author who is trained but not yet installed, and what they were when training began."""

    report: Report
    before: AddedAuthor | None


@dataclass(frozen=True)
class Training:
    """One change to an author. Its two steps may run in different processes, to use less memory.

    Texts and the draft wait in the folder `scratch`. Any failure leaves `shelf` as it was.
    """

    shelf: Shelf
    scratch: Path
    slug: str
    name: str
    quota: Quota | None = None

    def draft(self, sources: Iterable[Source]) -> Draft:
        """Train on the works that the author has and on `sources`."""
        works, removed, notes = self._read(sources)
        if not works:
            raise UserError(" ".join(notes[:3]) or "There are no books to read.")
        author, before = self.train(works)
        titles = [work.title for work in works]
        cleaning = [f"{kind}: {counted(n, 'word')}" for kind, n in removed.most_common()]
        return Draft(Report(author, titles, cleaning or ["nothing"], notes), before)

    def install(self, draft: Draft, cache: Path | None = None) -> Report:
        """Put the draft on the shelf. Filling `cache` first means that nobody waits for it."""
        author = draft.report.author
        if cache:
            Writer.open(author.model, cache)
            Panel.open({author.slug: author.model}, cache)
        return replace(draft.report, author=self.shelve(author, draft.before))

    def train(self, new: Iterable[Work]) -> tuple[AddedAuthor, AddedAuthor | None]:
        """The author with `new` works, as a draft, and as they were without them."""
        with lock_shelves(self.shelf.home):
            before = self.shelf.authors().get(self.slug)
            for work in _works(before):
                self._keep(work, self.shelf.text(work))
        works = (*_works(before), *self._admit(new, before))
        if not works:
            raise UserError(f"{self.name} has just been removed.")
        model, path = train(map(self._text, works)), self.scratch / "draft.pqm"
        model.save(path)
        return AddedAuthor(self.slug, self.name, works, model.word_count, path), before

    def shelve(self, author: AddedAuthor, before: AddedAuthor | None) -> AddedAuthor:
        """Training holds no lock, so it starts again if the author changed in the meantime."""
        while True:
            with lock_shelves(self.shelf.home):
                if self.shelf.authors().get(self.slug) == before:
                    self._admit(author.works, before)
                    texts = {work: self._text(work) for work in author.works}
                    save = partial(_copy, author.model)
                    return self.shelf.put(self.slug, self.name, texts, author.word_count, save)
            author, before = self.train(author.works[len(_works(before)) :])

    def _read(self, sources: Iterable[Source]) -> tuple[list[Work], Counter[str], list[str]]:
        """The new works, the words cleaned from them, and a note on each source left out."""
        works, removed, notes = [], Counter[str](), []
        known = {work.digest: work for work in _works(self.shelf.authors().get(self.slug))}
        for source in sources:
            try:
                book = source.read()
            except UnreadableBookError as error:
                if not source.optional:
                    raise
                notes.append(str(error))
                continue
            work = _describe(book, source)
            if twin := known.get(work.digest):
                notes.append(f"“{source.name}” has already been added, as “{twin.title}”.")
            else:
                known[work.digest] = work
                works.append(work)
                removed.update(book.removed)
                self._keep(work, book.text)
        return works, removed, notes

    def _keep(self, work: Work, text: str) -> None:
        write_atomically(self.scratch / work.digest, text.encode())

    def _text(self, work: Work) -> str:
        return (self.scratch / work.digest).read_bytes().decode()

    def _admit(self, works: Iterable[Work], author: AddedAuthor | None) -> list[Work]:
        """The works that the author lacks. They are refused if they would pass the quota."""
        known = {work.digest for work in _works(author)}
        new = [work for work in works if work.digest not in known]
        if self.quota:
            self.quota.check(self.shelf, self.slug, len(new), sum(work.size for work in new))
        return new


def add_works(
    shelf: Shelf, slug: str, name: str, sources: Iterable[Source], quota: Quota | None = None
) -> Report:
    """Do the whole of a `Training` in this process."""
    with scratch_folder(shelf.home) as scratch:
        training = Training(shelf, scratch, slug, name, quota)
        return training.install(training.draft(sources))


def rebuild(shelf: Shelf, slug: str) -> None:
    """Train an author again from their kept text, for a model that is damaged or outdated."""
    if author := shelf.authors().get(slug):
        with scratch_folder(shelf.home) as scratch:
            training = Training(shelf, scratch, slug, author.name)
            training.shelve(*training.train([]))


def _describe(book: Book, source: Source) -> Work:
    """The digest overlooks typography, so that a book saved another way is recognised."""
    encoded = book.text.encode()
    digest = sha256(encoded.translate(None, _TYPOGRAPHY).lower()).hexdigest()[:32]
    title = " ".join((book.title or Path(source.name).stem).split())
    return Work(title[:LONGEST_TITLE], digest, len(encoded))


def _works(author: AddedAuthor | None) -> tuple[Work, ...]:
    return author.works if author else ()


def _copy(source: Path, target: Path) -> None:
    write_atomically(target, source.read_bytes())
