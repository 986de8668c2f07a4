"""The argument of the commands that read a whole corpus."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from bot.cli.output import print_left_out

if TYPE_CHECKING:
    from bot.services.corpus import Corpus

CorpusFolder = Annotated[Path, Argument(help="A folder with a subfolder of works for each author.")]


def load_corpus(folder: Path) -> "Corpus":
    """Read the folder, naming on stderr each file that is left out."""
    from bot.services.corpus import read_corpus

    corpus, notes = read_corpus(folder)
    print_left_out(notes)
    return corpus
