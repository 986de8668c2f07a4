"""/forgetme, and the regular deletion of what is no longer needed."""

from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.chat.clock import now
from bot.chat.feature import Feature
from bot.chat.periodic import Periodic, contained
from bot.chat.replies import in_time, reply
from bot.chat.requests import ANONYMOUS, Interaction

if TYPE_CHECKING:
    from bot.chat.client import Client


class ForgetMeCommand(Feature):
    @app_commands.command(extras={ANONYMOUS: True})
    async def forgetme(self, interaction: Interaction) -> None:
        """Erase everything stored about you, your game scores included."""
        erasing = self.services.privacy.forget_user(interaction.user.id)
        await in_time(interaction, erasing, private=True)
        await reply(
            interaction,
            "Done. I have erased your requests, votes, scores and streaks, in every server. "
            "Messages already posted stay where they are. If you use me again, I start afresh.",
            private=True,
        )


class Housekeeping(Periodic):
    """Expires the request log, and erases servers that have removed the bot."""

    seconds = 5 * 60

    def __init__(self, client: "Client") -> None:
        super().__init__(client)
        # A login replaces every server that Discord still lists. One that removed the bot while
        # the shard was away stays in the library's cache, as the same object as before.
        self._not_replaced: dict[int, discord.Guild] = {}
        self._ready_shards: set[int] = set()

    async def tick(self) -> None:
        await self.services.privacy.expire_requests(now())
        await self.services.privacy.review_servers(self._has_bot, now())

    @Feature.listener()
    async def on_shard_login(self, shard_id: int) -> None:
        self._ready_shards.discard(shard_id)
        self._not_replaced |= {g.id: g for g in self.client.guilds if g.shard_id == shard_id}

    @Feature.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self._ready_shards.add(shard_id)
        old = self._not_replaced.values()
        self._not_replaced = {g.id: g for g in old if self.client.get_guild(g.id) is g}

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with contained("Noting a new server"):
            await self.services.privacy.note_arrival(guild.id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with contained("Noting a removal"):
            await self.services.privacy.note_departure(guild.id, now())

    def _has_bot(self, guild_id: int) -> bool | None:
        shard = self.client.shard_of(guild_id)
        if shard is None or shard.is_closed() or shard.id not in self._ready_shards:
            return None
        # An unavailable server is in the cache too.
        guild = self.client.get_guild(guild_id)
        return guild is not None and guild is not self._not_replaced.get(guild_id)
