"""`pseudoquote evaluate`, `build-models` and `refit`: the commands that read a whole corpus."""

import sys
from enum import StrEnum
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
from typer import Argument, Option

from bot.cli.output import print_table
from bot.errors import UserError
from bot.services.core import CoreServices
from bot.settings import load_settings
from data.catalogue import load_catalogue
from markov import train

if TYPE_CHECKING:
    from bot.services.corpus import Corpus
    from markov.evaluation.guesses import Guesses
    from markov.evaluation.methods import Method

Folder = Annotated[Path, Argument(help="A folder with a subfolder of works for each author.")]

PICTURED_LENGTH = 100


class MethodName(StrEnum):
    PRODUCT = "product"
    CLASSIC = "classic"


def evaluate(
    folder: Folder,
    method: Annotated[
        MethodName, Option(help="What /whowrote does, or the textbook's way.")
    ] = MethodName.PRODUCT,
    passages: Annotated[int, Option(min=1, help="How many of each length from each work.")] = 30,
    confusion: Annotated[
        Path | None, Option(help="Save a confusion matrix as this PNG file.")
    ] = None,
) -> None:
    """Measure attribution, holding out each work in turn."""
    from rich.console import Console
    from rich.progress import track

    from markov.evaluation.guesses import Guesses
    from markov.evaluation.holdout import guesses_by_length, hold_out_each_work

    corpus = _read(folder)
    authors, count = [*corpus], sum(len(works) for works in corpus.values() if len(works) > 1)
    if len(authors) < 2 or not count:
        raise UserError("Evaluating needs two authors or more, and two works by one of them.")
    if confusion and not confusion.parent.is_dir():
        raise UserError(f"There is no folder {confusion.parent} to save the picture in.")
    console = Console(stderr=True)
    work = hold_out_each_work(corpus, _method(method, corpus), passages)
    outcomes = [
        *track(
            work,
            "Holding out",
            count,
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
    ]

    rows = [
        (
            o.title,
            authors[o.truth],
            authors[o.best],
            "yes" if o.rank == 1 else "no",
            f"{o.rank}",
            f"{o.margin:+,.2f}",
        )
        for o in outcomes
    ]
    print_table([("work", "author", "best", "match", "rank", "margin"), *rows], "<<<<>>")
    print(f"\n{sum(o.rank == 1 for o in outcomes)} of {count} works went to their author.\n")
    by_length = guesses_by_length(outcomes)
    _print_accuracy(by_length)
    if confusion:
        whole = Guesses.of((o.truth, o.scores) for o in outcomes)
        _save_confusions(confusion, authors, by_length.get(PICTURED_LENGTH), whole)


def build_models(
    folder: Folder,
    to: Annotated[
        Path | None, Option(help="Where to put them. Otherwise, over the shipped ones.")
    ] = None,
) -> None:
    """Rebuild the shipped models from their books. The same books give the same files."""
    for author, works in _read(folder).items():
        path = (to or Path(str(files("models")))) / f"{author}.pqm"
        train(works.values()).save(path)
        print(path)


def refit(folder: Folder) -> None:
    """Fit the word classes, word vectors and attribution weights again. It takes some minutes."""
    from markov.fitting.refit import fit_everything
    from markov.lexicon import FITTED

    kin = [author for group in load_catalogue().kin for author in group]
    for name in fit_everything(_texts(_read(folder)), kin):
        print(FITTED / name, flush=True)


def _read(folder: Path) -> "Corpus":
    from bot.services.corpus import read_corpus

    corpus, notes = read_corpus(folder)
    for note in notes:
        print(f"Left out: {note}", file=sys.stderr)
    return corpus


def _texts(corpus: "Corpus") -> dict[str, list[str]]:
    return {author: [*works.values()] for author, works in corpus.items()}


def _method(name: MethodName, corpus: "Corpus") -> "Method":
    from markov.evaluation.methods import Classic, Product

    if name is MethodName.CLASSIC:
        return Classic(_texts(corpus))
    # As in the bot, the shipped authors set the average, unless they have read the held-out works.
    if not corpus.keys().isdisjoint(load_catalogue().authors):
        return Product(_texts(corpus))
    core = CoreServices(load_settings())
    return Product(_texts(corpus), [core.voices.open("panel", core.roster.shipped, build=True)])


def _print_accuracy(by_length: dict[int, "Guesses"]) -> None:
    rows = [
        (
            f"{words}",
            f"{len(g.truths):,}",
            f"{g.accuracy:.1%}",
            f"{g.confidence:.1%}",
            f"{g.calibration_error:.3f}",
        )
        for words, g in by_length.items()
    ]
    if rows:
        print_table(
            [("words", "passages", "accuracy", "confidence", "calibration error"), *rows], ">>>>>"
        )
    else:
        print("The works are too short to cut passages from.")


def _save_confusions(
    path: Path, authors: list[str], passages: "Guesses | None", works: "Guesses"
) -> None:
    from bot.images.heatmap import heat_map

    title = (
        f"Who gets each author's {PICTURED_LENGTH}-word passages"
        if passages
        else "Who gets each author's works"
    )
    shares = (passages or works).confusions()
    tested = np.flatnonzero(shares.any(axis=1))
    rows = [authors[number] for number in tested]
    path.write_bytes(
        heat_map(
            rows,
            authors,
            shares[tested],
            title=title,
            row_title="True author",
            column_title="Best-scoring author",
        )
    )
