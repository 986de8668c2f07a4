"""The shipped authors and the ebooks they were trained on, as listed in catalogue.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markov.books import Rules


@dataclass(frozen=True)
class Ebook:
    """One Project Gutenberg ebook."""

    number: int
    title: str
    cleaning: Mapping[str, Any] = field(default_factory=dict)

    @property
    def rules(self) -> "Rules":
        """What to pass to `read_book` with this ebook."""
        # Printing a quote reads the catalogue, and should not pay for loading the book readers.
        from markov.books import Rules

        return Rules(**self.cleaning)


@dataclass(frozen=True)
class ShippedAuthor:
    """An author whose model is `models/<slug>.pqm`."""

    slug: str
    name: str
    aliases: tuple[str, ...]
    dates: str
    ebooks: tuple[Ebook, ...]


@dataclass(frozen=True)
class Catalogue:
    """`authors` is keyed by slug; each group in `kin` holds slugs that are versions of one work."""

    credit: str
    authors: Mapping[str, ShippedAuthor]
    kin: tuple[tuple[str, ...], ...]
    quoted: tuple[str, ...]
    """The authors whom the others quote."""


@cache
def load_catalogue() -> Catalogue:
    """Read the catalogue, once."""
    table = tomllib.loads(files("data").joinpath("catalogue.toml").read_text(encoding="utf-8"))
    authors = {slug: _author(slug, entry) for slug, entry in table["authors"].items()}
    kin = tuple(tuple(group) for group in table["kin"])
    return Catalogue(table["credit"], authors, kin, tuple(table["quoted"]))


def _author(slug: str, entry: Mapping[str, Any]) -> ShippedAuthor:
    ebooks = tuple(Ebook(**ebook) for ebook in entry["ebooks"])
    return ShippedAuthor(slug, entry["name"], tuple(entry["aliases"]), entry["dates"], ebooks)
