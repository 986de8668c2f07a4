"""The real process under load: `python -m benchmarks.load [SCENARIO...] [--scale 0.1]`."""

import argparse
import asyncio
import gc
import inspect
import itertools
import os
import tempfile
import time
from pathlib import Path

from benchmarks.every_command import cli, commands
from benchmarks.rig import (
    Rig,
    answer,
    at_rate,
    count_logged,
    cpu_seconds,
    describe,
    flat_out,
    megabytes,
    megabytes_with_children,
    running,
)
from bot.services.core import CoreServices
from bot.services.quota import LARGEST_UPLOAD
from bot.services.voices import Job
from bot.settings import Settings
from tests.support.loopback_only import refuse_other_hosts
from tests.support.prose import invented_book
from tests.support.shelving import shelve


async def start(rig, _scale):
    """Seconds from starting the process to its first answer."""
    for command, options in (("quote", {"author": "bible"}), ("whowrote", {"text": rig.passage()})):
        for label, home in (("very first", rig.home(cold=True)), ("later", rig.home())):
            began = time.perf_counter()
            async with running(home) as (discord, _):
                await answer(discord, command, options)
                print(f"/{command}, {label} start: {time.perf_counter() - began:.2f} s")


async def rate(rig, scale):
    """Four /quote to one /whowrote with its chart, for a minute."""
    for per_second in (300, 500):
        async with running(rig.home()) as (discord, bot):
            await asyncio.sleep(2)
            pid, before = bot.process.pid, cpu_seconds(bot.process.pid)
            delays = await at_rate(discord, rig.usual_mix(), per_second, lambda t: t < 60 * scale)
            cpu = (cpu_seconds(pid) - before) / len(delays) * 1000
            print(
                f"{per_second} a second: {describe(delays)}, "
                f"{await count_logged(bot, len(delays)):,} logged, {cpu:.2f} ms of CPU each, "
                f"peak {megabytes(pid, 'VmHWM'):.0f} MB"
            )


async def importing(rig, _scale):
    """100 commands a second while a 20 MB book is added."""
    async with running(rig.home()) as (discord, _):
        await _import_under_load(rig, discord, per_second=100)


async def memory(rig, scale):
    """Resident memory over 100,000 commands, every author quoted and ranked."""
    tenth, mix = int(10_000 * scale), rig.usual_mix()
    async with running(rig.home()) as (discord, bot):
        for part in range(1, 11):
            await flat_out(discord, mix, tenth)
            print(f"after {part * tenth:,}: {megabytes(bot.process.pid):.1f} MB")
        print(_peak(bot))


async def servers(rig, scale):
    """200 servers that each have two added authors of 50,000 words, used in turn."""
    home, guild_ids = rig.home(), [number << 22 for number in range(1, int(200 * scale) + 1)]
    for guild_id, slug in itertools.product(guild_ids, ("ada", "bea")):
        shelve(home, guild_id, slug, invented_book(50_000, f"{slug} {guild_id}"))
        jobs = [Job(part, guild_id, (slug,)) for part in ("writer", "panel")]
        CoreServices(Settings(home=home)).prepare(jobs)

    def tour():
        for guild_id in itertools.cycle(guild_ids):
            yield "quote", {"guild_id": guild_id, "author": "ada"}
            yield "quote", {"guild_id": guild_id, "author": "bea"}
            yield "whowrote", {"guild_id": guild_id, "text": rig.passage()}

    async with running(home, guild_ids) as (discord, bot):
        await flat_out(discord, rig.usual_mix(), 2000)
        print(f"shipped authors only: {megabytes(bot.process.pid):.0f} MB")
        for lap in range(1, 4):
            delays = await at_rate(discord, tour(), 100, lambda t: t < 3 * len(guild_ids) / 100)
            print(f"lap {lap}: {megabytes(bot.process.pid):.0f} MB, {describe(delays)}")
        print(_peak(bot))


async def small(rig, _scale):
    """One core, from the very first start. Memory is that of the bot and its children together.

    It leaves out mapped files, whose pages a host that is short of memory simply drops.
    """
    one_core = ("taskset", "--cpu-list", str(min(os.sched_getaffinity(0))))
    async with running(rig.home(cold=True), prefix=one_core) as (discord, bot):

        async def watch(label, work):
            task, peak, began = asyncio.create_task(work), 0, time.perf_counter()
            while not task.done():
                peak = max(peak, megabytes_with_children(bot.process.pid, "RssAnon"))
                await asyncio.sleep(0.02)
            await task
            print(f"{label}: {time.perf_counter() - began:.1f} s, peak {peak:.0f} MB")

        await watch("first quote", answer(discord, "quote", {"author": "bible"}))
        await watch("every author prepared", flat_out(discord, rig.usual_mix(), 3000))
        await watch("a 20 MB import", _import_under_load(rig, discord, per_second=20))


def _peak(bot):
    peak, mapped = (megabytes(bot.process.pid, figure) for figure in ("VmHWM", "RssFile"))
    return f"peak: {peak:.0f} MB, of which {mapped:.0f} MB is mapped files"


async def _import_under_load(rig, discord, per_second):
    book = await asyncio.to_thread(invented_book, 3_600_000)
    upload = discord.upload("large.txt", book.encode()[:LARGEST_UPLOAD])
    adding = asyncio.create_task(answer(discord, "library add", {"name": "Large", "file": upload}))
    delays = await at_rate(discord, rig.usual_mix(), per_second, lambda _: not adding.done())
    print(f"{upload['size'] / 2**20:.0f} MB added in {await adding:.1f} s: {describe(delays)}")


SCENARIOS = {
    run.__name__: run for run in (start, rate, importing, memory, servers, small, commands, cli)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"any of: {', '.join(SCENARIOS)}")
    parser.add_argument("--scale", type=float, default=1.0, help="shorten the long scenarios")
    arguments = parser.parse_args()
    if unknown := set(arguments.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario called {min(unknown)}")
    refuse_other_hosts()
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(Path(scratch))
        for name in arguments.scenarios or SCENARIOS:
            print(f"\n{name}: {inspect.getdoc(SCENARIOS[name])}", flush=True)
            gc.collect()
            gc.disable()  # This process's own pauses would be counted as the bot's.
            asyncio.run(SCENARIOS[name](rig, arguments.scale))


if __name__ == "__main__":
    main()
