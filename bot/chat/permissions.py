"""What the bot needs in a channel to post or edit there on its own account."""

import discord

from bot.chat.feature import NEEDS_THE_BOT
from bot.errors import UserError
from bot.wording import listed


def require_posting_here(interaction: discord.Interaction) -> None:
    # A server can install the commands without the bot, which then has no way to its channels.
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        raise UserError(NEEDS_THE_BOT)
    _require(interaction.app_permissions, interaction.channel, "this channel")


def require_posting_in(channel: discord.abc.GuildChannel | discord.Thread) -> None:
    _require(channel.permissions_for(channel.guild.me), channel, "that channel")


def _require(granted: discord.Permissions, channel: object, where: str) -> None:
    """Raise a UserError that names each missing permission as Discord's settings do."""
    needed = {"View Channel": granted.view_channel}
    if isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    needed["Embed Links"] = granted.embed_links
    if missing := [name for name, held in needed.items() if not held]:
        raise UserError(
            f"I need permission to {listed(missing)} in {where}. An admin can grant it in the "
            "channel's settings, under Permissions."
        )
