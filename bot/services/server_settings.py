"""What each server allows: its hidden authors, blocked words and switches."""

import re
from collections.abc import Collection, Mapping

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.folding import fold
from bot.storage.restrictions import Kind, Restrictions

MOST_BLOCKED_WORDS = 200
LONGEST_BLOCKED_WORD = 40
_MOST_REMEMBERED = 10_000


class ServerSettings:
    """Answers from memory: only the process that runs a server's shard changes its settings."""

    def __init__(self, restrictions: Restrictions) -> None:
        self._restrictions = restrictions
        self._audiences: dict[int, Audience] = {}

    async def audience(self, guild_id: int | None) -> Audience:
        if guild_id is None:
            return Audience()
        return self._audiences.get(guild_id) or await self.reload(guild_id)

    async def reload(self, guild_id: int) -> Audience:
        ruled_out = await self._restrictions.load(guild_id)
        if len(self._audiences) >= _MOST_REMEMBERED:
            self._audiences.clear()
        self._audiences[guild_id] = Audience(
            guild_id,
            hidden_authors=ruled_out[Kind.AUTHOR],
            blocked_words=ruled_out[Kind.WORD],
            allows_start="start" not in ruled_out[Kind.OPTION],
            allows_cards="card" not in ruled_out[Kind.OPTION],
        )
        return self._audiences[guild_id]

    async def hide(self, guild_id: int, slug: str) -> None:
        await self._change(guild_id, Kind.AUTHOR, add=[slug])

    async def unhide(self, guild_id: int, slug: str) -> None:
        await self._change(guild_id, Kind.AUTHOR, remove=[slug])

    async def allow(self, guild_id: int, options: Mapping[str, bool]) -> None:
        """Switch /quote's `start` and `card` options on or off."""
        off = [name for name, allowed in options.items() if not allowed]
        await self._change(guild_id, Kind.OPTION, add=off, remove=options.keys() - off)

    async def block(self, guild_id: int, typed: str) -> None:
        """Block words and phrases, given with commas between them."""
        words = _entries(typed)
        if max(map(len, words)) > LONGEST_BLOCKED_WORD:
            raise UserError(
                f"A blocked word or phrase can have {LONGEST_BLOCKED_WORD} characters at most. "
                "Put commas between separate words."
            )
        if len(words | (await self.audience(guild_id)).blocked_words) > MOST_BLOCKED_WORDS:
            raise UserError(f"A server can block {MOST_BLOCKED_WORDS} words. Unblock some first.")
        await self._change(guild_id, Kind.WORD, add=words)

    async def unblock(self, guild_id: int, typed: str) -> None:
        unwanted = [fold(entry) for entry in _entries(typed)]
        blocked = (await self.audience(guild_id)).blocked_words
        words = {word for word in blocked if fold(word) in unwanted}
        if not words:
            raise UserError("That is not on this server's list, which /settings show gives.")
        await self._change(guild_id, Kind.WORD, remove=words)

    async def _change(self, guild_id: int, kind: Kind, **items: Collection[str]) -> None:
        await self._restrictions.change(guild_id, kind, **items)
        await self.reload(guild_id)


def _entries(typed: str) -> set[str]:
    parts = re.split(r"[,;，、\n]", typed.lower())
    entries = {" ".join(part.split()) for part in parts if fold(part)}
    if not entries:
        raise UserError("Give one or more words, with commas between them.")
    return entries
