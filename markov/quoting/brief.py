"""What a quote is asked to be."""

from dataclasses import dataclass

from markov.errors import MarkovError

DEFAULT_WILDNESS = 0.3
LONGEST_START = 5
"""The most words that `start` or `about` may have."""


@dataclass(frozen=True)
class Length:
    """A range of words, inclusive. One that starts above 40 is filled with several sentences."""

    fewest: int
    most: int

    def __post_init__(self) -> None:
        if not 6 <= self.fewest <= self.most <= 1_000:
            raise MarkovError("A length must be a range of words between 6 and 1,000.")


LENGTHS = {
    "default": Length(11, 30),
    "short": Length(8, 14),
    "medium": Length(15, 24),
    "long": Length(25, 40),
    "paragraph": Length(60, 100),
}


@dataclass(frozen=True)
class Brief:
    about: str | None = None
    """A word that the quote must contain."""
    start: str | None = None
    """The words that it must begin with."""
    length: Length = LENGTHS["default"]
    wildness: float = DEFAULT_WILDNESS
    """From 0, the smoothest quote that can be found, to 1, many jumps and little choosing."""

    def __post_init__(self) -> None:
        if not 0 <= self.wildness <= 1:
            raise MarkovError("Wildness must be between 0 and 1.")
