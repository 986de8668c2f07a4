"""The running bot's services, wired together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.services.daily import Daily
from bot.services.game import Game
from bot.services.game_books import GameBooks
from bot.services.imports import Imports
from bot.services.mirror import Mirror
from bot.services.privacy import Privacy
from bot.services.quotes import Quote, QuoteRequest
from bot.services.rate_limits import RateLimits
from bot.services.server_settings import ServerSettings
from bot.services.statistics import Statistics
from bot.services.warming import Warmer
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.erasure import Erasure
from bot.storage.request_log import RequestLog
from bot.storage.request_queries import RequestQueries
from bot.storage.restrictions import Restrictions
from bot.storage.rounds import Rounds
from bot.storage.schedules import Schedules


class Services(CoreServices):
    """One of each service. Made by `open_services`."""

    def __init__(self, settings: Settings, database: Database) -> None:
        super().__init__(settings)
        self.warm = Warmer(self)
        self.database = database
        self.request_log = RequestLog(database)
        self.mirror = Mirror(settings.mirror, settings.books)
        self.imports = Imports(settings, self.mirror)
        self.rate_limits = RateLimits(enabled=settings.rate_limits)
        self.server_settings = ServerSettings(Restrictions(database))
        self.daily = Daily(Schedules(database))
        books = GameBooks(settings, self.mirror, self.chance)
        self.game = Game(self, self.warm, self.server_settings, Rounds(database), books)
        self.statistics = Statistics(RequestQueries(database))
        self.privacy = Privacy(
            settings, Erasure(database), self.request_log, self.server_settings, self.warm
        )

    async def audience(self, guild_id: int | None) -> Audience:
        return await self.server_settings.audience(guild_id)

    async def quote(
        self, request: QuoteRequest, audience: Audience, seed: int | None = None
    ) -> Quote:
        """Write a quote, once its authors are prepared."""
        write = partial(self.quotes.write, request, audience, self.settle_seed(seed))
        return await self.warm(write)

    async def close(self) -> None:
        await self.warm.close()
        await self.request_log.close()
        await self.database.close()


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    services = Services(settings, await Database.open(settings.database))
    try:
        yield services
    finally:
        await services.close()
