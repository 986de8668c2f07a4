"""The books that the game's real sentences come from."""

import asyncio
import random
from pathlib import Path
from typing import NamedTuple

from bot.errors import UserError
from bot.services.mirror import Mirror
from bot.services.roster import Author
from bot.settings import Settings
from bot.storage.shelf import Shelf
from data.catalogue import Ebook, load_catalogue
from markov.files import write_atomically


class RealBook(NamedTuple):
    title: str
    text: str


class GameBooks:
    def __init__(self, settings: Settings, mirror: Mirror) -> None:
        self._settings = settings
        self._mirror = mirror

    def at_hand(self, author: Author) -> bool:
        """Whether `open` would need no download."""
        return not author.shipped or bool(self._downloaded(author))

    async def open(self, author: Author) -> RealBook:
        """One of the author's books. For a shipped author with none here, one is downloaded."""
        if not author.shipped:
            return await asyncio.to_thread(self._added, author)
        ebook = random.choice(self._downloaded(author) or _ebooks(author))
        try:
            path = await self._mirror.fetch(ebook.number)
        except UserError as error:
            raise UserError(
                f"The game needs a real book by {author.name}, and I could not get one. {error} "
                f"The host can download it ahead with “pseudoquote fetch {author.slug}”, and an "
                "admin can upload any author's books with /library add."
            ) from error
        return RealBook(ebook.title, await asyncio.to_thread(self._cleaned, ebook, path))

    def _downloaded(self, author: Author) -> list[Ebook]:
        return [ebook for ebook in _ebooks(author) if self._mirror.cached(ebook.number)]

    def _cleaned(self, ebook: Ebook, path: Path) -> str:
        from markov.books import read_book

        kept = self._settings.cache / "game" / f"{ebook.number}.txt"
        if not kept.exists():
            book = read_book(path.read_bytes(), path.name, ebook.rules)
            write_atomically(kept, book.text.encode())
        return kept.read_bytes().decode()

    def _added(self, author: Author) -> RealBook:
        shelf = Shelf(self._settings.home, author.guild_id)
        try:
            works = shelf.authors()[author.slug].works
            [work] = random.choices(works, weights=[work.size for work in works])
            return RealBook(work.title, shelf.text(work))
        except (KeyError, FileNotFoundError) as error:
            raise UserError(
                f"The game needs the text of {author.name}, which is missing from the state "
                "folder. An admin can remove the author and add them again."
            ) from error


def _ebooks(author: Author) -> tuple[Ebook, ...]:
    return load_catalogue().authors[author.slug].ebooks
