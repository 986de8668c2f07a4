"""What the bot needs in a channel to post or edit there on its own account."""

import discord

from bot.errors import UserError
from bot.wording import listed


def require_posting(granted: discord.Permissions, *, in_thread: bool = False) -> None:
    """Raise a UserError that names each missing permission as Discord's settings do."""
    needed = {"View Channel": granted.view_channel, "Embed Links": granted.embed_links}
    if in_thread:
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    if missing := [name for name, held in needed.items() if not held]:
        raise UserError(
            f"I need {listed(missing)} in that channel. An admin can grant this in the channel's "
            "settings, under Permissions."
        )


def require_posting_in(channel: discord.abc.GuildChannel | discord.Thread) -> None:
    granted = channel.permissions_for(channel.guild.me)
    require_posting(granted, in_thread=isinstance(channel, discord.Thread))
