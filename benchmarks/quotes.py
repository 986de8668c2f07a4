"""The quality of default quotes, beside markovify's: `python -m benchmarks.quotes [AUTHOR...]`."""

import re
from collections import defaultdict
from random import Random, seed
from statistics import mean, median

import markovify

from benchmarks.common import command_line, open_writer, print_table, read_works
from benchmarks.fluency import FluencyJudge

JUDGED_LENGTHS = range(10, 26)
REAL, OURS, DEFAULT_PEER = "Real sentences", "pseudoquote", "markovify, order 2"
WORD = re.compile(r"\w+(?:'\w+)*")


def words_of(text):
    return WORD.findall(text.lower().replace("’", "'"))


class Books:
    """An author's words without case or punctuation, for finding what was copied."""

    def __init__(self, text):
        self.words = words_of(text)
        self._places = defaultdict(list)
        for place, triple in enumerate(
            zip(self.words, self.words[1:], self.words[2:], strict=False)
        ):
            self._places[triple].append(place)

    def longest_copy(self, words):
        longest = 2
        for start in range(len(words)):
            for place in self._places.get(tuple(words[start : start + 3]), ()):
                while (wanted := words[start : start + longest + 1]) == self.words[
                    place : place + longest + 1
                ] and len(wanted) > longest:
                    longest += 1
        return longest


def write_with_each_system(author, text, count):
    """`count` tries by each system. One that gave nothing is None."""
    writer, random = open_writer(author), Random(0)
    peers = {order: markovify.Text(text, state_size=order).compile() for order in (2, 3)}
    real = peers[2].sentence_split(" ".join(text.split()))
    systems = {
        REAL: random.sample(real, min(len(real), 5 * count)),
        OURS: [writer.write(seed=random.getrandbits(32)) for _ in range(count)],
    }
    for order, peer in peers.items():
        systems[f"markovify, order {order}"] = [peer.make_sentence() for _ in range(count)]
    return systems


def match_lengths(systems, count):
    """Choose up to `count` sentences from each system, with the same lengths in all."""
    pools = {name: defaultdict(list) for name in systems}
    for name, sentences in systems.items():
        for sentence in filter(None, sentences):
            pools[name][len(sentence.split())].append(sentence)
    chosen = {name: [] for name in systems}
    for length in [*JUDGED_LENGTHS] * count:
        if len(chosen[OURS]) < count and all(pool[length] for pool in pools.values()):
            for name, pool in pools.items():
                chosen[name].append(pool[length].pop())
    return chosen


def measure(tries, books, real):
    quotes = [words_of(quote) for quote in tries if quote]
    copies = [books.longest_copy(words) for words in quotes]
    shares = [copy / max(len(words), 1) for copy, words in zip(copies, quotes, strict=True)]
    used = [word for words in quotes for word in words]
    real_words = words_of(" ".join(real))[: len(used)]
    return {
        "No answer": 1 - len(quotes) / len(tries),
        "Median words": median(map(len, quotes)),
        "Copied, mean": mean(shares),
        "Copied, most": max(shares),
        "Longest copy": max(copies),
        "Different": len(set(filter(None, tries))) / len(quotes),
        "Vocabulary": len(set(used[: len(real_words)])) / len(set(real_words)),
    }


COLUMNS = {  # How to print each figure, and which author's is the worst.
    "Loss above real": ("{:+.2f}", max),
    "No answer": ("{:.1%}", max),
    "Median words": ("{:.0f}", min),
    "Copied, mean": ("{:.0%}", max),
    "Copied, most": ("{:.0%}", max),
    "Longest copy": ("{:.0f}", max),
    "Different": ("{:.1%}", min),
    "Vocabulary": ("{:.0%}", min),
}


def report(figures):
    rows = [
        [
            name,
            *(
                f"{form.format(mean(values))} ({form.format(worst(values))})"
                for column, (form, worst) in COLUMNS.items()
                if (values := [author[column] for author in authors])
            ),
        ]
        for name, authors in figures.items()
    ]
    print_table("Quotes: mean over authors (worst author)", ["", *COLUMNS], rows)
    ours, peer = (mean(a["Loss above real"] for a in figures[n]) for n in (OURS, DEFAULT_PEER))
    print(f"\nGap closed between markovify's default and real sentences: {1 - ours / peer:.0%}")


def main():
    parser = command_line(__doc__)
    parser.add_argument("authors", nargs="*")
    parser.add_argument("--count", type=int, default=1_000, help="quotes for each author")
    parser.add_argument("--judged", type=int, default=64, help="how many of them distilgpt2 reads")
    options = parser.parse_args()
    seed(0)  # markovify has no seed of its own.
    corpus, judge, figures = read_works(options.corpus), FluencyJudge(), defaultdict(list)
    for author in options.authors or corpus:
        text = "\n".join(corpus[author]).translate(str.maketrans("“”‘’", "\"\"''", "_"))
        systems, books = write_with_each_system(author, text, options.count), Books(text)
        losses = {
            name: judge.loss(some) for name, some in match_lengths(systems, options.judged).items()
        }
        real = systems.pop(REAL)
        for name, tries in systems.items():
            above = losses[name] - losses[REAL]
            figures[name].append({"Loss above real": above, **measure(tries, books, real)})
    report(figures)


if __name__ == "__main__":
    main()
