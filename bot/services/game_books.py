"""The books that the game's real sentences come from."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bot.errors import UserError
from bot.services.game_pairs import ENOUGH_CHARACTERS, RealBook
from bot.services.mirror import Mirror
from bot.services.roster import Author
from bot.settings import Settings
from bot.storage.shelf import Shelf
from data.catalogue import Ebook, load_catalogue
from markov.errors import UnreadableBookError
from markov.files import write_atomically

DOWNLOAD_SECONDS = 60  # Downloads take turns, and a queue of them could outlast the interaction.


class GameBooks:
    def __init__(self, settings: Settings, mirror: Mirror, chance: Random) -> None:
        self._settings = settings
        self._mirror = mirror
        self._chance = chance

    def at_hand(self, author: Author) -> bool:
        """Whether `open` would need no download."""
        return not author.shipped or any(self._mirror.cached(e.number) for e in _ebooks(author))

    async def open(self, author: Author) -> list[RealBook]:
        """One of the author's books, or several short ones. The first use may download one."""
        try:
            if not self.at_hand(author):
                await self._download(self._chance.choice(_ebooks(author)))
            books = self._shipped(author) if author.shipped else self._added(author)
            return await asyncio.to_thread(_enough, books)
        except (UserError, UnreadableBookError) as error:
            remedy = (
                f"The host can download one ahead with “pseudoquote fetch {author.slug}”, and an "
                "admin can upload any author's books with /library add."
                if author.shipped
                else "An admin can remove the author and add them again."
            )
            raise UserError(
                f"The game needs a real book by {author.name}, and I have none. {error}\n{remedy}"
            ) from error

    async def _download(self, ebook: Ebook) -> None:
        try:
            await asyncio.wait_for(self._mirror.fetch(ebook.number), DOWNLOAD_SECONDS)
        except TimeoutError:
            raise UserError("The book mirror is taking too long. Try again later.") from None

    def _shipped(self, author: Author) -> Iterator[RealBook]:
        ebooks = _ebooks(author)
        for ebook in self._chance.sample(ebooks, len(ebooks)):
            if path := self._mirror.cached(ebook.number):
                yield RealBook(ebook.title, self._cleaned(ebook, path))

    def _cleaned(self, ebook: Ebook, path: Path) -> str:
        from markov.books import read_book

        kept = self._settings.cache / "game" / f"{ebook.number}.txt"
        if not kept.exists():
            book = read_book(path.read_bytes(), path.name, ebook.rules)
            write_atomically(kept, book.text.encode())
        return kept.read_bytes().decode()

    def _added(self, author: Author) -> Iterator[RealBook]:
        shelf = Shelf(self._settings.home, author.guild_id)
        try:
            works = shelf.authors()[author.slug].works
            for work in self._chance.sample(works, len(works)):
                yield RealBook(work.title, shelf.text(work))
        except (KeyError, FileNotFoundError) as error:
            raise UserError("Their text is missing from the state folder.") from error


def _ebooks(author: Author) -> tuple[Ebook, ...]:
    return load_catalogue().authors[author.slug].ebooks


def _enough(books: Iterator[RealBook]) -> list[RealBook]:
    taken, characters = [], 0
    while characters < ENOUGH_CHARACTERS and (book := next(books, None)):
        taken.append(book)
        characters += len(book.text)
    return taken
