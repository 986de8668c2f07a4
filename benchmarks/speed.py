"""Speed beside markovify and KenLM, in one run: `python -m benchmarks.speed`."""

import itertools
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean

import kenlm
import markovify

from benchmarks.arpa import write_arpa
from benchmarks.common import command_line, open_judge, open_writer, print_table, read_works
from bot.services.wordfilter import WordFilter
from markov import Brief, train
from markov.books import read_book
from markov.fitting.folds import cut_passages
from markov.model import DEFAULT_ORDER

BIBLE = "kjv"
ROUNDS = 3
RETRY_SECONDS = 5
PEER_TOKEN = re.compile(r"[\w']+|[^\w\s]")
PEER_QUOTE = (
    "import markovify, sys\n"
    "print(markovify.Text.from_json(open(sys.argv[1]).read()).make_sentence(tries=100))"
)
PEER_MEMORY = (
    "import markovify, sys\n"
    "models = [markovify.Text.from_json(open(path).read()) for path in sys.argv[1:]]\n"
    "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
)


def seconds(work, inputs=(None,)):
    """The mean time for one input, in the best of a few rounds."""
    best = float("inf")
    for _ in range(ROUNDS):
        start = time.perf_counter()
        for each in inputs:
            work(each)
        best = min(best, time.perf_counter() - start)
    return best / len(inputs)


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def quoting(corpus, folder):
    """Ours includes the word filter. Leaves each of the peer's models in `folder`."""
    times, accept = {}, WordFilter().allows_quote
    for author, works in corpus.items():
        peer, writer = markovify.Text("\n".join(works)).compile(), open_writer(author)
        (folder / f"{author}.json").write_text(peer.to_json())
        times[author] = (
            seconds(lambda seed, writer=writer: writer.write(seed=seed, accept=accept), range(300)),
            seconds(lambda _, peer=peer: peer.make_sentence(), range(60)),
        )
    yield "A default quote, mean over authors", *map(mean, zip(*times.values(), strict=True))
    yield "The same for the King James Bible", *times[BIBLE]


def rare_words(corpus, folder):
    """The peer gives up after a few seconds, so its time is a lower bound."""
    text = "\n".join(corpus[BIBLE])
    counts = Counter(re.findall(r"\w+(?:['’-]\w+)*", text.lower()))
    once = [word for word, count in counts.items() if count == 1 and word.isalpha()]
    words = Random(0).sample(once, 50)
    writer = open_writer(BIBLE)
    peer = markovify.Text.from_json((folder / f"{BIBLE}.json").read_text())

    def retry(word):
        start = time.perf_counter()
        while time.perf_counter() < start + RETRY_SECONDS:
            walk = " ".join(peer.chain.walk())
            if word in walk.lower() and peer.test_sentence_output(walk.split(), 0.7, 15):
                break
        return time.perf_counter() - start

    ours = seconds(lambda word: writer.write(Brief(about=word)), words)
    yield "A quote about a word used once", ours, mean(map(retry, words[:8]))


def training(path, folder):
    def ours(_):
        train([read_book(path.read_bytes()).text]).save(folder / "model")

    def peer(_):
        text = markovify.Text(path.read_text("utf-8-sig"), state_size=DEFAULT_ORDER)
        (folder / "model").write_text(text.compile().to_json())

    yield "Training the King James Bible, file to saved model", seconds(ours), seconds(peer)


def new_process(folder):
    program = Path(sys.executable).with_name("pseudoquote")
    ours = seconds(lambda _: run(program, "quote", BIBLE), range(3))
    peer = seconds(lambda _: run(sys.executable, "-c", PEER_QUOTE, folder / f"{BIBLE}.json"))
    yield "A new process printing one Bible quote", ours, peer


def ranking(corpus, unseen, folder):
    config, models = kenlm.Config(), []
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    for works in corpus.values():
        write_arpa(works, folder / "model.arpa")
        models.append(kenlm.Model(str(folder / "model.arpa"), config))

    def peer(passage):
        tokens = " ".join(PEER_TOKEN.findall(passage.lower()))
        return sorted(zip((model.score(tokens) for model in models), corpus, strict=True))

    judge = open_judge(corpus)
    for words, count in ((100, 1_000), (1_000, 150)):
        passages = cut_passages(unseen, words, count)
        times = seconds(judge.rank, passages), seconds(peer, passages)
        yield f"Ranking all authors for {words:,} words (KenLM)", *times


def duration(time_):
    return f"{time_:.2f} s" if time_ >= 0.1 else f"{time_ * 1000:.3g} ms"


def main():
    parser = command_line(__doc__)
    parser.add_argument("--outsiders", type=Path, help="other authors' books, for passages to rank")
    options = parser.parse_args()
    corpus = read_works(options.corpus)
    others = read_works(options.outsiders) if options.outsiders else corpus
    unseen = " ".join(work for works in others.values() for work in works)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        timings = itertools.chain(
            quoting(corpus, folder),
            rare_words(corpus, folder),
            training(next((options.corpus / BIBLE).iterdir()), folder),
            new_process(folder),
            ranking(corpus, unseen, folder),
        )
        rows = ([work, duration(a), duration(b), f"{b / a:,.1f}x"] for work, a, b in timings)
        print_table("Speed", ["Work", "pseudoquote", "Peer", "Faster by"], rows)
        kilobytes = run(sys.executable, "-c", PEER_MEMORY, *folder.glob("*.json"))
    print(
        f"\nmarkovify's peak memory with every author loaded: {int(kilobytes) * 1024 / 1e6:,.0f} MB"
    )


if __name__ == "__main__":
    main()
