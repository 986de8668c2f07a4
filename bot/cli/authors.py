"""`pseudoquote authors`."""

from bot.cli.output import AsJson, print_json, print_table
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.settings import load_settings

_JSON_FIELDS = ("slug", "name", "aliases", "dates", "works", "shipped")


def authors(as_json: AsJson = False) -> None:
    """List the authors, and the books that each was trained on."""
    everyone = CoreServices(load_settings()).roster.visible(Audience())
    if as_json:
        print_json([{name: getattr(a, name) for name in _JSON_FIELDS} for a in everyone])
    else:
        rows = [(author.slug, author.name, "; ".join(author.works)) for author in everyone]
        print_table([("author", "name", "books"), *rows], "<<<")
