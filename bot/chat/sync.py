"""Tell Discord about the commands, but only when they have changed."""

import hashlib
import json
import logging

import discord
from discord.ext import tasks

from bot.chat.feature import Feature

logger = logging.getLogger(__name__)


class CommandSync(Feature):
    """Syncs in the background, from the process that runs shard 0, until it has worked once."""

    async def cog_load(self) -> None:
        if self.services.settings.first_shard == 0:
            self.sync.start()

    async def cog_unload(self) -> None:
        self.sync.cancel()

    @tasks.loop(minutes=1)
    async def sync(self) -> None:
        tree = self.client.tree
        definitions = [command.to_dict(tree) for command in tree.get_commands()]
        described = json.dumps([self.client.application_id, definitions], sort_keys=True)
        digest = hashlib.sha256(described.encode()).hexdigest().encode()
        record = self.services.settings.home / "synced-commands"
        try:
            if not record.exists() or record.read_bytes() != digest:
                await tree.sync()
                logger.info("Registered %d commands with Discord.", len(definitions))
                record.write_bytes(digest)
        except (discord.HTTPException, OSError) as error:
            logger.warning("Could not sync the commands (%s). Trying again in a minute.", error)
        else:
            self.sync.stop()
