"""The one queue through which servers add books."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from bot.errors import UserError
from bot.services.child import ChildFailedError, call_in_child
from bot.services.library import Library
from bot.services.mirror import Mirror
from bot.services.quota import LARGEST_UPLOAD, MB, Quota
from bot.services.training import Draft, Report, Source, Training
from bot.settings import Settings
from bot.storage.shelf import scratch_folder

MOST_EBOOKS = 10
LONGEST_QUEUE = 6
MOST_FROM_ONE_SERVER = 3
TIMEOUT_SECONDS = 14 * 60  # Discord stops listening for the answer after 15 minutes.

Progress = Callable[[str], Awaitable[None]]


@dataclass(frozen=True)
class Upload:
    """A file that is downloaded only when its turn comes, so that waiting takes no memory."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


class Imports:
    """Runs one import at a time, in child processes."""

    def __init__(self, settings: Settings, mirror: Mirror) -> None:
        self.quota = Quota(settings.server_authors, settings.server_mb, settings.total_mb)
        self._uploads = settings.uploads
        self._cache = settings.cache
        self._mirror = mirror
        self._queue: list[int | None] = []
        self._turn = asyncio.Lock()

    async def add(
        self,
        library: Library,
        name: str,
        upload: Upload | None,
        ebooks: Sequence[int],
        progress: Progress,
    ) -> Report:
        """Add works to a server's author. What can be refused at once never joins the queue."""
        shelf = library.shelf
        self._admit(shelf.guild_id, upload, ebooks)
        slug, name = library.claim(name)
        await asyncio.to_thread(self.quota.check, shelf, slug, works=1, size=1)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._place(shelf.guild_id, progress):
                with scratch_folder(shelf.home) as scratch:
                    training = Training(shelf, scratch, slug, name, self.quota)
                    draft = await self._draft(training, upload, ebooks, progress)
                    await progress("Getting the author ready…")
                    return await call_in_child(partial(training.install, draft, self._cache))
        except TimeoutError:
            raise UserError("That took too long, so I stopped. Try again with less.") from None
        except ChildFailedError:
            raise UserError(
                "I could not finish training, and no author was harmed. "
                "The bot's log tells its host why."
            ) from None

    def _admit(self, guild_id: int | None, upload: Upload | None, ebooks: Sequence[int]) -> None:
        if not (self._uploads if isinstance(self._uploads, bool) else guild_id in self._uploads):
            raise UserError("The bot's host has turned off adding authors in this server.")
        if not upload and not ebooks:
            raise UserError("Attach a book as a file, or give Project Gutenberg ebook numbers.")
        if upload and upload.size > LARGEST_UPLOAD:
            raise UserError(
                f"“{upload.name}” is over the limit of {LARGEST_UPLOAD // MB} MB. Add a part of it."
            )
        if len(ebooks) > MOST_EBOOKS:
            raise UserError(f"Give at most {MOST_EBOOKS} ebooks at a time.")

    @asynccontextmanager
    async def _place(self, guild_id: int | None, progress: Progress) -> AsyncIterator[None]:
        ahead = len(self._queue)
        if ahead >= LONGEST_QUEUE or self._queue.count(guild_id) >= MOST_FROM_ONE_SERVER:
            raise UserError("Too many books are waiting to be read. Try again in a minute.")
        self._queue.append(guild_id)
        try:
            if ahead:
                await progress(f"Waiting in line, with {ahead} ahead…")
            async with self._turn:
                yield
        finally:
            self._queue.remove(guild_id)

    async def _draft(
        self, training: Training, upload: Upload | None, ebooks: Sequence[int], progress: Progress
    ) -> Draft:
        sources = []
        if upload:
            await progress("Receiving the file…")
            sources.append(Source(upload.name, await upload.read()))
        for number in ebooks:
            await progress(f"Downloading ebook {number}…")
            sources.append(Source(f"Ebook {number}", await self._mirror.fetch(number), number))
        await progress("Cleaning the text and counting its words…")
        # An iterator lets the child drop the files once they are read, before it trains.
        return await call_in_child(partial(training.draft, iter(sources)))
