"""Prepare models in child processes, so that the bot stays quick and small meanwhile."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.child import ChildFailedError, call_in_child
from bot.services.core import CoreServices
from bot.services.voices import Job, NotPreparedError
from bot.settings import Settings

logger = logging.getLogger(__name__)

# One child for the work that `prepare_ahead` finds, and one for whoever is waiting for an answer.
MOST_CHILDREN = 2

T = TypeVar("T")


class Warmer:
    """`await warm(work)` is the bot's form of `CoreServices.prepared`."""

    def __init__(self, core: CoreServices) -> None:
        self._core = core
        self._under_way: dict[Job, asyncio.Task[None]] = {}
        self._children = asyncio.Semaphore(MOST_CHILDREN)
        self._from_memory = asyncio.Lock()

    async def __call__(self, work: Callable[[], T], *, slow: bool = False) -> T:
        """Call `work` once its models are prepared: on the event loop, unless it is `slow`."""
        done: tuple[Job, ...] = ()
        while True:
            try:
                return await asyncio.to_thread(work) if slow else work()
            except NotPreparedError as error:
                if error.jobs == done:
                    break
                done = error.jobs
            await self._prepare(done)
        logger.warning("Cannot write to %s. Is the disk full?", self._core.settings.cache)
        async with self._from_memory:
            return await asyncio.to_thread(self._core.prepared, work)

    async def prepare_ahead(self) -> None:
        """Get the authors that every server has ready before anyone asks, then `tidy`."""
        voices, authors = self._core.voices, self._core.roster.visible(Audience())
        steps: list[Callable[[], object]] = [partial(voices.judge, [])]
        steps += [partial(voices.writer, author) for author in authors]
        steps += [partial(voices.judge, [author]) for author in authors if not author.shipped]
        for step in steps:
            # The cause has been logged, or the author has just been removed.
            with suppress(UserError, ChildFailedError, NotPreparedError):
                await self(step, slow=True)
        await self.tidy()

    async def tidy(self) -> None:
        with suppress(OSError):
            await asyncio.to_thread(self._core.prune_cache)

    async def close(self) -> None:
        tasks = set(self._under_way.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _prepare(self, jobs: Sequence[Job]) -> None:
        if fresh := [job for job in jobs if job not in self._under_way]:
            self._under_way |= dict.fromkeys(fresh, asyncio.create_task(self._run_child(fresh)))
        await asyncio.gather(*{asyncio.shield(self._under_way[job]) for job in jobs})

    async def _run_child(self, jobs: Sequence[Job]) -> None:
        prepare = partial(_prepare_afresh, self._core.settings.home, jobs)
        try:
            async with self._children:
                faults = await call_in_child(prepare)
            self._core.voices.note_damage(faults)
        finally:
            for job in jobs:
                del self._under_way[job]


def _prepare_afresh(home: Path, jobs: Sequence[Job]) -> dict[Path, str]:
    return CoreServices(Settings(home=home)).prepare(jobs)
