"""`pseudoquote whowrote`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.cli.output import AsJson, bar, print_json, print_table
from bot.errors import UserError
from bot.services.attributions import Finding
from bot.services.audience import Audience
from bot.services.core import CoreServices
from bot.settings import load_settings
from bot.wording import percent
from markov.errors import TooLittleTextError


def whowrote(
    text: Annotated[list[str] | None, Argument(help="The passage.", show_default=False)] = None,
    file: Annotated[Path | None, Option(help="Read the passage from a file.")] = None,
    lines: Annotated[
        bool, Option("--lines", help="Treat each line as a passage, without phrases.")
    ] = False,
    among: Annotated[str | None, Option(help="Only these authors: austen,dickens.")] = None,
    as_json: AsJson = False,
) -> None:
    """Find out which author a passage is most like. Reads stdin if given no text or file."""
    core = CoreServices(load_settings())
    whole = _read(text, file, lines)
    passages = [line for line in whole.splitlines() if line.strip()] if lines else [whole]
    for number, passage in enumerate(passages or [whole]):
        identify = partial(
            core.attributions.identify, passage, Audience(), among, explain=not lines
        )
        try:
            finding = core.prepared(identify)
        except TooLittleTextError:
            if len(passages) < 2:
                raise
            finding = None  # A line such as "* * *" keeps its place, and the rest go on.
        if as_json:
            print_json(_as_json(finding) if finding else {"verdict": "none", "ranking": []})
        else:
            print(end="\n" if number else "")
            _show(finding)


def _read(words: list[str] | None, file: Path | None, lines: bool) -> str:
    if words and file:
        raise UserError("Give either a passage or --file, not both.")
    if words:
        return " ".join(words)

    from markov.books import decode, read_passage

    read = decode if lines else read_passage
    if file and file != Path("-"):
        return read(file.read_bytes(), file.name)
    if sys.stdin.isatty():
        print("Paste a passage, then press Enter and Ctrl-D.", file=sys.stderr)
    return read(sys.stdin.buffer.read(), "The input")


def _as_json(finding: Finding) -> dict[str, object]:
    result = finding.result
    return {
        "verdict": result.verdict,
        "ranking": [
            {
                "author": candidate.author,
                "probability": candidate.probability,
                "log_probability": candidate.log_probability,
                "score": candidate.score,
            }
            for candidate in result.ranking
        ],
        "summary": finding.headline,
        "words": result.word_count,
        "match": result.match and {"author": result.match.author, "words": result.match.words},
        "phrases": finding.phrases,
    }


def _show(finding: Finding | None) -> None:
    if finding is None:
        print("This line has no words to judge.")
        return
    print(f"{finding.headline}.", *finding.notes, "", sep="\n")
    rows = [(author.name, percent(share), bar(share)) for author, share in finding.leaders]
    print_table(rows, "<><")
    if finding.phrases:
        print(f"\n{finding.phrases_heading}:", *(f"  “{p}”" for p in finding.phrases), sep="\n")
    print(f"\n{finding.basis}")
