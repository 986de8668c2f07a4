"""Find the words that a member asked for in an author's tour."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from random import Random

import numpy as np

from markov.arrays import Ints
from markov.errors import MarkovError, UnknownWordError
from markov.quoting.brief import LONGEST_START
from markov.quoting.draft import SHARED_WORDS, Piece
from markov.quoting.grammar import VERBS_OWED, track_states
from markov.quoting.joints import Joints
from markov.quoting.source import Source
from markov.text.joining import STOPS, capitalise_after_stops
from markov.text.tokens import BOUNDARY, is_word, tokenize
from markov.transitions import BOUNDARY_ID
from markov.vocabulary import Vocabulary

_LONGEST_PHRASE = 500
_LEAD_IN = np.arange(7)
_LEAD_INS_TRIED = 24
_VARIED = 6
_MOST_USES = 1_000


def read_phrase(text: str, *, marks: bool = False) -> list[str]:
    """Return a phrase's tokens from its first word to its last, or with `marks` to its end."""
    # With a word after it, a last "Mr." keeps its full stop.
    *tokens, _ = (token for token in tokenize(f"{text[:_LONGEST_PHRASE]} etc") if token != BOUNDARY)
    words = [place for place, token in enumerate(tokens) if is_word(token)]
    if not words:
        raise MarkovError("That has no words in it. Give a word or a short phrase.")
    return tokens[words[0] : None if marks else words[-1] + 1]


def spell_like_author(tokens: Sequence[str], vocabularies: Sequence[Vocabulary]) -> list[str]:
    """Respell `tokens` as the author does, dropping strange marks and refusing strange words."""
    spelt = []
    for token in tokens:
        known = [spelling for each in vocabularies if (spelling := each.respell(token))]
        if not known and is_word(token):
            raise UnknownWordError(token, _near_words(token.lower(), vocabularies))
        spelt += known[:1] if is_word(token) or token in ",;:—，、" or token in STOPS else []
    return spelt


def _near_words(word: str, vocabularies: Sequence[Vocabulary]) -> list[str]:
    spellings = {
        spelling.lower(): spelling
        for vocabulary in vocabularies
        for spelling in vocabulary.spellings()
        if abs(len(spelling) - len(word)) <= 3 and is_word(spelling)
    }
    # Comparing is slow, so only the words with the most letter pairs in common are compared.
    pairs = {f" {word} "[start : start + 2] for start in range(len(word) + 1)}
    padded = np.array([f" {token} " for token in spellings], np.str_)
    shared = sum((np.strings.find(padded, pair) >= 0 for pair in pairs), np.zeros(len(padded)))
    likely = [str(token).strip() for token in padded[np.argsort(shared, kind="stable")[-150:]]]
    return [spellings[token] for token in get_close_matches(word, likely, 4, cutoff=0.45)]


@dataclass(frozen=True)
class Phrase:
    """A `start` or `about`, and the gaps that follow it in each tour that has it."""

    tokens: list[str]
    words: int
    places: list[tuple[Source, Ints]]
    opens: bool

    @classmethod
    def about(cls, text: str, sources: Sequence[Source]) -> "Phrase":
        tokens, words = _read_steering(text, sources)
        found = [(source, source.gaps_after(tokens)) for source in sources]
        places = [(source, gaps[-1]) for source, gaps in found if len(gaps) == len(tokens)]
        if not places:
            raise MarkovError("This author never puts those words together. Try just one of them.")
        return cls(tokens, words, places, opens=False)

    @classmethod
    def start(cls, text: str, sources: Sequence[Source]) -> "Phrase":
        """Places follow as much of the phrase as the author ever wrote: its last word at least."""
        tokens, words = _read_steering(text, sources)
        places = [
            (source, _in_like_state(source, tokens, gaps))
            for source in sources
            for gaps in _longest_matches(source.gaps_after([BOUNDARY, *tokens]))
        ]
        if not places:
            raise UnknownWordError(tokens[-1], [])
        return cls(capitalise_after_stops(tokens), words, places, opens=True)

    @property
    def uses(self) -> int:
        return sum(len(gaps) for _, gaps in self.places)

    @cached_property
    def clauses(self) -> list[tuple[Source, Ints]]:
        """The clauses that hold the whole phrase, at their very beginning if it is an opening."""
        found, size = [], len(self.tokens)
        for source, gaps in self.places:
            ids = [source.vocabulary.find(token) or BOUNDARY_ID for token in self.tokens]
            firsts = gaps[:: len(gaps) // _MOST_USES + 1] - size
            spelt = source.usual_ids[source.tokens[firsts[:, None] + np.arange(size)]]
            firsts = firsts[(spelt == ids).all(axis=1)]
            if len(firsts) and len(numbers := source.clauses.holding(firsts, size, self.opens)):
                found.append((source, numbers))
        return found

    def piece(self, random: Random) -> Piece:
        """Pick one use of the phrase."""
        source, gap = self._pick(random)
        return Piece(source, gap - len(self.tokens), gap, self.words)

    def sequel(self, random: Random) -> Piece:
        """Pick one place to go on from the phrase."""
        source, gap = self._pick(random)
        return Piece(source, gap, gap, shared=max(self.words, SHARED_WORDS))

    def lead_ins(self, random: Random) -> tuple[Source, Joints]:
        """Return joints from which reading on soon reaches the phrase."""
        source, after = random.choice(self.places)
        picks = random.choices(range(len(after)), k=min(len(after), _LEAD_INS_TRIED))
        gaps = after[picks, None] - len(self.tokens) - _LEAD_IN
        gaps = gaps[np.logical_and.accumulate(source.tokens[gaps - 1] != BOUNDARY_ID, axis=1)]
        return source, Joints.of(source.describe(gaps), gaps)

    def read_on(self, piece: Piece) -> None:
        """Extend a piece that starts at a lead-in to the end of the phrase."""
        after = next(gaps for source, gaps in self.places if source is piece.source)
        piece.stop = int(after[after.searchsorted(piece.start + len(self.tokens))])
        piece.words = int(piece.source.vocabulary.is_word[piece.ids()].sum())

    def _pick(self, random: Random) -> tuple[Source, int]:
        source, gaps = random.choice(self.places)
        return source, int(gaps[random.randrange(len(gaps))])


def _read_steering(text: str, sources: Sequence[Source]) -> tuple[list[str], int]:
    tokens = read_phrase(text)
    words = sum(map(is_word, tokens))
    if words > LONGEST_START:
        raise MarkovError(f"That is too many words. Give {LONGEST_START} at most.")
    return spell_like_author(tokens, [source.vocabulary for source in sources]), words


def _longest_matches(matches: list[Ints]) -> list[Ints]:
    """Keep the longest match. If it is too rare to vary, keep the longest that is not, as well."""
    varied = [gaps for gaps in matches if len(gaps) >= _VARIED] or matches[:1]
    return matches[-1:] + [gaps for gaps in varied[-1:] if gaps is not matches[-1]]


def _in_like_state(source: Source, tokens: Sequence[str], gaps: Ints) -> Ints:
    """Prefer gaps where the sentence goes on, and still wants as many verbs as the phrase does."""
    ids = [source.vocabulary.find(token) for token in (BOUNDARY, *tokens, BOUNDARY)]
    state = track_states(source.roles[[id_ for id_ in ids if id_ is not None]])[-1]
    goes_on = (source.tokens[gaps] != BOUNDARY_ID) & (source.tokens[gaps + 1] != BOUNDARY_ID)
    merit = 2 * goes_on + ((source.states[gaps] ^ state) & VERBS_OWED == 0)
    best: Ints = gaps[merit == merit.max()]
    return best
