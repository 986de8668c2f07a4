"""What every feature's cog has, and where its commands may be used."""

from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

if TYPE_CHECKING:
    from bot.chat.client import Client

T = TypeVar("T")


class Feature(commands.Cog):
    """A group of commands. `buttons` are registered at start, so old messages keep working."""

    buttons: ClassVar[tuple[type[discord.ui.DynamicItem[Any]], ...]] = ()

    def __init__(self, client: "Client") -> None:
        self.client = client
        self.services = client.services


def server_only(command: T) -> T:
    """Offer a command, or a group of them, only in servers where the bot is installed.

    Other commands also work in DMs and wherever a member has installed the app for themselves.
    """
    return app_commands.guild_install(app_commands.guild_only(command))
