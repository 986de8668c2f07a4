"""`pseudoquote build-models` and `refit`: make the shipped files again from their books."""

from pathlib import Path
from typing import Annotated

from typer import Option

from bot.cli.corpus import CorpusFolder, load_corpus
from bot.errors import UserError
from bot.services.roster import SHIPPED_MODELS
from data.catalogue import load_catalogue
from markov import TooLittleTextError, train


def build_models(
    folder: CorpusFolder,
    to: Annotated[
        Path | None, Option(help="Where to put them. Otherwise, over the shipped ones.")
    ] = None,
) -> None:
    """Rebuild the shipped models from their books. The same books give the same files."""
    for author, works in load_corpus(folder).items():
        path = (to or SHIPPED_MODELS) / f"{author}.pqm"
        try:
            train(works.values()).save(path)
        except TooLittleTextError as error:
            raise UserError(f"{author}: {error}") from error
        print(path)


def refit(folder: CorpusFolder) -> None:
    """Fit the word classes, word vectors and attribution weights again. It takes some minutes."""
    from bot.services.corpus import texts_of
    from markov.fitting.refit import fit_everything
    from markov.lexicon import FITTED

    kin = [author for group in load_catalogue().kin for author in group]
    fit_everything(texts_of(load_corpus(folder)), kin)
    print(FITTED)
