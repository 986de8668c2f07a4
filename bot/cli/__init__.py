"""The `pseudoquote` command.

Every command's module is imported at each start, so each imports what is slow inside its functions.
"""

import io
import sys
from collections.abc import Callable, Sequence

import typer

from bot.cli import authors, chains, evaluate, library, quote, rebuild, run, stats, upkeep, whowrote
from bot.errors import UserError
from markov.errors import MarkovError

COMMANDS: tuple[Callable[..., None], ...] = (
    run.run,
    quote.quote,
    whowrote.whowrote,
    quote.next_,
    chains.matrix,
    chains.textbook,
    authors.authors,
    library.train,
    library.remove,
    library.fetch,
    run.health,
    upkeep.doctor,
    upkeep.backup,
    stats.stats,
    evaluate.evaluate,
    rebuild.build_models,
    rebuild.refit,
)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. A problem that the user can fix is one line on stderr, and exit status 1."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _application()(arguments, prog_name="pseudoquote")
    except (UserError, MarkovError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def _application() -> typer.Typer:
    application = typer.Typer(
        help="Invent quotes with Markov chains, and guess who wrote a passage.",
        callback=lambda: None,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for command in COMMANDS:
        application.command(command.__name__.strip("_").replace("_", "-"))(command)
    return application
