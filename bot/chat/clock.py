"""The time, as the Discord front end tells it."""

import discord


def now() -> float:
    """Unix seconds, by the clock that the library's loops follow."""
    return discord.utils.utcnow().timestamp()
