"""What the commands print: tables and progress for people, and JSON for programs."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

if TYPE_CHECKING:
    from rich.progress import Progress

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]

BAR_WIDTH = 24


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def print_table(rows: Sequence[Sequence[str]], alignments: str) -> None:
    """`alignments` holds a `<` or a `>` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, alignments, widths, strict=True)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())


def print_left_out(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"Left out: {note}", file=sys.stderr)


def bar(share: float) -> str:
    return "▇" * round(share * BAR_WIDTH)


def progress_bar() -> "Progress":
    """Use with `with`. It shows on stderr, and only if that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)
