"""Who a reply is for."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True)
class Audience:
    """A server and what its admins allow. The default is a DM or the command line."""

    guild_id: int | None = None
    hidden_authors: frozenset[str] = frozenset()
    blocked_words: frozenset[str] = frozenset()
    allows_start: bool = True
    allows_cards: bool = True

    def with_nobody_hidden(self) -> Self:
        """For admins, who manage the hidden authors too."""
        return replace(self, hidden_authors=frozenset())
