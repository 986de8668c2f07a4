"""Who a reply is for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Audience:
    """A server and what its admins allow. The default is a DM or the command line."""

    guild_id: int | None = None
    hidden_authors: frozenset[str] = frozenset()
    blocked_words: frozenset[str] = frozenset()
    allows_start: bool = True
    allows_cards: bool = True
