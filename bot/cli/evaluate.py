"""`pseudoquote evaluate`."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bot.cli.corpus import CorpusFolder, load_corpus
from bot.cli.output import print_table, progress_bar
from bot.errors import UserError
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.settings import load_settings
from markov import Panel

if TYPE_CHECKING:
    from bot.services.corpus import Corpus
    from markov.evaluation.guesses import Guesses
    from markov.evaluation.holdout import Outcome
    from markov.evaluation.methods import Method

PICTURED_LENGTH = 100


class MethodName(StrEnum):
    PRODUCT = "product"
    CLASSIC = "classic"


def evaluate(
    folder: CorpusFolder,
    method: Annotated[
        MethodName, Option(help="What /whowrote does, or the textbook's way.")
    ] = MethodName.PRODUCT,
    passages: Annotated[int, Option(min=1, help="At most, of each length from each work.")] = 30,
    confusion: Annotated[
        Path | None, Option(help="Save a confusion matrix as this PNG file.")
    ] = None,
) -> None:
    """Measure attribution, holding out each work in turn."""
    from markov.evaluation.holdout import guesses_by_length, hold_out_each_work

    if confusion and not confusion.parent.is_dir():
        raise UserError(f"There is no folder {confusion.parent} to save the picture in.")
    corpus = load_corpus(folder)
    authors = list(corpus)
    held_out = sum(len(works) for works in corpus.values() if len(works) > 1)
    if len(authors) < 2 or not held_out:
        raise UserError("Evaluating needs two authors or more, and two works by one of them.")

    trials = hold_out_each_work(corpus, _method(method, corpus), passages)
    with progress_bar() as progress:
        outcomes = list(progress.track(trials, held_out, description="Holding out"))

    by_length = guesses_by_length(outcomes)
    _print_works(outcomes, authors)
    _print_passages(by_length)
    if confusion:
        confusion.write_bytes(_confusion_picture(outcomes, by_length, authors))


def _method(name: MethodName, corpus: "Corpus") -> "Method":
    from bot.services.corpus import texts_of
    from markov.evaluation.methods import Classic, Product

    texts = texts_of(corpus)
    if name is MethodName.CLASSIC:
        return Classic(texts)
    return Product(texts, _background(corpus))


def _background(corpus: "Corpus") -> list[Panel]:
    """As in the bot, the shipped authors set the average: all but those who are being tested."""
    core = CoreServices(load_settings())
    others = list(core.roster.shipped)
    for name in corpus:
        with suppress(UserError, ValueError):
            others.remove(core.roster.find(name, Audience()))
    models = {f"shipped/{author.slug}": author.model for author in others}
    return [Panel.open(models, core.settings.cache)] if models else []


def _print_works(outcomes: list["Outcome"], authors: list[str]) -> None:
    rows = [("work", "author", "best", "match", "rank", "margin")]
    for work in outcomes:
        author, best = authors[work.truth], authors[work.best]
        match = "yes" if work.rank == 1 else "no"
        rows.append((work.title, author, best, match, str(work.rank), f"{work.margin:+,.2f}"))
    print_table(rows, "<<<<>>")
    right = sum(work.rank == 1 for work in outcomes)
    print(f"\n{right} of {len(outcomes)} works went to their author.\n")


def _print_passages(by_length: dict[int, "Guesses"]) -> None:
    if not by_length:
        print("The works are too short to cut passages from.")
        return
    rows = [("words", "passages", "accuracy", "confidence", "calibration error")]
    for words, guesses in by_length.items():
        accuracy, confidence = f"{guesses.accuracy:.1%}", f"{guesses.confidence:.1%}"
        error = f"{guesses.calibration_error:.3f}"
        rows.append((str(words), f"{len(guesses.truths):,}", accuracy, confidence, error))
    print_table(rows, ">>>>>")


def _confusion_picture(
    outcomes: list["Outcome"], by_length: dict[int, "Guesses"], authors: list[str]
) -> bytes:
    """Draw where the passages went, or the whole works if they are too short to cut."""
    from bot.images.heatmap import heat_map
    from markov.evaluation.guesses import Guesses

    if PICTURED_LENGTH in by_length:
        guesses, unit = by_length[PICTURED_LENGTH], f"{PICTURED_LENGTH}-word passages"
    else:
        guesses, unit = Guesses.of((work.truth, work.scores) for work in outcomes), "works"
    tested = sorted(set(guesses.truths.tolist()))
    return heat_map(
        [authors[number] for number in tested],
        authors,
        guesses.confusions()[tested],
        title=f"Who gets each author's {unit}",
        row_title="True author",
        column_title="Best-scoring author",
    )
