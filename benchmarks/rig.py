"""Drive a real bot process over loopback, and measure it. Linux only: it reads /proc."""

import asyncio
import itertools
import os
import random
import re
import shutil
import time
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.services.quotes import QuoteRequest
from bot.settings import Settings
from tests.support import payloads
from tests.support.bot_process import BotProcess, until
from tests.support.loopback_discord import LoopbackDiscord

DEADLINE_SECONDS = 3
ONE_SERVER = (payloads.GUILD_ID,)


class Rig:
    """Hands out state folders, which start with the shipped authors prepared unless `cold`."""

    def __init__(self, scratch):
        self._scratch = scratch
        self._numbers = itertools.count()
        self._core = CoreServices(Settings(home=scratch / "prepared"))
        self._chance = random.Random(0)
        self.slugs = [author.slug for author in self._core.roster.shipped]

    @cached_property
    def _quotes(self):
        core = self._core
        core.prepared(lambda: core.voices.judge([]))
        return [
            core.prepared(
                lambda slug=slug: [
                    core.quotes.write(QuoteRequest(slug), Audience(), n).text for n in range(200)
                ]
            )
            for slug in self.slugs
        ]

    def passage(self, words=100):
        """A different passage each time, made of one author's generated quotes."""
        quotes = self._chance.choices(self._chance.choice(self._quotes), k=words // 8 + 1)
        return " ".join(" ".join(quotes).split()[:words])

    def home(self, *, cold=False):
        home = self._scratch / str(next(self._numbers)) / "home"
        home.mkdir(parents=True)
        self.passage()
        if not cold:
            shutil.copytree(self._core.settings.cache, home / "cache", copy_function=os.link)
        return home

    def usual_mix(self):
        """Four /quote to one /whowrote, without end."""
        slugs = itertools.cycle(self.slugs)
        while True:
            yield from (("quote", {"author": next(slugs)}) for _ in range(4))
            yield "whowrote", {"text": self.passage()}


@asynccontextmanager
async def running(home, guild_ids=ONE_SERVER, **options):
    async with LoopbackDiscord(guild_ids) as discord, BotProcess(discord, home, **options) as bot:
        yield discord, await bot.connected()


async def answer(discord, command, options):
    """Run a command to its last message, past any progress reports. Returns the seconds taken."""
    exchange = await discord.start_command(command, **options)
    message = await exchange.outcome(patience=300)
    if not (message["embeds"] or message["components"]) and command != "forgetme":
        raise RuntimeError(f"/{command} was refused: {message['content']}")
    return time.perf_counter() - exchange.started


async def at_rate(discord, commands, rate, going):
    """Send on a fixed schedule while `going(seconds so far)`. Returns each answer's delay.

    A delay runs from when the command was due, so a late sender hides nothing. It is infinite for a
    command that got no answer, or only an error.
    """

    async def delay(due, command, options):
        try:
            await asyncio.wait_for(answer(discord, command, options), DEADLINE_SECONDS)
        except (TimeoutError, RuntimeError):
            return np.inf
        return time.perf_counter() - due

    start, sent = time.perf_counter(), []
    while going(len(sent) / rate):
        due = start + len(sent) / rate
        await asyncio.sleep(due - time.perf_counter())
        sent.append(asyncio.create_task(delay(due, *next(commands))))
    return np.array(await asyncio.gather(*sent))


async def flat_out(discord, commands, count, at_once=8):
    batch = itertools.islice(commands, count)

    async def send():
        for command, options in batch:
            await answer(discord, command, options)

    await asyncio.gather(*(send() for _ in range(at_once)))
    discord.exchanges.clear()


async def count_logged(bot, expected):
    with suppress(TimeoutError):
        await until(lambda: bot.logged_requests() >= expected, patience=5)
    return bot.logged_requests()


def describe(delays):
    median, p99 = np.quantile(delays, [0.5, 0.99], method="higher") * 1000
    missed = np.isinf(delays).sum()
    return f"{len(delays):,} sent, {missed} missed, median {median:.1f} ms, p99 {p99:.1f} ms"


def megabytes(pid, figure="VmRSS"):
    """`VmRSS` is resident memory now, and `VmHWM` its peak. `RssAnon` leaves out mapped files."""
    status = Path(f"/proc/{pid}/status").read_text()
    found = re.search(rf"{figure}:\s+(\d+)", status)
    return int(found[1]) * 1024 / 1e6 if found else 0.0


def megabytes_with_children(pid, figure):
    total = 0.0
    with suppress(OSError):  # A child may end at any moment.
        total += megabytes(pid, figure)
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            children = listing.read_text().split()
            total += sum(megabytes_with_children(child, figure) for child in children)
    return total


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
