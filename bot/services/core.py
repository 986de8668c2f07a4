"""The services that need neither the database nor an event loop, and so start quickly."""

from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from typing import TypeVar

from bot.errors import UserError
from bot.services.attributions import Attributions
from bot.services.audience import Audience
from bot.services.quotes import Quotes
from bot.services.roster import Author, Roster
from bot.services.successors import Successors
from bot.services.voices import Job, NotPreparedError, Voices
from bot.services.wordfilter import WordFilter
from bot.settings import Settings
from bot.storage.shelf import Shelf, all_shelves, delete_abandoned_drafts
from markov import Model
from markov.cache import prune
from markov.errors import MarkovError, ModelFileError

T = TypeVar("T")


class CoreServices:
    """Any call that touches a model may raise `NotPreparedError`: make it through `prepared`."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.chance = Random()
        self.word_filter = WordFilter(enabled=settings.word_filter)
        self.roster = Roster(settings.home, self.word_filter)
        self.voices = Voices(settings.cache, self.roster.shipped)
        self.quotes = Quotes(self.roster, self.voices, self.word_filter)
        self.attributions = Attributions(self.roster, self.voices, self.word_filter)
        self.successors = Successors(self.roster, self.voices, self.word_filter, self.quotes)

    def settle_seed(self, given: int | None) -> int:
        """A quote's seed. Without one, each retry on a cold cache would draw another author."""
        return self.chance.getrandbits(63) if given is None else given

    def prepared(self, work: Callable[[], T]) -> T:
        """Call `work`, first preparing in this process whatever it turns out to need."""
        done: tuple[Job, ...] = ()
        while True:
            try:
                return work()
            except NotPreparedError as error:
                if error.jobs == done:
                    raise
                done = error.jobs
            self.voices.note_damage(self.prepare(done))

    def prepare(self, jobs: Iterable[Job]) -> dict[Path, str]:
        """Do the jobs. Returns what is wrong with each model that cannot be used."""
        damaged: dict[Path, str] = {}
        for job in jobs:
            if not (authors := self._authors_of(job)):
                continue  # They have just been removed.
            try:
                self.voices.open(job.part, authors, build=True)
            except ModelFileError:
                faults = {author.model: self._mend(author) for author in authors}
                damaged |= {model: fault for model, fault in faults.items() if fault}
                if not any(faults.values()):  # Look them up again: mending moves a model.
                    self.voices.open(job.part, self._authors_of(job), build=True)
        return damaged

    def prune_cache(self) -> None:
        """Delete abandoned drafts, and what was derived from models that are gone."""
        audiences = [Audience(shelf.guild_id) for shelf in all_shelves(self.settings.home)]
        models = {author.model for one in audiences for author in self.roster.visible(one)}
        prune(self.settings.cache, keep=models)
        delete_abandoned_drafts(self.settings.home)

    def _authors_of(self, job: Job) -> list[Author]:
        everyone = self.roster.visible(Audience(job.guild_id))
        return [author for author in everyone if author.slug in job.slugs]

    def _mend(self, author: Author) -> str | None:
        """Retrain an added author whose model is damaged or outdated. Returns any lasting fault."""
        from bot.services.training import rebuild

        try:
            Model.load(author.model)
        except ModelFileError as error:
            if author.shipped:
                return str(error)
            try:
                rebuild(Shelf(self.settings.home, author.guild_id), author.slug)
            except (UserError, MarkovError, OSError):
                return str(error)
        return None
