"""`pseudoquote quote` and `pseudoquote next`."""

import random
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.cli.output import AsJson, bar, print_json, print_table
from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.services.quotes import Quote, QuoteRequest
from bot.services.successors import USUAL_ROWS
from bot.settings import load_settings
from bot.wording import percent
from markov import DEFAULT_WILDNESS


def quote(
    author: Annotated[str, Argument(help="A name from `pseudoquote authors`, or random.")],
    count: Annotated[int, Option(min=1, help="How many quotes.")] = 1,
    seed: Annotated[int | None, Option(min=0, help="The same seed gives the same text.")] = None,
    start: Annotated[str | None, Option(help="Up to five words to begin with.")] = None,
    about: Annotated[str | None, Option(help="A word that the quote must contain.")] = None,
    length: Annotated[str, Option(help="short, medium, long or paragraph.")] = "default",
    wildness: Annotated[
        float, Option(min=0, max=1, help="0 is the most fluent, and 1 the strangest.")
    ] = DEFAULT_WILDNESS,
    blend: Annotated[str | None, Option(help="A second author to share the quote.")] = None,
    card: Annotated[Path | None, Option(help="Also save the quote as this PNG file.")] = None,
) -> None:
    """Make up quotes in an author's voice, one a line."""
    if card and count > 1:
        raise UserError("A card holds one quote. Leave out --count.")
    core = CoreServices(load_settings())
    request = QuoteRequest(author, about, start, blend, length, wildness)
    # The first quote takes the seed itself, and so matches /quote with that seed.
    seed = core.settle_seed(seed)
    later_seeds = random.Random(seed)
    for _ in range(count):
        written = core.prepared(partial(core.quotes.write, request, Audience(), seed))
        print(written.text)
        seed = later_seeds.getrandbits(63)
    if card:
        _save_card(written, card)


def next_(
    author: Annotated[str, Argument(help="A name from `pseudoquote authors`.")],
    words: Annotated[list[str], Argument(help="A word or a short phrase.")],
    limit: Annotated[int, Option(min=1, help="How many words to list.")] = USUAL_ROWS,
    as_json: AsJson = False,
) -> None:
    """Show what an author says after a word or phrase, and how often."""
    core = CoreServices(load_settings())
    found = core.prepared(lambda: core.successors.after(author, " ".join(words), Audience(), limit))
    if as_json:
        rows = [
            {"word": r.word, "count": r.count, "probability": r.probability} for r in found.rows
        ]
        print_json({"author": found.author.slug, "context": found.context, "next": rows})
        return
    print(f"{found.heading}\n{found.summary}\n")
    table = [
        (found.label(r), f"{r.count:,}", percent(r.probability), bar(r.count / found.rows[0].count))
        for r in found.rows
    ]
    print_table([("next", "times", "chance", ""), *table], "<>><")


def _save_card(written: Quote, path: Path) -> None:
    from bot.images.card import quote_card

    png = quote_card(written.text, written.attribution, marked_prefix=written.opening)
    if png is None:
        raise UserError("The card's font cannot draw this quote, so no card was saved.")
    path.write_bytes(png)
