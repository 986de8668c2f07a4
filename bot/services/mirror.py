"""Project Gutenberg's ebooks, from the one mirror that the operator chose."""

import asyncio
import re
import time
from pathlib import Path

import aiohttp

from bot.errors import UserError
from bot.services.quota import MB
from markov.files import write_atomically

LARGEST_EBOOK = 20 * MB
LARGEST_CACHE = 300 * MB
PAUSE_SECONDS = 2.0  # Between requests, as Project Gutenberg asks of robots.
TIMEOUT = aiohttp.ClientTimeout(total=120, connect=15, sock_read=20)

_REFERENCE = re.compile(
    r"#?([0-9]{1,7})|\S*/(?:ebooks|etext|files|epub)/([0-9]{1,7})(?![0-9])\S*", re.I
)
_START = re.compile(rb"START OF TH(?:E|IS) PROJECT GUTENBERG|\*END\*THE SMALL PRINT")
_END = re.compile(rb"END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.I)
_PAGE = re.compile(rb"\W{0,200}<(?:!doctype|html|head|body|\?xml)", re.I)
_LICENCE_BYTES = 60_000  # The end marker is followed by the licence alone.


def ebook_numbers(text: str) -> list[int]:
    """The ebooks that numbers or links refer to. A link is read for its number, never followed."""
    numbers = []
    for reference in re.findall(r"[^\s,;]+", text) or [text]:
        found = _REFERENCE.fullmatch(reference)
        if not found or not (number := int(found[1] or found[2])):
            raise UserError(
                f"“{reference[:80]}” is not a Project Gutenberg ebook. Give its number, such as "
                "1342, or the link to its page, such as gutenberg.org/ebooks/1342."
            )
        numbers.append(number)
    return list(dict.fromkeys(numbers))


class Mirror:
    """Downloads one ebook at a time, and keeps each whole one in `folder`."""

    def __init__(self, address: str, folder: Path) -> None:
        self._address = address.rstrip("/")
        self._folder = folder
        self._turn = asyncio.Lock()
        self._next_request = 0.0

    def cached(self, number: int) -> Path | None:
        """The ebook's file, if it has been downloaded."""
        return self._path(number) if self._path(number).is_file() else None

    async def fetch(self, number: int) -> Path:
        """The ebook's file, downloaded if need be. Raises `UserError` if it cannot be had."""
        if not self.cached(number):
            async with self._turn:
                if not self.cached(number):
                    await asyncio.to_thread(self._keep, number, await self._request(number))
        return self._path(number)

    async def _request(self, number: int) -> bytes:
        await asyncio.sleep(max(self._next_request - time.monotonic(), 0))
        url = f"{self._address}/cache/epub/{number}/pg{number}.txt"
        session = aiohttp.ClientSession(timeout=TIMEOUT, headers={"User-Agent": "pseudoquote"})
        try:
            async with session, session.get(url, allow_redirects=False) as response:
                return await _read_ebook(response, number)
        except TimeoutError:
            raise _failure(number, "it took too long to answer") from None
        except aiohttp.ClientPayloadError:
            raise _failure(number, "it sent only part of the file") from None
        except aiohttp.ClientError:
            raise _failure(number, "it could not be reached") from None
        finally:
            self._next_request = time.monotonic() + PAUSE_SECONDS

    def _keep(self, number: int, raw: bytes) -> None:
        if _START.search(raw, 0, _LICENCE_BYTES) and not _END.search(raw[-_LICENCE_BYTES:]):
            raise _failure(number, "it sent only part of the file")
        room = LARGEST_CACHE - len(raw)
        for path in sorted(self._folder.glob("*.txt"), key=lambda path: -path.stat().st_mtime):
            room -= path.stat().st_size
            if room < 0:
                path.unlink()
        write_atomically(self._path(number), raw)

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.txt"


async def _read_ebook(response: aiohttp.ClientResponse, number: int) -> bytes:
    if response.status == 404:
        raise UserError(
            f"The book mirror has no plain text of ebook {number}. Check the number on its "
            "Project Gutenberg page."
        )
    if response.status != 200:
        raise _failure(number, f"it answered with status {response.status}")
    raw = bytearray()
    async for chunk in response.content.iter_any():
        raw += chunk
        if max(len(raw), response.content_length or 0) > LARGEST_EBOOK:
            raise UserError(f"Ebook {number} is over the limit of {LARGEST_EBOOK // MB} MB.")
    if response.content_type == "text/html" or _PAGE.match(raw):
        raise _failure(number, "it sent a web page instead of the book")
    if not raw.strip():
        raise _failure(number, "it sent an empty file")
    return bytes(raw)


def _failure(number: int, cause: str) -> UserError:
    return UserError(
        f"Could not get ebook {number} from the book mirror: {cause}. Try again later. If it goes "
        "on, whoever hosts the bot can set GUTENBERG_MIRROR to another mirror."
    )
