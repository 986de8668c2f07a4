"""Posting the daily quotes. /settings is where one is set up."""

import asyncio
import logging

import discord

from bot.chat.clock import now
from bot.chat.periodic import Periodic, contained, is_refusal
from bot.chat.permissions import require_posting_in
from bot.chat.quote import quote_buttons, quote_embed
from bot.errors import UserError
from bot.services.quotes import Quote, QuoteRequest
from bot.storage.schedules import Schedule

logger = logging.getLogger(__name__)

_AT_ONCE = 8
_SEND_SECONDS = 60


class DailyQuotes(Periodic):
    seconds = 30

    async def tick(self) -> None:
        turns = asyncio.Semaphore(_AT_ONCE)

        async def post(guild: discord.Guild, schedule: Schedule) -> None:
            async with turns:
                with contained(f"The daily quote of server {guild.id}"):
                    await self._post(guild, schedule)

        async with asyncio.TaskGroup() as posts:
            for schedule in await self.services.daily.due(now()):
                # The client knows no server of another process's shards, nor one that removed it.
                guild = self.client.get_guild(schedule.guild_id)
                if guild and not guild.unavailable:
                    posts.create_task(post(guild, schedule))

    async def _post(self, guild: discord.Guild, schedule: Schedule) -> None:
        daily, claimed = self.services.daily, None
        try:
            # Whatever is slow comes before the claim, so that a restart meanwhile loses nothing.
            channel, quote = _channel_of(guild, schedule), await self._write(schedule)
            if claimed := await daily.claim(schedule, now()):
                await _send(channel, quote, claimed)
        except Exception as error:
            if is_refusal(error):
                logger.warning("No daily quote in server %d today: %s", guild.id, error)
                if claimed := claimed or await daily.claim(schedule, now()):
                    await daily.give_up(claimed, str(error))
            elif claimed:
                logger.warning("The daily quote of server %d must wait: %r", guild.id, error)
                await daily.release(claimed, as_before=schedule)
            else:
                raise

    async def _write(self, schedule: Schedule) -> Quote:
        audience = await self.services.audience(schedule.guild_id)
        return await self.services.quote(QuoteRequest(schedule.author), audience)


def _channel_of(guild: discord.Guild, schedule: Schedule) -> discord.TextChannel:
    channel = guild.get_channel(schedule.channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise UserError("Its channel no longer exists. Choose another with /settings daily.")
    require_posting_in(channel)
    return channel


async def _send(channel: discord.TextChannel, quote: Quote, schedule: Schedule) -> None:
    async with asyncio.timeout(_SEND_SECONDS):
        await channel.send(
            "**Quote of the day**",
            embed=quote_embed(quote),
            view=quote_buttons(QuoteRequest(schedule.author)),
            # Discord drops a repeat, should a send that seemed to fail have got through.
            nonce=f"{schedule.guild_id:x}{schedule.posted_on}".replace("-", ""),
        )
