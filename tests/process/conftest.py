from contextlib import AsyncExitStack

import pytest

from tests.support.bot_process import BotProcess
from tests.support.loopback_discord import LoopbackDiscord


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as server:
        yield server


@pytest.fixture
async def launch(discord, home, settings):
    """Start a bot process, with any settings given by variable name."""
    async with AsyncExitStack() as processes:
        yield lambda **options: processes.enter_async_context(BotProcess(discord, home, **options))


@pytest.fixture
async def bot(launch):
    return await (await launch()).connected()
