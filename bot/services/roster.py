"""Which authors an audience may use, and what a typed name means."""

import difflib
import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

import models
from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.folding import fold, fold_name
from bot.services.wordfilter import WordFilter
from bot.storage.shelf import Shelf
from bot.wording import listed
from data.catalogue import load_catalogue

logger = logging.getLogger(__name__)

RANDOM = "random"
LONGEST_NAME = 100
SHIPPED_MODELS = Path(models.__file__).parent


@dataclass(frozen=True)
class Author:
    """`guild_id` is the server that added the author, and None if everyone may use them."""

    slug: str
    name: str
    works: tuple[str, ...]
    model: Path
    aliases: tuple[str, ...] = ()
    dates: str = ""
    shipped: bool = False
    guild_id: int | None = None

    @cached_property
    def spellings(self) -> tuple[str, ...]:
        """Every name they go by, in the form in which names are compared."""
        return tuple(map(fold_name, (self.slug, self.name, *self.aliases)))

    @cached_property
    def surname(self) -> str:
        return "".join(fold(self.name)[-1:])

    def answers_to(self, name: str) -> bool:
        return fold_name(name) in (*self.spellings, self.surname)


class Roster:
    """The only way to reach an author, which is what keeps each server's own from the others.

    Shelves are checked at every call, so a change made by any process shows at once.
    """

    def __init__(self, home: Path, word_filter: WordFilter) -> None:
        self._word_filter = word_filter
        self._shelf = lru_cache(maxsize=1024)(lambda guild_id: Shelf(home, guild_id))
        self._gathered = lru_cache(maxsize=256)(self._gather)
        self.shipped = _shipped_authors()

    def visible(self, audience: Audience) -> list[Author]:
        """Everyone the audience may use: their server's authors, the host's, then those shipped."""
        everyone = self._everyone(audience).values()
        return [author for author in everyone if author.slug not in audience.hidden_authors]

    def by_slug(self, audience: Audience) -> dict[str, Author]:
        """The same authors, for looking up a slug that was stored."""
        return {author.slug: author for author in self.visible(audience)}

    def slug_of(self, name: str, audience: Audience) -> str:
        """The form in which to keep a typed name, which may be "random"."""
        return RANDOM if is_random(name) else self.find(name, audience).slug

    def find(self, name: str, audience: Audience) -> Author:
        """The author with this slug, name, alias or surname, in any case and without accents."""
        everyone = self._everyone(audience)
        author = everyone.get(name) or _named(name, everyone)
        if author is None and is_random(name):
            raise UserError("This needs one particular author, so it cannot be “random”.")
        if author is None:
            near = [a.name for a in self.matching(name, audience)[:3] if fold_name(name)]
            advice = f"Did you mean {listed(near, 'or')}?" if near else "See the list of authors."
            raise UserError(f"There is no author called “{name[:LONGEST_NAME]}”. {advice}")
        if author.slug in audience.hidden_authors:
            raise UserError(f"{author.name} is hidden in this server. Pick one from /authors.")
        return author

    def find_several(self, names: str, audience: Audience) -> list[Author]:
        """The authors in a list. One-word names need no commas: `poe and wilde`, `poe wilde`."""
        everyone = self._everyone(audience)
        found = []
        for name in filter(None, split_names(names)):
            words = [word for word in name.split() if word.lower() not in ("and", "or", "vs", "&")]
            several = not _named(name, everyone) and all(_named(word, everyone) for word in words)
            found += [self.find(one, audience) for one in (words if several else [name])]
        return found

    def candidates(self, name: str, audience: Audience) -> list[Author]:
        """The one author that `name` means, or all of them if it is "random"."""
        if not is_random(name):
            return [self.find(name, audience)]
        if not (authors := self.visible(audience)):
            raise UserError("Every author is hidden in this server. An admin can change /settings.")
        return authors

    def matching(self, typed: str, audience: Audience) -> list[Author]:
        """Authors whom a partly typed or mistyped name could mean, likeliest first."""
        wanted = fold_name(typed[:LONGEST_NAME])
        authors = self.visible(audience)
        found = [a for a in authors if any(wanted in spelling for spelling in a.spellings)]
        if found:
            return sorted(found, key=lambda a: not any(s.startswith(wanted) for s in a.spellings))
        owners = {s: author for author in authors for s in (*author.spellings, author.surname)}
        close = difflib.get_close_matches(wanted, owners, n=6, cutoff=0.65)
        return list(dict.fromkeys(owners[spelling] for spelling in close))

    def _everyone(self, audience: Audience) -> Mapping[str, Author]:
        shelves = map(self._shelf, dict.fromkeys((audience.guild_id, None)))
        stocked = tuple((shelf, stamp) for shelf in shelves if (stamp := shelf.stamp()))
        return self._gathered(stocked, audience.blocked_words)

    def _gather(
        self, stocked: Sequence[tuple[Shelf, object]], blocked_words: frozenset[str]
    ) -> Mapping[str, Author]:
        """Each shelf comes with its stamp, so that a changed shelf misses the cache."""
        mask = self._word_filter.with_extra(blocked_words).mask
        added = [author for shelf, _ in stocked for author in _added_authors(shelf)]
        everyone: dict[str, Author] = {}
        for author in (*added, *self.shipped):
            shown = replace(author, name=mask(author.name), works=tuple(map(mask, author.works)))
            if shown.name != author.name:  # It is no longer shown, but can still be typed.
                shown = replace(shown, aliases=(*author.aliases, author.name))
            # An unchanged author is kept as they are, with the spellings that they have cached.
            everyone.setdefault(author.slug, author if shown == author else shown)
        return everyone


def is_random(name: str) -> bool:
    return name.strip().lower() == RANDOM


def split_names(names: str) -> list[str]:
    return [name.strip() for name in re.split("[,;，]", names)]


def _named(name: str, everyone: Mapping[str, Author]) -> Author | None:
    if not (wanted := fold_name(name)):
        return None
    for author in everyone.values():
        if wanted in author.spellings:
            return author
    family = [author for author in everyone.values() if author.surname == wanted]
    return family[0] if len(family) == 1 else None


def _shipped_authors() -> tuple[Author, ...]:
    return tuple(
        Author(
            entry.slug,
            entry.name,
            works=tuple(ebook.title for ebook in entry.ebooks),
            model=SHIPPED_MODELS / f"{entry.slug}.pqm",
            aliases=entry.aliases,
            dates=entry.dates,
            shipped=True,
        )
        for entry in load_catalogue().authors.values()
    )


def _added_authors(shelf: Shelf) -> list[Author]:
    """One damaged shelf does not take the other authors with it."""
    try:
        added = shelf.authors().values()
    except (UserError, OSError) as error:
        logger.error("Some added authors are unavailable. %s", error)
        return []
    return [
        Author(
            author.slug,
            author.name,
            works=tuple(work.title for work in author.works),
            model=author.model,
            guild_id=shelf.guild_id,
        )
        for author in added
    ]
