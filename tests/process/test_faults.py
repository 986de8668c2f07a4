import asyncio
import itertools
import resource
import sqlite3
from contextlib import closing

import pytest

from bot.storage.shelf import Shelf
from data.catalogue import load_catalogue
from markov import train
from tests.support import payloads
from tests.support.bot_process import until
from tests.support.prose import invented_book
from tests.support.shelving import shelve

PASSAGE = "The wind rose in the night, and by morning the whole of the garden lay under snow."


async def quoted(discord, author="poe"):
    return bool((await discord.slash("quote", author=author))["embeds"])


async def add_author(discord, name):
    book = discord.upload(f"{name}.txt", invented_book(1500, name).encode())
    return await (await discord.start_command("library add", name=name, file=book)).outcome()


class Confirmed:
    """Keeps the bot busy, and remembers everything that it said was done."""

    def __init__(self, discord):
        self.discord = discord
        self.numbers = itertools.count(100)
        self.words, self.voters, self.authors = set(), set(), set()

    async def block_a_word(self):
        word = f"word{next(self.numbers)}"
        if (await self.discord.slash("settings block", words=word))["embeds"]:
            self.words.add(word)

    async def vote(self):
        user_id = next(self.numbers)
        if "You chose" in (await self.discord.click(self.round, user_id=user_id))["content"]:
            self.voters.add(user_id)

    async def add_an_author(self):
        name = f"author{next(self.numbers)}"
        if (await add_author(self.discord, name))["embeds"]:
            self.authors.add(name)

    async def quote(self):
        await quoted(self.discord)

    async def keep(self, doing):
        while True:
            await doing()
            await asyncio.sleep(0.05)


async def test_nothing_confirmed_is_lost_to_kill_9(discord, launch, home):
    shelve(home, None, "quill")
    confirmed = Confirmed(discord)
    doings = (confirmed.vote, confirmed.block_a_word, confirmed.add_an_author, confirmed.quote)
    for seconds_to_live in (0.5, 1.0, 1.5):
        bot = await (await launch()).connected()
        confirmed.round = await discord.slash("game", author="quill")
        if not confirmed.voters:
            for doing in doings:
                await doing()
        logged = await until(bot.logged_requests)
        busy = [asyncio.create_task(confirmed.keep(doing)) for doing in doings]
        await asyncio.sleep(seconds_to_live)  # Any moment will do, so this only varies it.
        await bot.kill()
        for task in busy:
            task.cancel()

        # A round that has closed meanwhile has turned its votes into scores.
        voters = bot.rows("SELECT user_id FROM votes UNION SELECT user_id FROM players")
        assert bot.rows("PRAGMA integrity_check") == [("ok",)]
        assert confirmed.words <= {word for (word,) in bot.rows("SELECT item FROM restrictions")}
        assert confirmed.voters <= {user for (user,) in voters}
        assert confirmed.authors <= set(Shelf(home, payloads.GUILD_ID).authors())
        assert bot.logged_requests() >= logged
    assert confirmed.words and confirmed.voters and confirmed.authors


async def test_kill_9_spares_requests_answered_a_second_before(discord, bot):
    assert await quoted(discord)
    await asyncio.sleep(1)

    await bot.kill()

    assert bot.logged_requests() == 1


async def test_replies_go_on_while_the_database_is_locked(discord, bot, settings):
    with closing(sqlite3.connect(settings.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await quoted(discord)
        await until(lambda: "database is locked" in bot.log)
        assert await quoted(discord)
        assert bot.logged_requests() == 0

    await until(lambda: bot.logged_requests() == 2)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_replies_go_on_while_the_disk_is_full(discord, bot, home):
    await quoted(discord)
    await until(bot.logged_requests)
    shelve(home, None, "quill", invented_book(author="not yet in the cache"))
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (0, unlimited))

    assert await quoted(discord)
    assert await quoted(discord, "quill")
    assert not (await discord.slash("settings hide", author="poe"))["embeds"]
    assert "could not finish" in (await add_author(discord, "reed"))["content"]
    assert not Shelf(home, payloads.GUILD_ID).authors()
    await until(lambda: "Cannot write the request log" in bot.log and "disk" in bot.log)

    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    await until(lambda: bot.logged_requests() == 5)


async def test_a_damaged_model_takes_only_its_own_author_away(discord, launch, home):
    (home / "cache").unlink()
    # A package of small models, which are quick to prepare, ahead of the real one on the path.
    copy = home.parent / "models"
    copy.mkdir()
    (copy / "__init__.py").touch()
    for slug in load_catalogue().authors:
        train([invented_book(1500, slug)]).save(copy / f"{slug}.pqm")
    (copy / "poe.pqm").write_bytes((copy / "poe.pqm").read_bytes()[:500])
    bot = await (await launch()).connected()

    assert "Poe is unavailable" in (await discord.slash("quote", author="poe"))["content"]
    assert await quoted(discord, "wilde")
    ranked = await discord.slash("whowrote", text=PASSAGE)
    assert "among 25 authors" in ranked["embeds"][0]["footer"]["text"]
    await until(lambda: "poe.pqm is damaged" in bot.log)


async def test_a_dropped_gateway_resumes_and_answers_what_it_missed(discord, bot):
    await quoted(discord)

    await discord.sessions[0].socket.close(code=4000)

    assert await quoted(discord)
    assert (discord.resumes, discord.identified) == (1, [0])


@pytest.mark.parametrize(
    "failure",
    [(429, {"retry_after": 0.05, "global": False}), (502, {"message": "Bad Gateway"})],
    ids=["429", "502"],
)
async def test_a_reply_that_discord_turns_away_is_sent_again(discord, bot, failure):
    await quoted(discord)
    discord.failures.append(failure)

    assert await quoted(discord)
    assert await bot.terminate() == 0
    assert bot.rows("SELECT outcome FROM requests") == [("ok",), ("ok",)]


async def test_an_expired_interaction_is_logged_and_harms_nothing(discord, bot):
    await quoted(discord)
    discord.failures.append((404, {"code": 10062, "message": "Unknown interaction"}))

    await discord.start_command("quote", author="poe")
    await until(lambda: bot.logged_requests() == 2)

    assert await quoted(discord)
    assert bot.rows("SELECT outcome FROM requests")[1] == ("expired",)
    assert "expired before it was answered" in bot.log
    assert "Traceback" not in bot.log
