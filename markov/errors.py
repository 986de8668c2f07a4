"""What the engine refuses, and why. Every message names a remedy and can be shown to a user."""

from collections.abc import Sequence


class MarkovError(Exception):
    """The base of every error that the engine raises on purpose."""


class UnreadableBookError(MarkovError):
    """The bytes are not a book in a format that can be read."""


class TooLittleTextError(MarkovError):
    """There are too few words to do what was asked."""


class ModelFileError(MarkovError):
    """A model file is missing, damaged or in another format."""


class ModelVersionError(ModelFileError):
    """A model file is whole, but another release wrote it."""


class NotCachedError(MarkovError):
    """The caller asked not to wait for arrays that have yet to be derived from a model."""


class NoQuoteError(MarkovError):
    """No new quote could be made that does all that was asked."""


class UnknownWordError(MarkovError):
    """The author never uses `word`. `near` holds similar words that they do use."""

    def __init__(self, word: str, near: Sequence[str]) -> None:
        super().__init__(word, near)
        self.word = word
        self.near = tuple(near)

    def __str__(self) -> str:
        advice = f"Try {', '.join(self.near)}." if self.near else "Try another word."
        return f"This author never uses “{self.word}”. {advice}"
