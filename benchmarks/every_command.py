"""Time each command at its usual size and at ten times that. Part of `benchmarks.load`."""

import os
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from benchmarks.rig import answer, running
from bot.settings import Settings
from bot.storage.schema import migrate, migrations
from tests.support import payloads
from tests.support.loopback_only import CLOSED_PORT
from tests.support.prose import invented_book
from tests.support.shelving import shelve

USUAL = "100 words to judge, 50,000 to learn, 1 added author, 100,000 logged requests, 100 players"
REPEATS = 5


async def commands(rig, _scale):
    """Each command through Discord."""
    timings = {}
    for times in (1, 10):
        async with running(_stocked_home(rig, times)) as (discord, _):
            for label, (command, options) in _discord_cases(rig, discord, times).items():
                # The first call may prepare a model; one that changes things is made only once.
                once = command in {"library add", "forgetme"}
                runs = [await answer(discord, command, options) for _ in range(1 if once else 6)]
                timings.setdefault(label, []).append(statistics.median(runs[-REPEATS:]))
            typing = payloads.command("quote", {"author": "dikens"}, focused="author")
            exchange = await discord.send(4, typing)
            await exchange.answer()
            timings.setdefault("autocomplete", []).append(exchange.acknowledged_after)
    _print(timings)


async def cli(rig, _scale):
    """Each command as a new process."""
    timings = {}
    for times in (1, 10):
        home = _stocked_home(rig, times)
        for label, arguments in _cli_cases(rig, home.parent, times).items():
            once = arguments[0] in {"train", "remove", "backup"}
            runs = [_time_process(home, arguments) for _ in range(1 if once else 3)]
            timings.setdefault(label, []).append(min(runs))
    _print(timings)


def _discord_cases(rig, discord, times):
    passage = discord.upload("passage.txt", rig.passage(10_000 * times).encode())
    book = discord.upload("book.txt", invented_book(50_000 * times, "new").encode())
    length = {"length": "medium" if times == 1 else "paragraph"}
    return {
        "/quote, medium or a paragraph": ("quote", {"author": "bible", **length}),
        "/quote about": ("quote", {"author": "melville", "about": "whale", **length}),
        "/quote start": ("quote", {"author": "kjv", "start": "and the lord", **length}),
        "/quote blend": ("quote", {"author": "bible", "blend": "wodehouse", **length}),
        "/quote card": ("quote", {"author": "wilde", "card": True, **length}),
        "/quote random about": ("quote", {"author": "random", "about": "Queequeg"}),
        "/whowrote": ("whowrote", {"text": rig.passage(100 * times)}),
        "/whowrote-long, 10,000 words": ("whowrote-long", {"file": passage}),
        "/next": ("next", {"author": "dickens", "words": "the"}),
        "/authors": ("authors", {}),
        "/help": ("help", {}),
        "/stats": ("stats", {}),
        "/leaderboard": ("leaderboard", {}),
        "/game": ("game", {"author": "added0"}),
        "/settings block": ("settings block", {"words": ", ".join(map(str, range(5 * times)))}),
        "/settings show": ("settings show", {}),
        "/library list": ("library list", {}),
        "/library remove": ("library remove", {"name": "added0"}),
        "/library add": ("library add", {"name": "added0", "file": book}),
        "/forgetme": ("forgetme", {}),
    }


def _cli_cases(rig, folder, times):
    lines, passage, book = (folder / name for name in ("lines.txt", "passage.txt", "book.txt"))
    lines.write_text("\n".join(rig.passage() for _ in range(100 * times)))
    passage.write_text(rig.passage(10_000 * times))
    book.write_text(invented_book(50_000 * times, "new"))
    return {
        "quote": ("quote", "bible", "--count", times),
        "quote --count 100": ("quote", "bible", "--count", 100 * times),
        "whowrote": ("whowrote", rig.passage(100 * times)),
        "whowrote --file, 10,000 words": ("whowrote", "--file", passage),
        "whowrote --lines, 100 lines": ("whowrote", "--lines", "--json", "--file", lines),
        "next": ("next", "dickens", "the", "--limit", 10 * times),
        "authors": ("authors",),
        "textbook": ("textbook", book),
        "matrix": ("matrix", "austen"),
        "train": ("train", "new", book),
        "remove": ("remove", "new"),
        "stats": ("stats",),
        "stats --csv": ("stats", "--csv", folder / "requests.csv"),
        "doctor": ("doctor",),
        "backup": ("backup", folder / "backup"),
    }


def _stocked_home(rig, times):
    home, guild_id, now = rig.home(), payloads.GUILD_ID, time.time()
    for number in range(times):
        shelve(home, guild_id, f"added{number}", invented_book(50_000, f"added{number}"))
    database = Settings(home=home).database
    migrate(database, migrations())
    count = 100_000 * times
    requests = (
        (now - 29 * 86400 * (1 - n / count), guild_id, n % 1000, rig.slugs[n % 26], n % 97 / 10)
        for n in range(count)
    )
    players = ((guild_id, n, 50, n % 50, n % 5, n % 9) for n in range(100 * times))
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executemany(
            "INSERT INTO requests VALUES (NULL, ?, 'quote', ?, ?, ?, 'ok', ?)", requests
        )
        connection.executemany("INSERT INTO players VALUES (?, ?, ?, ?, ?, ?)", players)
    return home


def _time_process(home, arguments):
    settings = {"PSEUDOQUOTE_HOME": home, "GUTENBERG_MIRROR": CLOSED_PORT, "DISCORD_TOKEN": "none"}
    command = [Path(sys.executable).with_name("pseudoquote"), *map(str, arguments)]
    began = time.perf_counter()
    subprocess.run(
        command, env=os.environ | settings, cwd=home.parent, stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - began


def _print(timings):
    print(f"Usual size: {USUAL}.\n{'':32}{'usual':>10}{'ten times':>13}")
    for label, (usual, tenfold) in timings.items():
        print(f"{label:32}{usual * 1000:7,.1f} ms{tenfold * 1000:10,.1f} ms")
