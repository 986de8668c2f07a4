"""How much a server may add. The host's own authors count towards no limit."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from bot.errors import UserError
from bot.storage.shelf import AddedAuthor, Shelf, all_shelves
from bot.wording import counted

MB = 2**20
LARGEST_UPLOAD = 20 * MB
"""Also the most text that one author may have, since each addition retrains on all of it."""
MOST_WORKS = 50


@dataclass(frozen=True)
class Quota:
    """Sizes are megabytes of cleaned text."""

    authors: int
    server_mb: int
    total_mb: int

    def check(self, shelf: Shelf, slug: str, works: int, size: int) -> None:
        """Refuse to give the author `works` more works, of `size` bytes, if a limit forbids it."""
        authors = shelf.authors()
        own = authors[slug].works if slug in authors else ()
        if not own and len(authors) >= self.authors:
            raise UserError(
                f"This server has reached its limit of {counted(self.authors, 'added author')}. "
                "Make room with /library remove."
            )
        if len(own) + works > MOST_WORKS or sum(w.size for w in own) + size > LARGEST_UPLOAD:
            raise UserError(
                f"One author may have {MOST_WORKS} works and {LARGEST_UPLOAD // MB} MB of text, "
                "and this would be more. Add less, or add it under another name."
            )
        if size_of(authors.values()) + size > self.server_mb * MB:
            raise UserError(
                f"That would pass this server's limit of {self.server_mb} MB of text. "
                "Make room with /library remove."
            )
        if _servers_size(shelf) + size > self.total_mb * MB:
            raise UserError("The bot has no room for more books. /help says whom to tell.")


def size_of(authors: Iterable[AddedAuthor]) -> int:
    """Bytes of text."""
    return sum(work.size for author in authors for work in author.works)


def _servers_size(shelf: Shelf) -> int:
    size = 0
    for other in all_shelves(shelf.home):
        with suppress(UserError):  # One server's damaged index does not stop the others.
            size += size_of(other.authors().values()) if other.guild_id else 0
    return size
