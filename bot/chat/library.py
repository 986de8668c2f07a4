"""/library: a server's own authors."""

import asyncio
import re
from contextlib import suppress
from functools import partial
from typing import Any, Self

import discord
from discord import app_commands

from bot.chat.authors import Choices, author_choices
from bot.chat.feature import Feature, ManagersOnly, download, server_of, server_only
from bot.chat.quote import NOTICE
from bot.chat.replies import COLOUR, lasting_view, reply
from bot.chat.requests import Interaction, audience_of, handled, request_of, suggesting
from bot.chat.text import DESCRIPTION_LIMIT, FIELD_LIMIT, TITLE_LIMIT, escape, fit
from bot.errors import UserError
from bot.services.imports import Upload
from bot.services.library import LONGEST_ADDED_NAME, Library
from bot.services.mirror import ebook_numbers
from bot.services.quota import MB, size_of
from bot.services.quotes import QuoteRequest
from bot.services.training import Report
from bot.wording import counted
from markov.errors import MarkovError

Name = app_commands.Range[str, 1, LONGEST_ADDED_NAME]


class ConfirmRemoval(
    discord.ui.DynamicItem[discord.ui.Button[Any]],
    template=r"library:(?P<choice>remove|keep):(?P<slug>.+)",
):
    """One of the two answers to /library remove."""

    def __init__(self, choice: str, slug: str) -> None:
        style = discord.ButtonStyle.danger if choice == "remove" else discord.ButtonStyle.secondary
        custom_id = f"library:{choice}:{slug}"
        super().__init__(discord.ui.Button(label=choice.title(), style=style, custom_id=custom_id))
        self.choice = choice
        self.slug = slug

    @classmethod
    async def from_custom_id(cls, _interaction: Any, _item: Any, match: re.Match[str], /) -> Self:
        return cls(match["choice"], match["slug"])

    @handled("library confirm")
    async def callback(self, interaction: Interaction) -> None:
        library = await _library_of(interaction)
        if not interaction.permissions.manage_guild:
            raise UserError("Removing an author needs the Manage Server permission.")
        author = library.find(self.slug)
        await interaction.response.defer()
        if self.choice == "remove":
            await asyncio.to_thread(library.shelf.remove, author.slug)
        outcome = "Removed" if self.choice == "remove" else "Kept"
        await reply(interaction, f"{outcome} {escape(library.mask(author.name))}.")
        await interaction.client.services.warm.tidy()


@suggesting
async def _complete_own(interaction: Interaction, typed: str) -> Choices:
    return author_choices((await _library_of(interaction)).matching(typed))


class LibraryCommands(Feature):
    buttons = (ConfirmRemoval,)
    group = server_only(ManagersOnly("library", "Add and remove this server's own authors."))

    @group.command()
    @app_commands.describe(
        name="A new author's name, or an added author who is to have more works",
        file="Plain text, Markdown, HTML or EPUB, up to 20 MB",
        ebooks="Project Gutenberg ebook numbers or page links, with spaces between them",
    )
    @app_commands.autocomplete(name=_complete_own)
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        file: discord.Attachment | None = None,
        ebooks: app_commands.Range[str, 1, 1000] | None = None,
    ) -> None:
        """Add an author from published works you may use. Never chat logs or members' messages."""
        library = await _library_of(interaction)
        upload = Upload(file.filename, file.size, partial(download, file)) if file else None
        numbers = ebook_numbers(ebooks) if ebooks else []
        progress = partial(_show_progress, interaction)
        await interaction.response.defer(ephemeral=True, thinking=True)
        report = await self.services.imports.add(library, name, upload, numbers, progress)
        request_of(interaction).author = report.author.slug
        sample = await self._sample(interaction, report.author.slug)
        await reply(interaction, embed=_report_embed(report, sample, library))
        await self.services.warm.tidy()

    @group.command(name="list")
    async def list_authors(self, interaction: Interaction) -> None:
        """Show the authors added in this server, and how much room is left."""
        library = await _library_of(interaction)
        authors = library.shelf.authors().values()
        lines = [
            f"**{escape(library.mask(author.name))}**, {counted(author.word_count, 'word')}: "
            + escape(library.mask("; ".join(work.title for work in author.works)), 100)
            for author in authors
        ]
        description = "\n".join(lines) or "None yet. Add one with /library add."
        embed = discord.Embed(
            title="Added authors", description=fit(description, DESCRIPTION_LIMIT), colour=COLOUR
        )
        quota = self.services.imports.quota
        embed.set_footer(
            text=f"{len(authors)} of {counted(quota.authors, 'author')}; "
            f"{size_of(authors) / MB:.1f} of {quota.server_mb} MB."
        )
        await reply(interaction, embed=embed, private=True)

    @group.command()
    @app_commands.describe(name="The added author to remove")
    @app_commands.autocomplete(name=_complete_own)
    async def remove(self, interaction: Interaction, name: Name) -> None:
        """Remove an added author, and delete their books."""
        library = await _library_of(interaction)
        author = library.find(name)
        await reply(
            interaction,
            f"Remove {escape(library.mask(author.name))}, and delete their "
            f"{counted(len(author.works), 'work')}? This cannot be undone.",
            view=lasting_view(*(ConfirmRemoval(c, author.slug) for c in ("remove", "keep"))),
            private=True,
        )

    async def _sample(self, interaction: Interaction, slug: str) -> str:
        """The author is added by now, so a refusal is shown in place of the quote."""
        audience = await audience_of(interaction)
        try:
            return (await self.services.quote(QuoteRequest(slug), audience)).text
        except (UserError, MarkovError) as refusal:
            return f"({refusal})"


async def _library_of(interaction: Interaction) -> Library:
    server_of(interaction)  # Outside a server, the audience's shelf would be the host's.
    return Library(interaction.client.services, await audience_of(interaction))


async def _show_progress(interaction: Interaction, message: str) -> None:
    with suppress(discord.HTTPException):  # A lost update is no reason to lose the import.
        await reply(interaction, message)


def _report_embed(report: Report, sample: str, library: Library) -> discord.Embed:
    author = report.author
    embed = discord.Embed(
        title=escape(f"{library.mask(author.name)} is ready", TITLE_LIMIT),
        description=f"{counted(author.word_count, 'word')} from "
        f"{counted(len(author.works), 'work')}, for /quote, /whowrote and /next in this server.",
        colour=COLOUR,
    )
    fields = {
        "Added": report.titles,
        "Left out": report.notes,
        "Cleaned away": report.cleaning,
        "Sample quote": [sample],
    }
    for name, lines in fields.items():
        if lines:
            value = escape(library.mask("\n".join(lines)), FIELD_LIMIT)
            embed.add_field(name=name, value=value, inline=False)
    return embed.set_footer(text=NOTICE)
