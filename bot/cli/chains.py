"""`pseudoquote matrix` and `textbook`: a chain small enough to look at."""

import csv
import sys
from pathlib import Path
from typing import Annotated, TextIO

from typer import Argument, Option

from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.settings import load_settings
from markov import Model
from markov.textbook import USUAL_LENGTH, USUAL_VOCABULARY, Chain

MOST_COLUMNS = 5_000
MOST_PICTURED = 100

CsvFile = Annotated[
    Path | None, Option("--csv", help="Save the matrix as this CSV file; - means stdout.")
]


def matrix(
    author: Annotated[str, Argument(help="A name from `pseudoquote authors`.")],
    size: Annotated[int, Option(min=2, max=MOST_COLUMNS, help="How many words.")] = 20,
    csv_file: CsvFile = None,
    image: Annotated[Path | None, Option(help="Save it as a heat map in this PNG file.")] = None,
) -> None:
    """Print the transition matrix over an author's commonest words as CSV, or save it."""
    if image and size > MOST_PICTURED:
        raise UserError(f"A heat map has room for {MOST_PICTURED} words. Choose a smaller --size.")
    core = CoreServices(load_settings())
    found = core.roster.find(author, Audience())
    chain = Chain.within(Model.load(found.model), size, core.word_filter.allows)
    if image:
        image.write_bytes(_picture(chain, f"What follows what in {found.name}"))
    if csv_file:
        _save(chain, csv_file)
    if not image and not csv_file:
        _write_csv(chain, sys.stdout)


def textbook(
    files: Annotated[list[Path], Argument(help="Text, Markdown, HTML or EPUB.")],
    vocabulary: Annotated[
        int, Option(min=1, help="About how many tokens to keep.")
    ] = USUAL_VOCABULARY,
    order: Annotated[int, Option(help="How many tokens of context.")] = 1,
    length: Annotated[
        int, Option(min=1, max=1_000_000, help="How many tokens to print.")
    ] = USUAL_LENGTH,
    seed: Annotated[int | None, Option(min=0, help="The same seed gives the same text.")] = None,
    csv_file: CsvFile = None,
) -> None:
    """Count a Markov chain as textbooks do, and print a walk of it. No author is added."""
    from markov.books import read_book

    if csv_file and csv_file.exists() and any(map(csv_file.samefile, files)):
        raise UserError(f"{csv_file} is one of the books. Choose another file for the matrix.")
    works = [read_book(file.read_bytes(), file.name).text for file in files]
    chain = Chain.count(works, vocabulary, order)
    if csv_file:
        _save(chain, csv_file)
    print(CoreServices(load_settings()).word_filter.mask(chain.write(length, seed)))


def _save(chain: Chain, path: Path) -> None:
    if path == Path("-"):
        _write_csv(chain, sys.stdout)
        return
    with path.open("w", encoding="utf-8", newline="") as output:
        _write_csv(chain, output)


def _write_csv(chain: Chain, output: TextIO) -> None:
    """Write a grid, or a line for each transition where a grid would be nearly all zeros."""
    writer = csv.writer(output, lineterminator="\n")
    if len(next(iter(chain.rows))) == 1 and len(chain.spellings) <= MOST_COLUMNS:
        writer.writerow(["after", *chain.spellings])
        for (context,), row in chain.rows.items():
            writer.writerow([context, *(row.get(token, 0) for token in chain.spellings)])
    else:
        writer.writerow(["after", "next", "probability"])
        for contexts, row in chain.rows.items():
            writer.writerows((" ".join(contexts), *cell) for cell in row.items())


def _picture(chain: Chain, title: str) -> bytes:
    from bot.images.heatmap import heat_map

    rows = [chain.spellings[word] for (word,) in chain.rows]
    columns = [*chain.spellings.values()]
    return heat_map(
        rows, columns, chain.matrix(), title=title, row_title="Word", column_title="Next word"
    )
