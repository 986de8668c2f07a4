"""/authors, and the suggestions for every option that takes an author."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.chat.feature import Feature
from bot.chat.replies import COLOUR, reply
from bot.chat.requests import Interaction, audience_of, masked, request_of, suggesting
from bot.chat.text import CHOICE_LIMIT, DESCRIPTION_LIMIT, TITLE_LIMIT, escape, fit, size
from bot.services.roster import LONGEST_NAME, RANDOM, Author, split_names
from bot.wording import counted
from data.catalogue import load_catalogue

MOST_CHOICES = 25

AuthorName = app_commands.Range[str, 1, LONGEST_NAME]
Choices = list[app_commands.Choice[str]]


def author_choices(authors: Iterable[Author]) -> Choices:
    return [_choice(author.name, author.slug) for author in authors][:MOST_CHOICES]


@suggesting
async def complete_author(interaction: Interaction, typed: str) -> Choices:
    return author_choices(await _matching(interaction, typed))


@suggesting
async def complete_author_or_random(interaction: Interaction, typed: str) -> Choices:
    choices = await complete_author(interaction, typed)
    if RANDOM.startswith(typed.strip().lower()):
        choices.insert(0, _choice("Random author", RANDOM))
    return choices[:MOST_CHOICES]


@suggesting
async def complete_several_authors(interaction: Interaction, typed: str) -> Choices:
    """Complete the last name in a list."""
    *chosen, last = split_names(typed)
    authors = await _matching(interaction, last)
    lists = [", ".join([*chosen, a.slug]) for a in authors if not any(map(a.answers_to, chosen))]
    return [_choice(names, names) for names in lists if size(names) <= CHOICE_LIMIT][:MOST_CHOICES]


async def _matching(interaction: Interaction, typed: str) -> list[Author]:
    return interaction.client.services.roster.matching(typed, await audience_of(interaction))


def _choice(name: str, value: str) -> app_commands.Choice[str]:
    return app_commands.Choice(name=fit(name, CHOICE_LIMIT), value=value)


class AuthorCommands(Feature):
    @app_commands.command()
    @app_commands.describe(author="Show everything about one author")
    @app_commands.autocomplete(author=complete_author)
    async def authors(self, interaction: Interaction, author: AuthorName | None = None) -> None:
        """List the authors I know, and the books I have read."""
        audience = await audience_of(interaction)
        if author is None:
            embed = _list_embed(self.services.roster.visible(audience))
        else:
            found = self.services.roster.find(author, audience)
            request_of(interaction).author = found.slug
            names = await masked(interaction, ", ".join((found.slug, *found.aliases)))
            embed = _author_embed(found, names)
        await reply(interaction, embed=embed, private=True)


def _list_embed(authors: list[Author]) -> discord.Embed:
    """The books give way when space runs short, and then the names do."""
    names = [f"**{escape(author.name)}**" for author in authors]
    books = [escape("; ".join(author.works)) for author in authors]
    for room in (400, 200, 120, 80, 40):
        description = "\n".join(f"{n}: {fit(b, room)}" for n, b in zip(names, books, strict=True))
        if size(description) <= DESCRIPTION_LIMIT:
            break
    else:
        description = escape(", ".join(author.name for author in authors), DESCRIPTION_LIMIT)
    embed = discord.Embed(
        title=counted(len(authors), "author"), description=description, colour=COLOUR
    )
    return embed.set_footer(text=f"Give /authors a name for more. {load_catalogue().credit}")


def _author_embed(author: Author, names: str) -> discord.Embed:
    lines = [author.dates] if author.dates else []
    lines += [f"Answers to: {escape(names)}", "**Books read**"]
    lines += [f"- {escape(work)}" for work in author.works]
    embed = discord.Embed(
        title=escape(author.name, TITLE_LIMIT),
        description=fit("\n".join(lines), DESCRIPTION_LIMIT),
        colour=COLOUR,
    )
    return embed.set_footer(text=load_catalogue().credit) if author.shipped else embed
