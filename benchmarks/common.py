"""What the comparisons with peers share: the books, the shipped models and Markdown tables."""

import argparse
from importlib.resources import files
from pathlib import Path

from bot.services.corpus import read_corpus
from bot.settings import load_settings
from data.catalogue import load_catalogue
from markov import Judge, Panel, Writer


def command_line(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--corpus",
        type=Path,
        default=load_settings().home / "corpus",
        help="the folder that `pseudoquote fetch` fills",
    )
    return parser


def read_works(folder):
    """Each author's cleaned works."""
    corpus, _ = read_corpus(folder)
    return {author: list(works.values()) for author, works in corpus.items()}


def model_path(author):
    return Path(str(files("models") / f"{author}.pqm"))


def open_writer(author):
    return Writer.open(model_path(author), load_settings().cache)


def open_judge(authors):
    panel = Panel.open({author: model_path(author) for author in authors}, load_settings().cache)
    return Judge(panel, kin=load_catalogue().kin, quoted=load_catalogue().quoted)


def print_table(title, heading, rows):
    print(f"\n### {title}\n")
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
