"""/settings: a server's daily quote, hidden authors, blocked words and switches."""

from collections.abc import Awaitable, Iterable

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.authors import (
    MOST_CHOICES,
    AuthorName,
    Choices,
    author_choices,
    complete_author,
    complete_author_or_random,
)
from bot.chat.clock import now
from bot.chat.feature import Feature, ManagersOnly, server_of, server_only
from bot.chat.permissions import require_posting_in
from bot.chat.replies import COLOUR, in_time, reply
from bot.chat.requests import Interaction, audience_of, suggesting
from bot.chat.text import DESCRIPTION_LIMIT, FIELD_LIMIT, escape
from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.container import Services
from bot.services.local_time import read_time, read_zone, suggest_zones
from bot.services.roster import RANDOM, Author
from bot.storage.schedules import Schedule

Text = Range[str, 1, 1000]


@suggesting
async def complete_zone(_interaction: Interaction, typed: str) -> Choices:
    zones = suggest_zones(typed)[:MOST_CHOICES]
    return [Choice(name=zone.replace("_", " "), value=zone) for zone in zones]


@suggesting
async def complete_hidden(interaction: Interaction, typed: str) -> Choices:
    audience = await audience_of(interaction)
    authors = interaction.client.services.roster.matching(typed, audience.with_nobody_hidden())
    return author_choices(author for author in authors if author.slug in audience.hidden_authors)


class SettingsCommands(Feature):
    """Every command answers privately with what it did, above the settings as they now are."""

    group = server_only(ManagersOnly("settings", "Choose what the bot does in this server."))

    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """See this server's settings."""
        await self._show(interaction)

    @group.command()
    @app_commands.autocomplete(zone=complete_zone, author=complete_author_or_random)
    @app_commands.describe(
        channel="Where to post it",
        time="When, such as 09:00 or 6:30 pm",
        zone="The time zone: type your country or a large city",
        author="Whose voice; a random author's each day unless you say",
    )
    async def daily(
        self,
        interaction: Interaction,
        channel: discord.TextChannel,
        time: Text,
        zone: Text,
        author: AuthorName = RANDOM,
    ) -> None:
        """Post a generated quote once a day."""
        guild_id = server_of(interaction)
        require_posting_in(channel)
        slug = self.services.roster.slug_of(author, await audience_of(interaction))
        wanted = Schedule(guild_id, channel.id, slug, read_time(time), read_zone(zone))
        done = "The daily quote is on. /settings daily-off stops it."
        await self._apply(interaction, self.services.daily.start(wanted, now()), done)

    @group.command(name="daily-off")
    async def daily_off(self, interaction: Interaction) -> None:
        """Stop the daily quote."""
        change = self.services.daily.stop(server_of(interaction))
        await self._apply(interaction, change, "The daily quote is off.")

    @group.command()
    @app_commands.autocomplete(author=complete_author)
    @app_commands.describe(author="Whom to hide")
    async def hide(self, interaction: Interaction, author: AuthorName) -> None:
        """Hide an author from everything in this server."""
        found = await self._find_even_if_hidden(interaction, author)
        change = self.services.server_settings.hide(server_of(interaction), found.slug)
        await self._apply(interaction, change, f"{found.name} is hidden.")

    @group.command()
    @app_commands.autocomplete(author=complete_hidden)
    @app_commands.describe(author="Whom to bring back")
    async def unhide(self, interaction: Interaction, author: AuthorName) -> None:
        """Bring back a hidden author."""
        found = await self._find_even_if_hidden(interaction, author)
        change = self.services.server_settings.unhide(server_of(interaction), found.slug)
        await self._apply(interaction, change, f"{found.name} is available.")

    @group.command()
    @app_commands.describe(words="Whole words or phrases, with commas between them")
    async def block(self, interaction: Interaction, words: Text) -> None:
        """Keep more words out of everything the bot says here."""
        change = self.services.server_settings.block(server_of(interaction), words)
        await self._apply(interaction, change, "Blocked.")

    @group.command()
    @app_commands.describe(words="Words or phrases that you blocked, with commas between them")
    async def unblock(self, interaction: Interaction, words: Text) -> None:
        """Take words off this server's blocked list."""
        change = self.services.server_settings.unblock(server_of(interaction), words)
        await self._apply(interaction, change, "Unblocked.")

    @group.command()
    @app_commands.describe(
        start="Whether members may choose a quote's first words",
        cards="Whether members may ask for a quote as a picture",
    )
    async def allow(
        self, interaction: Interaction, start: bool | None = None, cards: bool | None = None
    ) -> None:
        """Switch /quote's start and card options on or off."""
        given = {name: on for name, on in (("start", start), ("card", cards)) if on is not None}
        if not given:
            raise UserError("Set start, cards or both to True or False.")
        change = self.services.server_settings.allow(server_of(interaction), given)
        await self._apply(interaction, change, "Saved.")

    async def _find_even_if_hidden(self, interaction: Interaction, name: str) -> Author:
        audience = await audience_of(interaction)
        return self.services.roster.find(name, audience.with_nobody_hidden())

    async def _apply(self, interaction: Interaction, change: Awaitable[object], done: str) -> None:
        await in_time(interaction, change, private=True)
        await self._show(interaction, escape(done))

    async def _show(self, interaction: Interaction, content: str | None = None) -> None:
        embed = await _overview(self.services, server_of(interaction))
        await reply(interaction, content, embed=embed, private=True)


async def _overview(services: Services, guild_id: int) -> discord.Embed:
    audience = await services.audience(guild_id)
    names = {a.slug: a.name for a in services.roster.visible(audience.with_nobody_hidden())}
    hidden = (name for slug, name in names.items() if slug in audience.hidden_authors)
    embed = discord.Embed(title="This server's settings", colour=COLOUR)
    embed.description = f"**Blocked words**\n{_spoiler(audience.blocked_words)}"
    schedule = await services.daily.schedule(guild_id)
    daily = _describe(schedule, names, audience) if schedule else "Off"
    embed.add_field(name="Daily quote", value=daily, inline=False)
    listing = escape(", ".join(hidden), FIELD_LIMIT)
    embed.add_field(name="Hidden authors", value=listing or "None", inline=False)
    embed.add_field(name="Choosing a quote's start", value="On" if audience.allows_start else "Off")
    embed.add_field(name="Cards", value="On" if audience.allows_cards else "Off")
    return embed


def _spoiler(words: Iterable[str]) -> str:
    listing = escape(", ".join(sorted(words)), DESCRIPTION_LIMIT - 600)
    return f"||{listing}||" if listing else "None"


def _describe(schedule: Schedule, names: dict[str, str], audience: Audience) -> str:
    name = (names | {RANDOM: "A random author"}).get(schedule.author)
    lines = [
        f"{escape(name or schedule.author)} in <#{schedule.channel_id}> at {schedule.local_time}, "
        f"{escape(schedule.zone)} time. The next is due <t:{schedule.due:.0f}:R>."
    ]
    if name is None or schedule.author in audience.hidden_authors:
        lines.append("⚠️ That author is hidden or gone, so nothing will be posted.")
    elif schedule.problem:
        lines.append(f"⚠️ The last one was not posted. {escape(schedule.problem, 400)}")
    return "\n".join(lines)
