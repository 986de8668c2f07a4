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

_ANYWHERE = "Anywhere"
_IN_A_SERVER = "In a server that has added me"
_FOR_MANAGERS = "With Manage Server"


class HelpCommand(Feature):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """See what I can do, and whom to tell about a problem."""
        sections: dict[str, list[str]] = {_ANYWHERE: [], _IN_A_SERVER: [], _FOR_MANAGERS: []}
        for command in self.client.tree.get_commands(type=discord.AppCommandType.chat_input):
            where = _IN_A_SERVER if command.guild_only else _ANYWHERE
            section = _FOR_MANAGERS if command.default_permissions else where
            sections[section].append(f"`/{command.name}` {command.description}")
        sections[_ANYWHERE].append("In any message's menu, choose Apps, then **Who wrote this?**")
        embed = discord.Embed(title="pseudoquote", description=INTRODUCTION, colour=COLOUR)
        for heading, lines in sections.items():
            embed.add_field(name=heading, value="\n".join(lines), inline=False)
        contact = self.services.settings.contact or "Ask whoever added this bot."
        embed.add_field(name="Questions and problems", value=escape(contact, FIELD_LIMIT))
        await reply(interaction, embed=embed, private=True)
