"""/stats."""

import asyncio

import discord
from discord import app_commands

from bot.chat.feature import Feature, server_of, server_only
from bot.chat.replies import COLOUR, attach_image, in_time, reply
from bot.chat.requests import Interaction, audience_of
from bot.chat.text import escape
from bot.images.activity import activity_chart
from bot.wording import counted

_FAVOURITES = 5


class StatsCommand(Feature):
    @app_commands.command()
    @server_only
    async def stats(self, interaction: Interaction) -> None:
        """See how much this server has used the bot, and its favourite authors."""
        guild_id = server_of(interaction)
        counting = self.services.statistics.activity(guild_id, discord.utils.utcnow().date())
        activity = await in_time(interaction, counting)
        total = sum(count for _, count in activity.days)
        if not total:
            await reply(interaction, "Nothing to count yet. Try /quote first.", private=True)
            return
        known = self.services.roster.by_slug(await audience_of(interaction))
        asked_for = [(known[s].name, n) for s, n in activity.authors.most_common() if s in known]
        favourites = asked_for[:_FAVOURITES]

        day, most = max(reversed(activity.days), key=lambda entry: entry[1])
        summary = (
            f"{counted(total, 'request')} in the last {len(activity.days)} days. "
            f"The busiest day was {day.day} {day:%B}, with {most:,}."
        )
        embed = discord.Embed(title="This server's statistics", description=summary, colour=COLOUR)
        if favourites:
            ranked = enumerate(favourites, 1)
            lines = (f"{place}. {escape(name)} ({count:,})" for place, (name, count) in ranked)
            embed.add_field(name="Favourite authors", value="\n".join(lines))
        embed.set_footer(text="Commands and button presses. Days run from midnight UTC.")
        png = await asyncio.to_thread(activity_chart, activity.days, favourites)
        chart = attach_image(embed, png, "stats", f"A bar chart of requests per day. {summary}")
        await reply(interaction, embed=embed, file=chart)
