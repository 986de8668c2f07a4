"""What the commands print: aligned tables for people, and JSON for programs."""

import json
from collections.abc import Sequence
from typing import Annotated

from typer import Option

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


def bar(share: float) -> str:
    return "▇" * round(share * BAR_WIDTH)
