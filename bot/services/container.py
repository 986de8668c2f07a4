"""The running bot's services, wired together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.services.audience import Audience
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.request_log import RequestLog


class Services:
    """One of each service. Made by `open_services`."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.request_log = RequestLog(database)

    async def audience(self, guild_id: int | None) -> Audience:
        return Audience(guild_id)

    async def close(self) -> None:
        await self.request_log.close()
        await self.database.close()


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    services = Services(settings, await Database.open(settings.database))
    try:
        yield services
    finally:
        await services.close()
