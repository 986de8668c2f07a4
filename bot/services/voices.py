"""The open models: an author's writer, and a judge for any set of authors.

Opening is quick once the engine's cache holds what it derives from a model. Filling that cache
takes seconds and much memory, so a cold model raises `NotPreparedError`, and the caller decides
where to do the work.
"""

import logging
import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bot.errors import UserError
from bot.services.roster import Author
from data.catalogue import load_catalogue
from markov import Judge, Panel, Writer, load_vocabulary
from markov.errors import ModelFileError, NotCachedError

logger = logging.getLogger(__name__)

Part = Literal["writer", "panel"]

# Added authors stay open until this much is mapped into memory for them. The floor on each part's
# size bounds the number of open files.
OPEN_BYTES = 80 << 20
SMALLEST_BYTES = 320 << 10
_MAPPED_PER_MODEL_BYTE: Mapping[Part, float] = {"writer": 5, "panel": 1.5}


class Job(NamedTuple):
    """One thing to derive from the models of some authors who share a shelf."""

    part: Part
    guild_id: int | None
    slugs: tuple[str, ...]


class NotPreparedError(Exception):
    """These jobs must be done before the call can succeed."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        super().__init__(f"Not prepared: {', '.join(s for job in jobs for s in job.slugs)}")
        self.jobs = tuple(jobs)


class Voices:
    """Safe to use from any thread."""

    def __init__(self, cache: Path, shipped: Sequence[Author]) -> None:
        self._cache = cache
        self._shipped = shipped
        self._damaged: dict[Path, str] = {}
        self._open_shipped: dict[object, Any] = {}
        self._open_added = _Recent()
        self._last_judge: tuple[list[Panel], Judge | None] = [], None

    def is_sound(self, author: Author) -> bool:
        return author.model not in self._damaged

    def note_damage(self, faults: Mapping[Path, str]) -> None:
        """Carry on without these model files."""
        for fault in faults.values():
            logger.error("%s", fault)
        self._damaged |= faults

    def writer(self, author: Author) -> Writer:
        if not self.is_sound(author):
            raise UserError(f"{author.name} is unavailable. {self._damaged[author.model]}")
        writer: Writer = self._open_if_prepared("writer", [author])
        return writer

    def uses(self, author: Author, words: str) -> bool:
        """Whether the author uses every one of the words. Nothing has to be prepared for this."""
        with suppress(NotPreparedError):
            return self.writer(author).uses(words)
        with suppress(ModelFileError):
            return load_vocabulary(author.model).has_words(words)
        return False

    def judge(self, authors: Sequence[Author]) -> Judge:
        """A judge who knows `authors`, and the shipped ones as the measure of ordinary writing."""
        groups = [list(filter(self.is_sound, self._shipped))]
        groups += [[author] for author in authors if not author.shipped]
        panels, missing = [], list[Job]()
        for group in filter(None, groups):
            try:
                panels.append(self._open_if_prepared("panel", group))
            except NotPreparedError as error:
                missing += error.jobs
        if missing:
            raise NotPreparedError(missing)
        last_panels, judge = self._last_judge
        if judge is None or [*map(id, panels)] != [*map(id, last_panels)]:
            judge = Judge(*panels, kin=load_catalogue().kin, quoted=load_catalogue().quoted)
            self._last_judge = panels, judge
        return judge

    def open(self, part: Part, authors: Sequence[Author], *, build: bool) -> Any:
        """The writer of one author, or the panel of several, kept open for next time."""
        first = authors[0]
        key = (part, *(author.model for author in authors))
        opened = self._open_shipped.get(key) if first.shipped else self._open_added.get(key)
        if opened is not None:
            return opened
        if part == "writer":
            opened = Writer.open(first.model, self._cache, build=build)
        else:
            opened = Panel.open({a.slug: a.model for a in authors}, self._cache, build=build)
        if first.shipped:
            self._open_shipped[key] = opened
        else:
            size = round(first.model.stat().st_size * _MAPPED_PER_MODEL_BYTE[part])
            self._open_added.put(key, opened, max(SMALLEST_BYTES, size))
        return opened

    def _open_if_prepared(self, part: Part, authors: Sequence[Author]) -> Any:
        try:
            return self.open(part, authors, build=False)
        except (NotCachedError, ModelFileError, FileNotFoundError) as error:
            job = Job(part, authors[0].guild_id, tuple(author.slug for author in authors))
            raise NotPreparedError([job]) from error


class _Recent:
    """The most recently used values that fit in `OPEN_BYTES`, and always the very latest."""

    def __init__(self) -> None:
        self._entries: OrderedDict[object, tuple[object, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: object) -> object:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: object, value: object, size: int) -> None:
        with self._lock:
            total = size + sum(held for _, held in self._entries.values())
            while self._entries and total > OPEN_BYTES:
                total -= self._entries.popitem(last=False)[1][1]
            self._entries[key] = value, size
