"""What added authors may be called, and which of them a name means."""

import re
import unicodedata

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.services.folding import fold_name
from bot.services.roster import RANDOM, Author
from bot.storage.shelf import AddedAuthor, Shelf
from bot.wording import listed

LONGEST_ADDED_NAME = 60
LONGEST_SLUG = 36  # A button's id must hold it, even in characters that count double.


class Library:
    """The authors on one shelf: a server's, or the installation's."""

    def __init__(self, core: CoreServices, audience: Audience) -> None:
        self.shelf = Shelf(core.settings.home, audience.guild_id)
        self._roster = core.roster
        self._audience = audience.with_nobody_hidden()
        self._word_filter = core.word_filter.with_extra(audience.blocked_words)
        self.mask = self._word_filter.mask

    def matching(self, typed: str) -> list[Author]:
        """Those on this shelf whom a partly typed name could mean."""
        authors = self._roster.matching(typed, self._audience)
        return [a for a in authors if not a.shipped and a.guild_id == self.shelf.guild_id]

    def claim(self, typed: str) -> tuple[str, str]:
        """The slug and name to train under: those of the author so called, or new ones."""
        name = "".join(filter(str.isprintable, " ".join(typed.split())))
        if author := self._own(name):
            return author.slug, author.name
        slug = _slug(name)
        if not slug or len(name) > LONGEST_ADDED_NAME:
            raise UserError(
                f"A name needs a letter or digit, and at most {LONGEST_ADDED_NAME} characters."
            )
        if not self._word_filter.allows(name):
            raise UserError("The word filter does not allow that name. Choose another.")
        if reason := self._reserved(name):
            raise UserError(f"{reason} Choose another name, such as “{name} (ours)”.")
        if twin := self.shelf.authors().get(slug):
            raise UserError(f"That name is too like “{twin.name}”. Choose another.")
        return slug, name

    def find(self, name: str) -> AddedAuthor:
        """The author on this shelf who is so called."""
        if author := self._own(name):
            return author
        if reason := self._reserved(name):
            raise UserError(f"{reason} Only authors added here can be removed.")
        names = [author.name for author in self.shelf.authors().values()]
        advice = f"Those added are {listed(names)}." if names else "None has been added."
        raise UserError(f"There is no added author called “{name[:LONGEST_ADDED_NAME]}”. {advice}")

    def _own(self, name: str) -> AddedAuthor | None:
        for author in self.shelf.authors().values():
            if fold_name(name) in (fold_name(author.slug), fold_name(author.name)):
                return author
        return None

    def _reserved(self, name: str) -> str | None:
        """Why a name that is not on this shelf already means something."""
        if fold_name(name) == RANDOM:
            return f"“{RANDOM}” stands for any author."
        for author in self._roster.visible(Audience()):
            if fold_name(name) in author.spellings:
                origin = "comes with the bot" if author.shipped else "was added by the bot's host"
                return f"“{name}” means {author.name}, who {origin}."
        return None


def _slug(name: str) -> str:
    if re.fullmatch(r"[a-z0-9]+(?:_[a-z0-9]+)*", name):
        return name[:LONGEST_SLUG]
    words = filter(None, map(fold_name, name.replace("-", " ").split()))
    return unicodedata.normalize("NFC", "-".join(words))[:LONGEST_SLUG]
