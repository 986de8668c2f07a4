import asyncio
import os

import pytest

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.services.imports import LONGEST_QUEUE, MOST_FROM_ONE_SERVER, Imports, Upload
from bot.services.library import Library
from bot.services.mirror import Mirror


class Crash:
    """Ends the process that unpickles it, as the kernel would one that ran out of memory."""

    def __reduce__(self):
        return os._exit, (9,)


@pytest.fixture
def add(settings):
    core = CoreServices(settings)
    imports = Imports(settings, Mirror(settings.mirror, settings.books))

    async def ignore(_message):
        pass

    return lambda guild_id, read: imports.add(
        Library(core, Audience(guild_id)), "Quill", Upload("book.txt", 9, read), [], ignore
    )


@pytest.mark.parametrize(
    "guild_ids", [range(1, LONGEST_QUEUE + 2), [1] * (MOST_FROM_ONE_SERVER + 1)]
)
async def test_a_full_queue_refuses_at_once(add, guild_ids):
    never = asyncio.Event().wait
    tasks = [asyncio.create_task(add(guild_id, never)) for guild_id in guild_ids]

    refused, waiting = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)

    assert [str(task.exception())[:14] for task in refused] == ["Too many books"]
    for task in waiting:
        task.cancel()


async def test_a_crash_is_explained_and_frees_the_queue(add, caplog):
    async def crash():
        return Crash()

    async def nothing():
        return b""

    with pytest.raises(UserError, match="could not finish"):
        await add(1, crash)
    with pytest.raises(UserError, match="is empty"):
        await add(1, nothing)
    assert "exit status 9" in caplog.text
