"""Say who a passage resembles, how surely, and why."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.roster import Author, Roster
from bot.services.voices import Voices
from bot.services.wordfilter import WordFilter
from bot.wording import counted, listed
from markov import Attribution

MOST_CHARACTERS = 1_000_000
SHOWN_AUTHORS = 5
SHOWN_PHRASES = 3
_NEVER_CERTAIN = 0.999


@dataclass(frozen=True)
class Finding:
    """The engine's `result`, and the words in which both front ends report it."""

    result: Attribution
    authors: Mapping[str, Author]
    phrases: list[str]  # The passage's own that most favour the winner over the runner-up.

    @property
    def leaders(self) -> list[tuple[Author, float]]:
        """The best few authors and their probabilities, best first."""
        best = self.result.ranking[:SHOWN_AUTHORS]
        return [(self.authors[each.author], min(each.probability, _NEVER_CERTAIN)) for each in best]

    @property
    def winner(self) -> Author:
        return self.authors[self.result.ranking[0].author]

    @property
    def headline(self) -> str:
        if self.result.verdict == "none":
            return f"Unlike any of these authors, but nearest to {self.winner.name}"
        if self.result.verdict == "unsure":
            return f"Hard to say, but perhaps {self.winner.name}"
        if self.result.torn:
            return f"Likely the Bible, and nearer to the {self.winner.name}"
        return f"Likely {self.winner.name}"

    @property
    def notes(self) -> list[str]:
        notes = []
        if match := self.result.match:
            source = self.authors[match.author].name
            notes.append(f"{match.words:,} words in a row match {source} word for word.")
        if self.result.short:
            notes.append(
                "I judge style from the books I have read, and this is little to go on. "
                "A hundred words or more would help."
            )
        if self.result.verdict == "none" or self._overstated:
            notes.append("The percentages only compare these authors with each other.")
        return notes

    @property
    def _overstated(self) -> bool:
        return self.result.verdict == "unsure" and self.result.ranking[0].probability > 0.8

    @property
    def basis(self) -> str:
        words = counted(self.result.word_count, "word")
        return f"Judged on {words}, among {len(self.result.ranking)} authors."

    @property
    def phrases_heading(self) -> str:
        return f"What points to {self.winner.name} rather than {self.leaders[1][0].name}"


class Attributions:
    def __init__(self, roster: Roster, voices: Voices, word_filter: WordFilter) -> None:
        self._roster = roster
        self._voices = voices
        self._word_filter = word_filter

    def identify(
        self, text: str, audience: Audience, among: str | None = None, *, explain: bool = False
    ) -> Finding:
        """Rank the audience's authors, or those named in `among` with commas between them.

        Telling phrases take time to find, so there are none unless `explain` asks for them.
        """
        if len(text) > MOST_CHARACTERS:
            raise UserError(
                f"That is {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}. "
                "A few pages are plenty."
            )
        candidates = (
            self._roster.find_several(among, audience) if among else self._roster.visible(audience)
        )
        authors = {author.slug: author for author in filter(self._voices.is_sound, candidates)}
        if len(authors) < 2:
            names = listed([author.name for author in authors.values()]) or "nobody"
            raise UserError(
                f"I need two or more authors to choose between, but have {names}. "
                "Name them with commas, such as: austen, dickens."
            )
        judge = self._voices.judge(list(authors.values()))
        result = judge.rank(text, among=authors)
        phrases = result.phrases(limit=2 * SHOWN_PHRASES) if explain else []
        allows = self._word_filter.with_extra(audience.blocked_words).allows
        return Finding(result, authors, list(filter(allows, phrases))[:SHOWN_PHRASES])
