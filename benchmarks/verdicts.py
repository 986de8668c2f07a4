"""The rest of the attribution benchmark: verdicts, known text, the Bibles and added authors."""

from statistics import mean

from benchmarks.common import model_path, open_judge, open_writer, print_table
from markov import Judge, Model, Panel, train
from markov.evaluation.holdout import PASSAGE_LENGTHS
from markov.fitting.folds import cut_passages

SEED = 2_000
SMALL_AUTHOR_WORDS = 10_000


def passages(corpus, words, count):
    return [
        (author, passage)
        for author, works in corpus.items()
        for passage in cut_passages(" ".join(works), words, count, SEED)
    ]


def rank(judge, labelled):
    """For each passage, whether its author came first and whether the verdict was `likely`."""
    results = ((author, judge.rank(text)) for author, text in labelled)
    return [(r.ranking[0].author == author, r.verdict == "likely") for author, r in results]


def accuracy(results):
    return f"{mean(right for right, _ in results):.1%}" if results else "-"


def likely(results):
    return f"{mean(is_likely for _, is_likely in results):.1%}" if results else "-"


def report_verdicts(judged, corpus, outsiders, count):
    rows, shipped = [], open_judge(corpus)
    for words in PASSAGE_LENGTHS:
        results = [
            result
            for fold, panel, weights in judged
            for result in rank(Judge(panel, weights=weights), fold.passages(words, count, SEED))
        ]
        confident = [result for result in results if result[1]]
        strangers = rank(shipped, passages(outsiders, words, 3 * count))
        rows.append([words, likely(results), accuracy(confident), likely(strangers)])
    heading = ["Words", "Unseen books: `likely`", "Of those, right", "Outsiders: `likely`"]
    print_table("Verdicts", heading, rows)


def report_known_text(corpus, count):
    judge = open_judge(corpus)
    writers = {author: open_writer(author) for author in corpus}
    quotes = [(a, w.write(seed=seed)) for a, w in writers.items() for seed in range(count)]
    tests = {"25 words of a training book": passages(corpus, 25, count), "Its own quotes": quotes}
    results = {name: rank(judge, labelled) for name, labelled in tests.items()}
    rows = [[name, accuracy(each), likely(each)] for name, each in results.items()]
    print_table("Known text, all authors", ["", "Right", "`likely`"], rows)


def report_bibles(corpus, bibles, count):
    """Both translations lose their first and last books, and are tested on the very ends."""
    models = {author: Model.load(model_path(author)) for author in corpus if author not in bibles}
    held_out = {"Genesis": {}, "The Epistles and Revelation": {}}
    for author, works in bibles.items():
        text = "\n".join(sorted(works, key=lambda work: "Jesus Christ" in work))
        percent = len(text) // 100
        models[author] = train([text[8 * percent : -16 * percent]])
        for part, end in zip(held_out, (text[: 3 * percent], text[-7 * percent :]), strict=True):
            held_out[part][author] = [end]
    judge = Judge(Panel.of(models), kin=[bibles])
    results = {name: rank(judge, passages(part, 100, 5 * count)) for name, part in held_out.items()}
    rows = [[name, accuracy(each), likely(each)] for name, each in results.items()]
    print_table("Held out of both Bibles, 100 words", ["", "Right translation", "`likely`"], rows)


def report_enrolment(judged, outsiders, count):
    """An outsider is trained on the start of their text, and tested on its last quarter."""
    texts = {author: " ".join(works).split(" ") for author, works in outsiders.items()}
    endings = {author: [" ".join(words[-len(words) // 4 :])] for author, words in texts.items()}
    sizes = {"None": 0, f"{SMALL_AUTHOR_WORDS:,} words": SMALL_AUTHOR_WORDS, "In full": 10**9}
    rows = []
    for name, size in sizes.items():
        starts = {a: words[: min(size, len(words) * 3 // 4)] for a, words in texts.items()}
        models = {author: train([" ".join(words)]) for author, words in starts.items() if words}
        theirs, ours = [], []
        for fold, panel, weights in judged:
            added = [Panel.of(models, weights)] if models else []
            judge = Judge(panel, *added, weights=weights)
            theirs += rank(judge, passages(endings, 100, count)) if models else []
            ours += rank(judge, fold.passages(100, count, SEED))
        rows.append([name, accuracy(theirs), accuracy(ours)])
    print_table("Outsiders enrolled, 100 words", ["Enrolled", "Outsiders", "Shipped authors"], rows)
