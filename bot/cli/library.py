"""`pseudoquote train`, `remove` and `fetch`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bot.cli.output import print_left_out, progress_bar
from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.services.library import Library
from bot.settings import Settings, load_settings
from bot.storage.home import require_writable
from bot.wording import counted
from data.catalogue import load_catalogue
from markov.files import write_atomically

if TYPE_CHECKING:
    from rich.progress import Progress

    from bot.services.training import Source


def train(
    name: Annotated[str, Argument(help="A new author, or an added one who is to have more works.")],
    paths: Annotated[
        list[Path] | None, Argument(help="Files and folders. With none, or -, stdin is read.")
    ] = None,
    gutenberg: Annotated[
        list[str] | None, Option(metavar="ID", help="A Project Gutenberg ebook's number or link.")
    ] = None,
) -> None:
    """Add an author for every server, from plain text, Markdown, HTML or EPUB.

    Use published works that you may use, never chat logs or members' messages.
    """
    from bot.services.training import add_works

    core = CoreServices(load_settings())
    require_writable(core.settings.home)
    library = Library(core, Audience())
    slug, name = library.claim(name)
    given = paths or ([] if gutenberg else [Path("-")])
    sources = [source for path in given for source in _sources_at(path)]
    with progress_bar() as progress:
        if gutenberg:
            sources += _ebook_sources(core.settings, gutenberg, progress)
        report = add_works(library.shelf, slug, name, _tracked(sources, progress))

    author = report.author
    print_left_out(map(library.mask, report.notes))
    works = counted(len(author.works), "work")
    print(f"{author.name} now has {counted(author.word_count, 'word')} from {works}.")
    print("Cleaned away:", *report.cleaning, sep="\n  ")
    core.prune_cache()


def remove(name: Annotated[str, Argument(help="An author who was added with train.")]) -> None:
    """Remove an added author, and delete the text kept for them."""
    core = CoreServices(load_settings())
    library = Library(core, Audience())
    author = library.find(name)
    library.shelf.remove(author.slug)
    core.prune_cache()
    print(f"Removed {author.name}.")


def fetch(
    authors: Annotated[list[str] | None, Argument(help="Shipped authors. All, if none.")] = None,
    to: Annotated[
        Path | None, Option(help="Where to put them. Otherwise, corpus in the state folder.")
    ] = None,
) -> None:
    """Download the shipped authors' books as FOLDER/AUTHOR/EBOOK.txt, and print the folder."""
    core = CoreServices(load_settings())
    require_writable(core.settings.home)
    catalogue = load_catalogue().authors
    slugs = [core.roster.find(name, Audience()).slug for name in authors or catalogue]
    if added := set(slugs) - set(catalogue):
        raise UserError(f"Only shipped authors have books to fetch, and {min(added)} was added.")
    folder = to or core.settings.home / "corpus"
    targets = {
        ebook.number: folder / slug / f"{ebook.number}.txt"
        for slug in slugs
        for ebook in catalogue[slug].ebooks
    }
    with progress_bar() as progress:
        for number, path in _download(core.settings, list(targets), progress):
            write_atomically(targets[number], path.read_bytes())
    print(folder)


def _sources_at(path: Path) -> list["Source"]:
    from bot.services.corpus import find_books
    from bot.services.training import Source

    if path == Path("-"):
        if sys.stdin.isatty():
            raise UserError("Give files, folders or --gutenberg ID, or pipe a book in.")
        return [Source("stdin", sys.stdin.buffer.read())]
    if not path.is_dir():
        return [Source(path.name, path)]
    sources, notes = find_books(path)
    print_left_out(notes)
    if not sources:
        raise UserError(f"There are no text, Markdown, HTML or EPUB files in {path}.")
    return sources


def _ebook_sources(settings: Settings, typed: list[str], progress: "Progress") -> list["Source"]:
    from bot.services.mirror import ebook_numbers
    from bot.services.training import Source

    downloads = _download(settings, ebook_numbers(" ".join(typed)), progress)
    return [Source(f"Ebook {number}", path, number) for number, path in downloads]


def _download(
    settings: Settings, numbers: Sequence[int], progress: "Progress"
) -> Iterator[tuple[int, Path]]:
    import asyncio

    from bot.services.mirror import Mirror

    mirror = Mirror(settings.mirror, settings.books)
    with asyncio.Runner() as runner:
        for number in progress.track(numbers, description="Downloading"):
            yield number, runner.run(mirror.fetch(number))


def _tracked(sources: Sequence["Source"], progress: "Progress") -> Iterator["Source"]:
    """Training begins as soon as the last source has been read."""
    yield from progress.track(sources, description="Reading")
    progress.add_task("Training", total=None)
