"""Features that also work in the background."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import TYPE_CHECKING, ClassVar

import discord
from discord.ext import tasks

from bot.chat.feature import Feature
from bot.errors import UserError
from markov.errors import MarkovError

if TYPE_CHECKING:
    from bot.chat.client import Client

logger = logging.getLogger(__name__)


class Periodic(Feature):
    """Calls `tick` once the servers are known, and then every so many `seconds`."""

    seconds: ClassVar[float]

    def __init__(self, client: "Client") -> None:
        super().__init__(client)
        self.ticker = tasks.loop(seconds=self.seconds)(self._tick_safely)

    async def tick(self) -> None:
        raise NotImplementedError

    @Feature.listener()
    async def on_ready(self) -> None:
        if not self.ticker.is_running():
            self.ticker.start()

    async def cog_unload(self) -> None:
        self.ticker.cancel()

    async def _tick_safely(self) -> None:
        with contained(self.qualified_name):
            await self.tick()


@contextmanager
def contained(job: str) -> Iterator[None]:
    """Log a job's failure, which would otherwise end its loop and every job after it."""
    try:
        yield
    except Exception as error:
        logger.exception("%s failed, and will be tried again: %s", job, error)


def is_refusal(error: Exception) -> bool:
    """Whether trying again would be useless, as it would not be after an outage."""
    if isinstance(error, discord.HTTPException):
        return error.status < 500 and error.status != HTTPStatus.TOO_MANY_REQUESTS
    return isinstance(error, UserError | MarkovError)
