"""Whole words that the bot will not say.

Matching ignores case, accents, invisible characters and punctuation, so one entry covers its
possessive and its hyphenated compounds. Plurals are added to each entry.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from bot.services.folding import fold, fold_each
from data.wordlists import load_words

MASK = "█"


class WordFilter:
    """Decides what may be said. `extra` holds a server's own words and phrases, which are treated
    as slurs are, and apply even when the built-in lists are not `enabled`."""

    def __init__(self, *, enabled: bool = True, extra: Iterable[str] = ()) -> None:
        self._enabled = enabled
        own = [_WordList(extra)] if extra else []
        self._never = [*own, *self._built_in("slurs.rot13.txt")]
        self._not_in_quotes = [*self._never, *self._built_in("sensitive.txt")]
        self._not_in_openings = [*self._not_in_quotes, *self._built_in("ambiguous.txt")]

    def with_extra(self, words: Iterable[str]) -> "WordFilter":
        """The host's filter, with one server's words."""
        return _server_filter(self._enabled, frozenset(words))

    def allows(self, text: str) -> bool:
        """Whether `text` may appear anywhere: in a table, a suggestion, a name."""
        return _is_free_of(self._never, text)

    def allows_quote(self, text: str) -> bool:
        """Whether `text` may be a quote, or the word that one is about."""
        return _is_free_of(self._not_in_quotes, text)

    def allows_opening(self, text: str) -> bool:
        """Whether a member may make a quote begin with `text`."""
        return _is_free_of(self._not_in_openings, text)

    def mask(self, text: str) -> str:
        """`text` with whatever `allows` objects to blacked out, for echoing someone's words."""
        if self.allows(text):
            return text
        folds = fold_each(text)
        sources = [at for at, folded in enumerate(folds) for _ in folded]
        found = list(re.finditer(r"\S+", "".join(folds)))
        words = [word[0] for word in found]
        shown = list(text)
        for word_list in self._never:
            for first, last in word_list.find(words):
                start, stop = sources[found[first].start()], sources[found[last].end() - 1] + 1
                shown[start:stop] = MASK * (stop - start)
        return "".join(shown)

    def _built_in(self, filename: str) -> list["_WordList"]:
        return [_load(filename)] if self._enabled else []


class _WordList:
    """Words and phrases. An entry with a capital matches only where it has one."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._phrases: dict[str, list[list[str]]] = {}
        self._names: list[str] = []
        for entry in entries:
            if entry.istitle():
                self._names.append(entry)
            elif words := fold(entry):
                for form in _forms(words):
                    self._phrases.setdefault(form[0], []).append(form)
        self._first_words = frozenset(self._phrases)

    def occurs_in(self, text: str, words: list[str]) -> bool:
        """`words` is `fold(text)`."""
        if not self._first_words.isdisjoint(words) and any(self.find(words)):
            return True
        return any(name in text and re.search(rf"\b{name}s?\b", text) for name in self._names)

    def find(self, words: list[str]) -> Iterator[tuple[int, int]]:
        """The positions of the first and last word of each match."""
        for at, word in enumerate(words):
            for phrase in self._phrases.get(word, ()):
                if words[at : at + len(phrase)] == phrase:
                    yield at, at + len(phrase) - 1


def _forms(words: list[str]) -> Iterator[list[str]]:
    *leading, last = words
    plurals = [last + "s"]
    if last.endswith(("s", "x", "z", "ch", "sh", "o")):
        plurals.append(last + "es")
    elif last.endswith("y"):
        plurals.append(last[:-1] + "ies")
    elif last.endswith("man"):
        plurals.append(last[:-3] + "men")
    for ending in (last, *plurals):
        yield [*leading, ending]
        if leading:
            yield ["".join([*leading, ending])]


def _is_free_of(word_lists: list[_WordList], text: str) -> bool:
    words = fold(text)
    return not any(word_list.occurs_in(text, words) for word_list in word_lists)


@lru_cache(maxsize=128)
def _server_filter(enabled: bool, words: frozenset[str]) -> WordFilter:
    return WordFilter(enabled=enabled, extra=[word.lower() for word in words])


@cache
def _load(filename: str) -> _WordList:
    return _WordList(load_words(filename))
