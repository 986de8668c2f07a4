"""/game: posting a round, taking its votes, and revealing the answer."""

import asyncio
import logging
import re
from typing import TYPE_CHECKING, Any, Self

import discord
from discord import app_commands

from bot.chat.authors import AuthorName, complete_author_or_random
from bot.chat.feature import server_of, server_only
from bot.chat.game_embeds import called_off_embed, result_embed, round_embed
from bot.chat.periodic import Periodic, contained, now
from bot.chat.permissions import require_posting, require_posting_in
from bot.chat.replies import in_time, lasting_view, reply
from bot.chat.requests import Interaction, handled, request_of
from bot.errors import UserError
from bot.services.game import CHOICES, ROUND_SECONDS, Puzzle
from bot.storage.rounds import Round

if TYPE_CHECKING:
    from bot.chat.client import Client

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 30
_EDIT_SECONDS = 10


class Vote(
    discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"vote:(?P<round>\d+):(?P<choice>[AB])"
):
    """Its id names the round and the letter. Only the database knows which letter is right."""

    def __init__(self, round_id: int, choice: str) -> None:
        label, style = f"{choice} is real", discord.ButtonStyle.primary
        custom_id = f"vote:{round_id}:{choice}"
        super().__init__(discord.ui.Button(label=label, style=style, custom_id=custom_id))
        self.round_id = round_id
        self.choice = choice

    @classmethod
    async def from_custom_id(cls, _interaction: Any, _item: Any, match: re.Match[str], /) -> Self:
        return cls(int(match["round"]), match["choice"])

    @handled("vote")
    async def callback(self, interaction: Interaction) -> None:
        round_ = await in_time(interaction, self._count(interaction), private=True)
        request_of(interaction).author = round_.author
        counted = f"You chose **{self.choice}**. The answer comes <t:{round_.closes_at:.0f}:R>."
        await reply(interaction, counted, private=True)

    async def _count(self, interaction: Interaction) -> Round:
        services = interaction.client.services
        audience = await services.audience(server_of(interaction))
        user_id = interaction.user.id
        round_ = await services.game.vote(self.round_id, user_id, self.choice, audience, now())
        if round_.message_id is None and interaction.message:
            # The bot was stopped between posting the round and noting where.
            await services.game.rounds.set_message(round_.id, interaction.message.id)
        return round_


class RealOrFake(Periodic):
    """Ticks only while a round is open in one of this process's servers."""

    buttons = (Vote,)
    seconds = 1

    def __init__(self, client: "Client") -> None:
        super().__init__(client)
        self._rounds = self.services.game.rounds
        self._rounds_begun = 0
        self._retry_at: dict[int, float] = {}

    @app_commands.command()
    @server_only
    @app_commands.autocomplete(author=complete_author_or_random)
    @app_commands.describe(author="Whose sentences, or random")
    async def game(self, interaction: Interaction, author: AuthorName) -> None:
        """Real or fake? Everyone votes on which of two sentences is really from the book."""
        in_thread = isinstance(interaction.channel, discord.Thread)
        require_posting(interaction.app_permissions, in_thread=in_thread)
        puzzle, round_ = await in_time(interaction, self._begin(interaction, author))
        request_of(interaction).author = round_.author
        view = lasting_view(*(Vote(round_.id, choice) for choice in CHOICES))
        await reply(interaction, embed=round_embed(round_, puzzle.author), view=view)
        # The interaction's token would not outlive a restart, so the reveal goes by these ids.
        with contained("Noting a round's message"):
            await self._rounds.set_message(round_.id, (await interaction.original_response()).id)

    async def _begin(self, interaction: Interaction, author: str) -> tuple[Puzzle, Round]:
        guild_id = server_of(interaction)
        puzzle = await self.services.game.set_puzzle(author, await self.services.audience(guild_id))
        round_ = Round(
            interaction.id,
            guild_id,
            interaction.channel_id or 0,
            puzzle.author.slug,
            puzzle.book,
            *puzzle.sentences,
            puzzle.answer,
            closes_at=now() + ROUND_SECONDS,
        )
        await self._rounds.add(round_)
        self._rounds_begun += 1
        await self.keep_ticking()
        return puzzle, round_

    async def tick(self) -> None:
        begun = self._rounds_begun
        ours = [r for r in await self._rounds.all() if self.client.shard_of(r.guild_id)]
        if not ours and begun == self._rounds_begun:
            self.ticker.stop()
        self._retry_at = {r.id: self._retry_at.get(r.id, r.closes_at) for r in ours}
        await asyncio.gather(*(self._finish(r) for r in ours if self._retry_at[r.id] <= now()))

    async def _finish(self, round_: Round) -> None:
        self._retry_at[round_.id] = now() + _RETRY_SECONDS
        with contained(f"Revealing a round in server {round_.guild_id}"):
            result = await self.services.game.close(round_)
            try:
                await self._edit(round_, result_embed(result) if result else called_off_embed())
            except (UserError, discord.Forbidden, discord.NotFound) as error:
                logger.warning("Cannot reveal a round in server %d: %s", round_.guild_id, error)
            await self._rounds.delete(round_.id)

    async def _edit(self, round_: Round, embed: discord.Embed) -> None:
        if round_.message_id is None:
            return
        known = self.client.get_channel(round_.channel_id)
        if isinstance(known, discord.abc.GuildChannel | discord.Thread):
            require_posting_in(known)
        channel = self.client.get_partial_messageable(round_.channel_id)
        async with asyncio.timeout(_EDIT_SECONDS):
            await channel.get_partial_message(round_.message_id).edit(embed=embed, view=None)
