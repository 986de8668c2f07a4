"""The one path of every command, button and form: admit it, answer any error, and log it."""

import functools
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any, TypeVar, cast

import aiohttp
import discord
from discord import app_commands

from bot.chat.clock import now
from bot.chat.text import CONTENT_LIMIT, escape
from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.rate_limits import RateLimitedError
from bot.storage.request_log import Outcome, Request
from markov.errors import MarkovError

if TYPE_CHECKING:
    from bot.chat.client import Client  # noqa: F401 (named in quotes below)

logger = logging.getLogger(__name__)

Interaction = discord.Interaction["Client"]
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])
Callback = Callable[..., Coroutine[Any, Any, None]]

APOLOGY = "Sorry, something went wrong on my side. Please try again; /help says whom to tell."
UNKNOWN_INTERACTION = 10062
ANONYMOUS = "anonymous"  # In a command's `extras`: log it without the user, however it ends.


class Tree(app_commands.CommandTree["Client"]):
    """Sends commands down the path. The client finishes those that succeed."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        command = interaction.command
        return await begin(interaction, command.qualified_name if command else "unknown")

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await finish(interaction, getattr(error, "original", error))


def handled(name: str) -> Callable[[Callback], Callback]:
    """Send a button's `callback` or a form's `on_submit` down the path, logged as `name`."""

    def decorate(method: Callback) -> Callback:
        @functools.wraps(method)
        async def handle(self: object, interaction: Interaction, *args: object) -> None:
            if await begin(interaction, name):
                try:
                    await method(self, interaction, *args)
                except Exception as error:
                    await finish(interaction, error)
                else:
                    await finish(interaction)

        return handle

    return decorate


def suggesting(complete: Handler) -> Handler:
    """Make an autocomplete function offer nothing when it fails, rather than never answer."""

    @functools.wraps(complete)
    async def suggest(interaction: Interaction, typed: str) -> object:
        try:
            return await complete(interaction, typed)
        except Exception as error:
            _explain(error, "autocomplete")
            return []

    return cast(Handler, suggest)


def request_of(interaction: Interaction) -> Request:
    """The row that will be logged. A handler sets its `author`."""
    request: Request = interaction.extras["request"]
    return request


async def audience_of(interaction: Interaction) -> Audience:
    return await interaction.client.services.audience(interaction.guild_id)


async def masked(interaction: Interaction, text: str) -> str:
    """Someone's own words, with those that the bot may not say here blacked out."""
    blocked_words = (await audience_of(interaction)).blocked_words
    return interaction.client.services.word_filter.with_extra(blocked_words).mask(text)


async def begin(interaction: Interaction, name: str) -> bool:
    """Start a request. False means that it was turned away, and has been answered."""
    interaction.client.unanswered.add(interaction.id)
    interaction.extras["started"] = time.perf_counter()
    anonymous = interaction.command and interaction.command.extras.get(ANONYMOUS)
    user_id = None if anonymous else interaction.user.id
    request = Request(now(), name, interaction.guild_id, user_id)
    interaction.extras["request"] = request
    services = interaction.client.services
    services.request_log.expect(request)
    try:
        services.rate_limits.admit(interaction.user.id, interaction.channel_id, request.time)
    except RateLimitedError as error:
        await finish(interaction, error)
        return False
    return True


async def finish(interaction: Interaction, error: BaseException | None = None) -> None:
    """End a request: tell the member about its error, if any, and log it."""
    request = request_of(interaction)
    if error is not None:
        request.outcome, message = _explain(error, request.command)
        # Only a refusal repeats anyone's words. An apology must not need the database.
        if request.outcome is Outcome.REFUSED:
            message = await masked(interaction, message)
        if request.outcome is not Outcome.EXPIRED:
            await _tell_privately(interaction, message)
    request.latency_ms = (time.perf_counter() - interaction.extras["started"]) * 1000
    interaction.client.services.request_log.record(request)
    interaction.client.unanswered.discard(interaction.id)


def _explain(error: BaseException, name: str) -> tuple[Outcome, str]:
    """What an error means for the log and for the member. Faults are logged for the operator."""
    match error:
        case RateLimitedError():
            return Outcome.LIMITED, str(error)
        case UserError() | MarkovError() | app_commands.CheckFailure():
            return Outcome.REFUSED, str(error)
        case app_commands.TransformerError(type=discord.AppCommandOptionType.channel):
            return Outcome.REFUSED, "I cannot see that channel. Choose one that I can post in."
        case discord.NotFound(code=code) if code == UNKNOWN_INTERACTION:
            logger.warning("The interaction for %s expired before it was answered.", name)
            return Outcome.EXPIRED, APOLOGY
        case _:
            logger.error("Failed to answer %s: %s", name, error, exc_info=error)
            return Outcome.ERROR, APOLOGY


async def _tell_privately(interaction: Interaction, message: str) -> None:
    content = escape(message, CONTENT_LIMIT)
    try:
        if not interaction.response.is_done():
            await interaction.response.send_message(content, ephemeral=True)
        elif interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
            await _replace_placeholder(interaction, content)
        else:
            await interaction.followup.send(content, ephemeral=True)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        logger.warning("Could not deliver an error message: %s", error)


async def _replace_placeholder(interaction: Interaction, content: str) -> None:
    # A deferred answer that was public stays public, and a first follow-up would only fill it in.
    placeholder = await interaction.edit_original_response(content="…", embed=None, view=None)
    if placeholder.flags.ephemeral:
        await interaction.edit_original_response(content=content)
    else:
        await interaction.followup.send(content, ephemeral=True)
        await interaction.delete_original_response()
