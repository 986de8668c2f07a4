"""/next."""

import discord
from discord import app_commands

from bot.chat.authors import AuthorName, complete_author
from bot.chat.feature import Feature, consult
from bot.chat.replies import COLOUR, Share, add_shares, reply
from bot.chat.requests import Interaction, request_of
from bot.chat.text import TITLE_LIMIT, escape
from bot.wording import counted


class NextCommand(Feature):
    @app_commands.command()
    @app_commands.describe(author="Whose books to look in", words="A word or a short phrase")
    @app_commands.autocomplete(author=complete_author)
    async def next(
        self, interaction: Interaction, author: AuthorName, words: app_commands.Range[str, 1, 200]
    ) -> None:
        """See what an author says after a word or phrase, and how often."""
        after = self.services.successors.after
        found = await consult(interaction, lambda who: after(author, words, who))
        request_of(interaction).author = found.author.slug

        embed = discord.Embed(
            title=escape(found.heading, TITLE_LIMIT), description=found.summary, colour=COLOUR
        )
        shares = [
            Share(found.label(row), row.probability, f" · {counted(row.count, 'time')}")
            for row in found.rows
        ]
        chart = add_shares(embed, "What comes next", shares) if shares else None
        await reply(interaction, embed=embed, file=chart)
