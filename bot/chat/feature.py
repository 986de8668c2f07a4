"""What every feature's cog has, and where its commands may be used."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.replies import in_time
from bot.chat.requests import Interaction, audience_of
from bot.errors import UserError
from bot.services.audience import Audience

if TYPE_CHECKING:
    from bot.chat.client import Client

NEEDS_THE_BOT = "This works only in a server that the bot has been added to."

T = TypeVar("T")


class Feature(commands.Cog):
    """A group of commands. `buttons` are registered at start, so old messages keep working."""

    buttons: ClassVar[tuple[type[discord.ui.DynamicItem[Any]], ...]] = ()

    def __init__(self, client: "Client") -> None:
        self.client = client
        self.services = client.services


async def consult(
    interaction: Interaction, work: Callable[[Audience], T], *, slow: bool = False
) -> T:
    """Call a service that needs models, for the interaction's audience and within its deadline."""
    audience = await audience_of(interaction)
    warm = interaction.client.services.warm
    return await in_time(interaction, warm(lambda: work(audience), slow=slow))


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except discord.HTTPException:
        raise UserError("Discord would not give me that file. Attach it again.") from None


def server_only(command: T) -> T:
    """Offer a command, or a group of them, only in servers where the bot is installed.

    Other commands also work in DMs and wherever a member has installed the app for themselves.
    """
    return app_commands.guild_install(app_commands.guild_only(command))


class ManagersOnly(app_commands.Group):
    """Commands for members with Manage Server. Wrap the group in `server_only` too."""

    def __init__(self, name: str, description: str) -> None:
        permissions = discord.Permissions(manage_guild=True)
        super().__init__(name=name, description=description, default_permissions=permissions)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        # The default above only hides the commands, and a server can override it.
        if not interaction.permissions.manage_guild:
            raise app_commands.CheckFailure(f"/{self.name} needs the Manage Server permission.")
        return True


def server_of(interaction: discord.Interaction) -> int:
    """The id of the server in which a `server_only` command, or its button, was used."""
    if interaction.guild_id is None:
        raise UserError(NEEDS_THE_BOT)
    return interaction.guild_id
