"""Invented books: seeded nonsense with a vocabulary and habits of its own."""

import itertools
import random

_GRAMMAR = ["the", "and", "of", "a", "to", "in", "was", "she", "with", "that", "for", "not"]
_SYLLABLES = [c + v for c in "bdfglmprstvz" for v in ("a", "e", "i", "o", "u", "ar", "en", "ol")]


def invented_book(words=5000, author="quill", seed=0):
    """About `words` words, one paragraph a line. Books by one `author` share their style."""
    style = random.Random(author)
    coined = ["".join(style.choices(_SYLLABLES, k=3)) for _ in range(60 + int(8 * words**0.5))]
    vocabulary = _GRAMMAR + coined
    weights = list(itertools.accumulate(1 / rank for rank in range(2, len(vocabulary) + 2)))
    chance = random.Random(f"{author} {seed}")
    stream = iter(chance.choices(vocabulary, cum_weights=weights, k=words))
    sentences = []
    while sentence := list(itertools.islice(stream, chance.randint(8, 24))):
        sentences.append(" ".join(sentence).capitalize() + ".")
    return "\n".join(" ".join(sentences[at : at + 5]) for at in range(0, len(sentences), 5))
