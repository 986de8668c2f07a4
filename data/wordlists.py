"""The word filter's lists, which are in `words/`: entries between commas, and `#` comments."""

import codecs
from importlib.resources import files


def load_words(filename: str) -> list[str]:
    """The words and phrases of one list."""
    text = files("data").joinpath("words", filename).read_text(encoding="utf-8")
    entries = ",".join(line for line in text.splitlines() if not line.startswith("#"))
    if ".rot13." in filename:
        entries = codecs.decode(entries, "rot13")
    return [entry.strip() for entry in entries.split(",") if entry.strip()]
