"""Attribution beside its peers, on the same passages: `python -m benchmarks.attribution`.

A third of each author's books is held out at a time. The weights that score a third are fitted on
the other two, so that no passage has had a say in how it is scored.
"""

from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from benchmarks import verdicts
from benchmarks.common import command_line, print_table, read_works
from data.catalogue import load_catalogue
from markov import Judge, Panel, train
from markov.attribution.passage import Passage
from markov.attribution.scoring import Scorer
from markov.evaluation.guesses import Guesses
from markov.evaluation.holdout import PASSAGE_LENGTHS
from markov.evaluation.methods import Classic
from markov.fitting.folds import make_folds
from markov.fitting.topics import fit_topics
from markov.fitting.weights import fit_trials, run_trials
from markov.text.typography import normalise

PRODUCT = "**pseudoquote**"
SEED = 1_000  # Fitting uses others.
CHUNK_WORDS = 200
PARTS = {
    "its ratios of words, pairs and triples": lambda scores: scores.ngrams,
    "its habits": lambda scores: scores.habits,
    "its ratios and habits, without letters": lambda scores: scores.ngrams + scores.habits,
    "its order-1 log probability": lambda scores: np.log(scores.token_probabilities).sum(axis=1),
}


def cross_fitted_weights(folds):
    topics = [fit_topics(fold.training.values()) for fold in folds]
    trials = [[*run_trials(fold, topics[number], number)] for number, fold in enumerate(folds)]
    return [
        fit_trials([t for other in trials if other is not own for t in other], topics[number])
        for number, own in enumerate(trials)
    ]


def support_vector_machine(training):
    chunks, labels = [], []
    for number, works in enumerate(training.values()):
        words = normalise(" ".join(works)).split()
        for start in range(0, len(words), CHUNK_WORDS):
            chunks.append(" ".join(words[start : start + CHUNK_WORDS]))
            labels.append(number)
    tf_idf = partial(TfidfVectorizer, sublinear_tf=True, min_df=3, dtype=np.float32)
    features = make_union(
        tf_idf(analyzer="char", ngram_range=(2, 4), lowercase=False),
        tf_idf(token_pattern=r"\w+|[^\w\s]", ngram_range=(1, 2)),
    )
    machine = make_pipeline(features, LinearSVC(class_weight="balanced", tol=0.01))
    machine.fit(chunks, labels)
    return lambda texts: machine.decision_function([*map(normalise, texts)])


def own_methods(panel, weights):
    """Each method takes a list of passages, and returns a row of scores for each."""
    judge, scorer = Judge(panel, weights=weights), Scorer([panel.dossiers], weights)

    def product(text):
        scores = {each.author: each.score for each in judge.rank(text).ranking}
        return [scores[author] for author in panel.authors]

    methods = {
        PRODUCT: lambda texts: [*map(product, texts)],
        "on lower-case text": lambda texts: [product(text.lower()) for text in texts],
    }
    for name, part in PARTS.items():
        methods[name] = lambda texts, part=part: [
            part(scorer.score(Passage.read(t))) for t in texts
        ]
    return methods


def peer_methods(training):
    author, works = next(iter(training.items()))
    classic = Classic(training).retrained(author, works)
    return {
        "Classic model": lambda texts: [*map(classic, texts)],
        "Character and word SVM": support_vector_machine(training),
    }


def compare(folds, panels, weights, count, with_peers):
    scored = defaultdict(lambda: defaultdict(list))
    for fold, panel, fitted in zip(folds, panels, weights, strict=True):
        methods = own_methods(panel, fitted) | (peer_methods(fold.training) if with_peers else {})
        for words in PASSAGE_LENGTHS:
            authors, texts = zip(*fold.passages(words, count, SEED), strict=True)
            truths = [*map(panel.authors.index, authors)]
            for name, method in methods.items():
                scored[name][words] += zip(truths, method(texts), strict=True)
    guesses = {name: [*map(Guesses.of, each.values())] for name, each in scored.items()}
    rows = [[name, *(f"{g.accuracy:.1%}" for g in each)] for name, each in guesses.items()]
    rows.append(
        ["Our calibration error", *(f"{g.calibration_error:.3f}" for g in guesses[PRODUCT])]
    )
    print_table("Unseen books", ["", *(f"{words} words" for words in PASSAGE_LENGTHS)], rows)


def main():
    parser = command_line(__doc__)
    parser.add_argument("--outsiders", type=Path, help="a folder of other authors' books")
    parser.add_argument("--count", type=int, default=100, help="passages per author and third")
    parser.add_argument("--no-peers", action="store_true", help="leave out the slow SVM")
    options = parser.parse_args()
    corpus = read_works(options.corpus)
    bibles = {author: corpus[author] for group in load_catalogue().kin for author in group}
    folds = [*make_folds({author: corpus[author] for author in corpus if author not in bibles})]
    weights = cross_fitted_weights(folds)
    panels = [
        Panel.of({author: train(works, order=2) for author, works in fold.training.items()}, fitted)
        for fold, fitted in zip(folds, weights, strict=True)
    ]
    compare(folds, panels, weights, options.count, not options.no_peers)

    outsiders = read_works(options.outsiders) if options.outsiders else {}
    judged = list(zip(folds, panels, weights, strict=True))
    verdicts.report_verdicts(judged, corpus, outsiders, options.count)
    verdicts.report_known_text(corpus, options.count)
    verdicts.report_bibles(corpus, bibles, options.count)
    if outsiders:
        verdicts.report_enrolment(judged, outsiders, options.count)


if __name__ == "__main__":
    main()
