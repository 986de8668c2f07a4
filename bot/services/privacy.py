"""Forgetting: a member when they ask, old requests, and servers that have removed the bot."""

import asyncio
import logging
from collections.abc import Callable

from bot.services.server_settings import ServerSettings
from bot.services.warming import Warmer
from bot.settings import Settings
from bot.storage.erasure import Erasure
from bot.storage.request_log import RequestLog
from bot.storage.shelf import Shelf, all_shelves

logger = logging.getLogger(__name__)

_DAY = 24 * 60 * 60


class Privacy:
    """Times are Unix seconds."""

    def __init__(
        self,
        settings: Settings,
        erasure: Erasure,
        request_log: RequestLog,
        server_settings: ServerSettings,
        warm: Warmer,
    ) -> None:
        self._settings = settings
        self._erasure = erasure
        self._request_log = request_log
        self._server_settings = server_settings
        self._warm = warm
        self._overdue: set[int] = set()

    async def forget_user(self, user_id: int) -> None:
        await self._erasure.erase_user(user_id, self._request_log.forget)

    async def expire_requests(self, now: float) -> None:
        await self._erasure.erase_requests_before(now - self._settings.log_days * _DAY)

    async def note_arrival(self, guild_id: int) -> None:
        await self._erasure.cancel_departures([guild_id])

    async def note_departure(self, guild_id: int, now: float) -> None:
        await self._erasure.note_departures([guild_id], now)

    async def review_servers(self, has_bot: Callable[[int], bool | None], now: float) -> None:
        """Note arrivals and departures that were missed, and erase servers gone long enough.

        `has_bot` gives None for a server that this process cannot vouch for, which is left alone.
        """
        shelves = await asyncio.to_thread(all_shelves, self._settings.home)
        stored = await self._erasure.stored_servers()
        stored |= {shelf.guild_id for shelf in shelves if shelf.guild_id}
        departed = await self._erasure.departures()
        await self._erasure.cancel_departures(filter(has_bot, departed))
        newly_gone = [guild for guild in stored - departed.keys() if has_bot(guild) is False]
        await self._erasure.note_departures(newly_gone, now)
        latest = now - self._settings.removal_days * _DAY
        overdue = {g for g, since in departed.items() if since <= latest and has_bot(g) is False}
        # Erasing cannot be undone, so it takes two reviews in a row that agree.
        confirmed, self._overdue = overdue & self._overdue, overdue
        for guild_id in confirmed:
            await self._erase_server(guild_id)

    async def _erase_server(self, guild_id: int) -> None:
        # The rows go last: the departure among them is what makes an interrupted erasure resume.
        await asyncio.to_thread(Shelf(self._settings.home, guild_id).delete)
        await self._warm.tidy()  # The cache holds what was derived from its authors.
        await self._erasure.erase_server(guild_id)
        await self._server_settings.reload(guild_id)
        logger.info("Erased the data of server %d, which does not have the bot.", guild_id)
