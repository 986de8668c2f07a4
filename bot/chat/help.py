"""/help."""

import discord
from discord import app_commands

from bot.chat.feature import Feature
from bot.chat.replies import COLOUR, reply
from bot.chat.requests import Interaction
from bot.chat.text import FIELD_LIMIT, escape

INTRODUCTION = (
    "I invent quotes in the manner of real authors, and guess who wrote a passage. "
    "Try `/quote bible`.\n\n"
    "Every quote is made up by a Markov chain: no author wrote it or meant it. "
    "I never learn from your messages, and I do not keep the text you paste."
)


class HelpCommand(Feature):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """See what I can do, and whom to tell about a problem."""
        commands = self.client.tree.get_commands(type=discord.AppCommandType.chat_input)
        lines = [f"`/{command.name}` {command.description}" for command in commands]
        lines.append("In any message's menu, choose Apps, then **Who wrote this?**")
        embed = discord.Embed(
            title="pseudoquote", description="\n".join([INTRODUCTION, "", *lines]), colour=COLOUR
        )
        contact = self.services.settings.contact or "Ask whoever added this bot."
        embed.add_field(name="Questions and problems", value=escape(contact, FIELD_LIMIT))
        await reply(interaction, embed=embed, private=True)
