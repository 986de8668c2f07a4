"""Sending an answer, whether or not Discord was first asked to wait for it."""

import asyncio
import io
from collections.abc import Awaitable, Sequence
from typing import Any, NamedTuple, TypeVar

import discord

from bot.chat.text import ALT_TEXT_LIMIT, FIELD_LIMIT, escape, fit
from bot.images.bars import bar_chart
from bot.wording import percent

COLOUR = discord.Colour(0xB08D57)
PATIENCE_SECONDS = 1.5  # Half of the time that Discord allows for a first response.

T = TypeVar("T")


class Share(NamedTuple):
    """A part of 1. Its `note` follows the label in the list, and is left out of the chart."""

    label: str
    share: float
    note: str = ""


async def reply(
    interaction: discord.Interaction,
    content: str | None = None,
    *,
    embed: discord.Embed | None = None,
    file: discord.File | None = None,
    view: discord.ui.View | None = None,
    private: bool = False,
) -> None:
    """Answer with a new message. After a deferral, which fixed `private`, fill that message in."""
    files = [file] if file else []
    if interaction.response.is_done():
        await interaction.edit_original_response(
            content=content, embed=embed, attachments=files, view=view
        )
    else:
        parts: dict[str, Any] = {"embed": embed, "files": files, "view": view}
        given = {name: part for name, part in parts.items() if part}
        await interaction.response.send_message(content, ephemeral=private, **given)


async def in_time(
    interaction: discord.Interaction, work: Awaitable[T], *, private: bool = False
) -> T:
    """Await work that is usually quick, deferring the answer only if it turns out to be slow."""
    task = asyncio.ensure_future(work)
    await asyncio.wait([task], timeout=PATIENCE_SECONDS)
    if not task.done() and not interaction.response.is_done():
        await interaction.response.defer(ephemeral=private, thinking=True)
    return await task


def attach_image(embed: discord.Embed, png: bytes, name: str, alt_text: str) -> discord.File:
    """Show a picture in `embed`. The file returned must be sent with it."""
    embed.set_image(url=f"attachment://{name}.png")
    return discord.File(io.BytesIO(png), f"{name}.png", description=fit(alt_text, ALT_TEXT_LIMIT))


def add_shares(embed: discord.Embed, heading: str, shares: Sequence[Share]) -> discord.File:
    """Show shares as a numbered list and a bar chart. Returns the chart's file."""
    room = FIELD_LIMIT // len(shares) - len("10. **<0.1%** \n")
    lines = [
        f"{place}. **{percent(share)}** {escape(label, room - len(note))}{note}"
        for place, (label, share, note) in enumerate(shares, 1)
    ]
    embed.add_field(name=heading, value="\n".join(lines), inline=False)
    bars = [(label, share) for label, share, _ in shares]
    spoken = "; ".join(f"{label}, {percent(share)}" for label, share in bars)
    return attach_image(embed, bar_chart(bars), "chart", f"Bar chart. {heading}: {spoken}.")


def lasting_view(*buttons: discord.ui.Item[Any]) -> discord.ui.View:
    """Buttons that keep their state in their ids, and so work after a restart."""
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(button)
    # The library would time a private view out, and unregister its buttons on every message.
    view.stop()
    return view
