"""The Discord client and the list of its features."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.authors import AuthorCommands
from bot.chat.daily import DailyQuotes
from bot.chat.feature import Feature
from bot.chat.game import RealOrFake
from bot.chat.help import HelpCommand
from bot.chat.leaderboard import LeaderboardCommand
from bot.chat.library import LibraryCommands
from bot.chat.next import NextCommand
from bot.chat.privacy import ForgetMeCommand, Housekeeping
from bot.chat.quote import QuoteCommand
from bot.chat.requests import Interaction, Tree, finish
from bot.chat.server_settings import SettingsCommands
from bot.chat.stats import StatsCommand
from bot.chat.sync import CommandSync
from bot.chat.whowrote import WhoWroteCommands
from bot.services.container import Services

logger = logging.getLogger(__name__)

FEATURES: tuple[type[Feature], ...] = (
    QuoteCommand,
    WhoWroteCommands,
    NextCommand,
    AuthorCommands,
    LibraryCommands,
    RealOrFake,
    LeaderboardCommand,
    StatsCommand,
    SettingsCommands,
    DailyQuotes,
    ForgetMeCommand,
    Housekeeping,
    HelpCommand,
    CommandSync,  # Last, so that it sees every command.
)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


class Client(commands.AutoShardedBot):
    """Answers interactions only: it asks for no messages and no privileged intents."""

    def __init__(self, services: Services) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            shard_count=services.settings.shard_count,
            shard_ids=list(services.settings.shard_ids) or None,  # type: ignore[arg-type]
        )
        self.services = services
        self.unanswered: set[int] = set()

    async def setup_hook(self) -> None:
        for feature in FEATURES:
            self.add_dynamic_items(*feature.buttons)
            await self.add_cog(feature(self))
        invite = discord.utils.oauth_url(str(self.application_id), permissions=PERMISSIONS)
        logger.info("Invite the bot to a server with %s", invite)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self.dispatch("shard_login", shard_id)
        await super().before_identify_hook(shard_id, initial=initial)

    def shard_of(self, guild_id: int) -> discord.ShardInfo | None:
        """A server's shard, unless another process runs it."""
        return self.get_shard((guild_id >> 22) % (self.shard_count or 1))

    async def on_app_command_completion(self, interaction: Interaction, _command: object) -> None:
        await finish(interaction)
