"""/game: posting a round, taking its votes, and revealing the answer."""

import asyncio
import logging
import re
from typing import TYPE_CHECKING, Any, Self, cast

import discord
from discord import app_commands

from bot.chat.authors import AuthorName, complete_author_or_random
from bot.chat.clock import now
from bot.chat.feature import server_of, server_only
from bot.chat.game_embeds import result_embed, round_embed
from bot.chat.periodic import Periodic, contained, is_refusal
from bot.chat.permissions import require_posting_here, require_posting_in
from bot.chat.replies import in_time, lasting_view, reply
from bot.chat.requests import Interaction, audience_of, handled, request_of
from bot.services.game import CALLED_OFF, CHOICES, ROUND_SECONDS, Result
from bot.services.roster import RANDOM, Author
from bot.storage.rounds import Round

if TYPE_CHECKING:
    from bot.chat.client import Client

logger = logging.getLogger(__name__)

_LEAST_SECONDS = 0.5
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
        game, audience = interaction.client.services.game, await audience_of(interaction)
        round_ = await game.vote(self.round_id, interaction.user.id, self.choice, audience, now())
        if round_.message_id is None and interaction.message:
            # The bot was stopped between posting the round and noting where.
            await game.rounds.set_message(round_.id, interaction.message.id)
        return round_


class PlayAgain(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"play:(?P<author>.+)"):
    def __init__(self, author: str) -> None:
        label = "Random author" if author == RANDOM else "Play again"
        super().__init__(discord.ui.Button(label=label, custom_id=f"play:{author}"))
        self.author = author

    @classmethod
    async def from_custom_id(cls, _interaction: Any, _item: Any, match: re.Match[str], /) -> Self:
        return cls(match["author"])

    @handled("play-again")
    async def callback(self, interaction: Interaction) -> None:
        feature = cast(RealOrFake, interaction.client.get_cog(RealOrFake.__cog_name__))
        await feature.play(interaction, self.author)


class RealOrFake(Periodic):
    """Ticks often enough to see every round before it closes, and again just as one does."""

    buttons = (Vote, PlayAgain)
    seconds = ROUND_SECONDS - 5

    def __init__(self, client: "Client") -> None:
        super().__init__(client)
        self._rounds = self.services.game.rounds
        self._due: dict[int, float] = {}

    @app_commands.command()
    @server_only
    @app_commands.autocomplete(author=complete_author_or_random)
    @app_commands.describe(author="Whose sentences, or random")
    async def game(self, interaction: Interaction, author: AuthorName) -> None:
        """Real or fake? Everyone votes on which of two sentences is really from the book."""
        await self.play(interaction, author)

    async def play(self, interaction: Interaction, name: str) -> None:
        require_posting_here(interaction)
        round_, author = await in_time(interaction, self._begin(interaction, name))
        request_of(interaction).author = author.slug
        view = lasting_view(*(Vote(round_.id, choice) for choice in CHOICES))
        await reply(interaction, embed=round_embed(round_, author), view=view)
        # The interaction's token would not outlive a restart, so the reveal goes by these ids.
        with contained("Noting a round's message"):
            await self._rounds.set_message(round_.id, (await interaction.original_response()).id)

    async def _begin(self, interaction: Interaction, name: str) -> tuple[Round, Author]:
        guild_id = server_of(interaction)
        puzzle = await self.services.game.set_puzzle(name, await audience_of(interaction))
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
        return round_, puzzle.author

    async def tick(self) -> None:
        ours = [r for r in await self._rounds.all() if self.client.shard_of(r.guild_id)]
        self._due = {r.id: self._due.get(r.id, r.closes_at) for r in ours}
        await asyncio.gather(*(self._finish(r) for r in ours if self._due[r.id] <= now()))
        waits = (due - now() for due in self._due.values())
        self.ticker.change_interval(seconds=max(_LEAST_SECONDS, min([self.seconds, *waits])))

    async def _finish(self, round_: Round) -> None:
        self._due[round_.id] = now() + _RETRY_SECONDS
        with contained(f"Revealing a round in server {round_.guild_id}"):
            result = await self.services.game.close(round_)
            try:
                await self._reveal(round_, result)
            except Exception as error:
                if not is_refusal(error):
                    raise
                logger.warning("Cannot reveal a round in server %d: %s", round_.guild_id, error)
            await self._rounds.delete(round_.id)

    async def _reveal(self, round_: Round, result: Result | None) -> None:
        if round_.message_id is None:
            return
        known = self.client.get_channel(round_.channel_id)
        if isinstance(known, discord.abc.GuildChannel | discord.Thread):
            require_posting_in(known)
        channel = self.client.get_partial_messageable(round_.channel_id)
        message = channel.get_partial_message(round_.message_id)
        async with asyncio.timeout(_EDIT_SECONDS):
            if result:
                view = lasting_view(PlayAgain(round_.author), PlayAgain(RANDOM))
                await message.edit(embed=result_embed(result), view=view)
            else:
                await message.edit(embed=discord.Embed(description=CALLED_OFF), view=None)
