"""/leaderboard."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.chat.feature import Feature, server_of, server_only
from bot.chat.replies import COLOUR, reply
from bot.chat.requests import Interaction
from bot.chat.text import FIELD_LIMIT, escape, size
from bot.storage.rounds import Fakes, Player
from bot.wording import counted, percent

_MOST_FIELDS = 3


class LeaderboardCommand(Feature):
    @app_commands.command()
    @server_only
    async def leaderboard(self, interaction: Interaction) -> None:
        """See who is best at real or fake, and whose fakes fool the most people."""
        board = await self.services.game.leaderboard(server_of(interaction))
        if not (board.players or board.fakes):
            await reply(interaction, "No scores yet. Start a round with /game.", private=True)
            return
        embed = discord.Embed(title="Real or fake: the leaderboard", colour=COLOUR)
        _add_list(embed, "Best players", map(_score, board.players))
        _add_list(embed, "Longest streaks", map(_streak, board.streaks))
        _add_list(embed, "How often the fakes fooled people", map(_fooling, board.fakes))
        await reply(interaction, embed=embed)


def _score(player: Player) -> str:
    share = percent(player.won / player.played)
    return f"<@{player.user_id}> · **{player.won:,}** right of {player.played:,} ({share})"


def _streak(player: Player) -> str:
    running = ", and counting" if player.streak == player.best_streak else ""
    return f"<@{player.user_id}> · **{player.best_streak:,}** in a row{running}"


def _fooling(fakes: Fakes) -> str:
    share = percent(fakes.fooled / fakes.votes)
    return f"{escape(fakes.author, 100)} · **{share}** of {counted(fakes.votes, 'vote')}"


def _add_list(embed: discord.Embed, heading: str, lines: Iterable[str]) -> None:
    """Add numbered lines, running on into further fields when one is full."""
    fields: list[str] = []
    for number, line in enumerate(lines, 1):
        entry = f"{number}. {line}\n"
        if not fields or size(fields[-1] + entry) > FIELD_LIMIT:
            fields.append("")
        fields[-1] += entry
    for index, value in enumerate(fields[:_MOST_FIELDS]):
        embed.add_field(name="…" if index else heading, value=value, inline=False)
