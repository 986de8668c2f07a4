import asyncio
import socket

import aiohttp
import pytest

from bot.errors import UserError
from bot.services.mirror import LARGEST_EBOOK, Mirror, ebook_numbers
from tests.support.loopback_mirror import ebook

BOOK = ebook("The owl sat still. " * 50)


@pytest.fixture
def client(mirror, settings):
    mirror.books[7] = BOOK
    return Mirror(settings.mirror, settings.books)


def test_numbers_and_links_give_each_ebook_once():
    typed = (
        "84, #11 https://www.gutenberg.org/ebooks/1342 <gutenberg.org/files/35/35-h/35-h.htm>"
        " https://elsewhere.test/cache/epub/84/pg84.txt;"
    )

    assert ebook_numbers(typed) == [84, 11, 1342, 35]


@pytest.mark.parametrize("typed", ["Emma", ",", "0", "-3", "../7", "https://mill.test/", "9" * 30])
def test_anything_else_is_not_an_ebook(typed):
    with pytest.raises(UserError, match="such as 1342"):
        ebook_numbers(typed)


async def test_an_ebook_is_downloaded_once_however_many_ask(mirror, client):
    paths = await asyncio.gather(*(client.fetch(7) for _ in range(3)))

    assert {path.read_bytes() for path in paths} == {BOOK}
    assert mirror.requests == ["/cache/epub/7/pg7.txt"]


async def test_requests_are_spaced_out(mirror, client, monkeypatch):
    pauses = []

    async def note(seconds):
        pauses.append(seconds)

    monkeypatch.setattr("bot.services.mirror.PAUSE_SECONDS", 1000)
    monkeypatch.setattr("asyncio.sleep", note)
    mirror.books[8] = BOOK
    await client.fetch(7)
    await client.fetch(8)

    assert pauses[0] == 0
    assert max(pauses) > 900


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"books": {}}, "no plain text of ebook 7"),
        ({"status": 503}, "status 503"),
        ({"status": 302, "headers": {"Location": "/elsewhere"}}, "status 302"),
        ({"books": {7: b"\n<!DOCTYPE html><p>Busy"}}, "a web page"),
        ({"books": {7: b""}}, "an empty file"),
        ({"books": {7: BOOK[:500]}}, "only part"),
        ({"headers": {"Content-Length": len(BOOK) * 2}}, "only part"),
        ({"headers": {"Content-Length": LARGEST_EBOOK + 1}}, "limit of 20 MB"),
    ],
)
async def test_a_bad_answer_is_explained_and_not_kept(mirror, client, fault, cause):
    vars(mirror).update(fault)

    with pytest.raises(UserError, match=cause):
        await client.fetch(7)
    assert client.cached(7) is None
    assert len(mirror.requests) == 1


async def test_a_mirror_that_is_down_is_explained(settings):
    with pytest.raises(UserError, match=r"could not be reached.*GUTENBERG_MIRROR"):
        await Mirror(settings.mirror, settings.books).fetch(7)


async def test_a_silent_mirror_is_given_up_on(settings, monkeypatch):
    monkeypatch.setattr("bot.services.mirror.TIMEOUT", aiohttp.ClientTimeout(total=0.05))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        client = Mirror(f"http://127.0.0.1:{silent.getsockname()[1]}", settings.books)
        with pytest.raises(UserError, match="too long"):
            await client.fetch(7)


async def test_the_oldest_download_makes_room(mirror, client, monkeypatch):
    monkeypatch.setattr("bot.services.mirror.LARGEST_CACHE", len(BOOK) + 1)
    mirror.books[8] = BOOK
    await client.fetch(7)
    await client.fetch(8)

    assert client.cached(8)
    assert not client.cached(7)
