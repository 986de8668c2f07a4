"""Start, watch and stop a real `pseudoquote run`."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

from bot.settings import VARIABLES, Settings
from tests.support.loopback_discord import TOKEN
from tests.support.loopback_only import CLOSED_PORT

REPOSITORY = Path(__file__).parents[2]


async def until(condition, patience=60):
    """Wait for `condition()` to be true, and return it."""
    async with asyncio.timeout(patience):
        while not (result := condition()):  # noqa: ASYNC110 (it watches another process)
            await asyncio.sleep(0.005)
    return result


class BotProcess:
    """Use with `async with`, which kills the process and its children at the end."""

    def __init__(self, discord, home, prefix=(), **variables):
        self.discord = discord
        self.home = home
        self.log = ""
        self._prefix = prefix
        ours = {variable.name for variable in VARIABLES.values()}
        self._environment = {
            **{name: value for name, value in os.environ.items() if name not in ours},
            "DISCORD_TOKEN": TOKEN,
            "PSEUDOQUOTE_HOME": str(home),
            "GUTENBERG_MIRROR": CLOSED_PORT,
            "PSEUDOQUOTE_RATE_LIMITS": "off",
            **variables,
            "PYTHONPATH": os.pathsep.join(map(str, (home.parent, REPOSITORY))),
        }

    async def __aenter__(self):
        self._identifies_before = len(self.discord.identified)
        self.process = await asyncio.create_subprocess_exec(
            *self._prefix,
            *(sys.executable, "-m", "tests.support.launch", str(self.discord.port)),
            env=self._environment,
            cwd=self.home.parent,
            stderr=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        self._reading = asyncio.create_task(self._read_log())
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def connected(self):
        await until(
            lambda: len(self.discord.identified) > self._identifies_before or self._reading.done()
        )
        assert not self._reading.done(), self.log
        return self

    async def exit_status(self):
        async with asyncio.timeout(60):
            await self._reading
            return await self.process.wait()

    async def terminate(self):
        self.process.terminate()
        return await self.exit_status()

    async def kill(self):
        if not self._reading.done():
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        await self.exit_status()

    def rows(self, sql):
        with closing(sqlite3.connect(Settings(home=self.home).database)) as connection:
            return connection.execute(sql).fetchall()

    def logged_requests(self):
        return self.rows("SELECT count(*) FROM requests")[0][0]

    async def _read_log(self):
        async for line in self.process.stderr:
            self.log += line.decode()
