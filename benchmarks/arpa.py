"""Write a word-trigram model in ARPA format, for KenLM's Python module, which cannot train one."""

import numpy as np

from markov import train
from markov.transitions import BOUNDARY_ID, spell_out

DISCOUNT = 0.75


def write_arpa(works, path):
    """Use absolute discounting, and keep every n-gram."""
    model = train(works, order=2)
    words = np.array([word.lower() for word in model.vocabulary.spellings()], object)
    sections = []
    for order, matrix in enumerate(model.matrices):
        ids = spell_out(model.matrices[: order + 1])
        totals = np.add.reduceat(matrix.counts, matrix.rows[:-1])[matrix.entry_rows]
        log_probabilities = np.log10((matrix.counts - DISCOUNT) / totals)
        ngrams = words[ids]
        ngrams[0, ids[0] == BOUNDARY_ID], ngrams[-1, ids[-1] == BOUNDARY_ID] = "<s>", "</s>"
        columns = [np.round(log_probabilities, 4), map(" ".join, ngrams.T.tolist())]
        if order < model.order:
            successors = np.diff(model.matrices[order + 1].rows)
            columns.append(np.round(np.log10(DISCOUNT * successors / matrix.counts), 4))
        is_padding = (ids[1:-1] == BOUNDARY_ID).any(axis=0)
        lines = zip(is_padding, *columns, strict=True)
        sections.append(["\t".join(map(str, cells)) for padding, *cells in lines if not padding])
    sections[0] += ["-99\t<s>\t-0.5", "-7\t<unk>\t0"]
    with path.open("w", encoding="utf-8") as file:
        counts = (f"ngram {n}={len(lines)}" for n, lines in enumerate(sections, 1))
        print("\\data\\", *counts, sep="\n", file=file)
        for n, lines in enumerate(sections, 1):
            file.write(f"\n\\{n}-grams:\n" + "\n".join(lines) + "\n")
        print("\n\\end\\", file=file)
