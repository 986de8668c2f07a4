"""Plays and dialogues: the speeches stay, and who says them and how goes."""

import re
from collections import Counter
from collections.abc import Iterable

from markov.books.draft import Draft

_CAPITALS = r"[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я'’-]{1,30}(?<!['’-])(?![\w'’])"
_NAME = r"[A-ZÀ-ÞА-Я][\w'’-]{1,30}"
_MORE_CAPITALS = rf"(?:,? |,? and | & ){_CAPITALS}| \d"
_SHOUTED = rf"(?:(?:MRS?|DR|ST)\. |\d )?{_CAPITALS}(?>(?:{_MORE_CAPITALS}){{0,4}})"
_TITLED = rf"(?:(?:Mrs?|Dr|St)\. |\d )?{_NAME}(?: (?:and |of )?{_NAME}){{0,3}}"
_SOUNDS = "Flourish|Alarums?|Sennet|Drums?|Thunder|Trumpets?"
_ASIDE = r"(?: ?\([^()]{0,200}\)| ?\[[^\[\]]{0,200}\])?"
_SPEAKER = re.compile(
    rf"(?!ACT\b|SCENE\b|{_SOUNDS})\*{{0,2}}(?:({_SHOUTED}){_ASIDE} ?(?:[.:]|,?$|(?=\*| [^a-z]))"
    rf"|({_TITLED}){_ASIDE} ?[.:])\*{{0,2}}[.:]?(?: |$|--|—){_ASIDE}"
)
_INNER_SPEAKER = re.compile(rf" (?<=[^\w ] )(?<![A-Z]\. )(?=({_CAPITALS}(?: {_CAPITALS})?)[.:] )")
_OPENING = re.compile(r"\W*(?:(?:the )?prologue|induction|first act|act (?:i|1|one))\b", re.I)
_PARTS = re.compile(r"\W*(?:dramatis person|(?:the )?(?:persons|characters)\b)", re.I)
_DIRECTION = re.compile(
    r"(?:[^.]{1,60}\. ){0,3}(?:Re-enter|Enter|Exit|Exeunt)\b"
    rf"|(?:{_SOUNDS}|Manet|Manent|Curtain|SCENE|Scene)\b|\([^()]*\)\.?$"
)
_LAST_EXIT = re.compile(r" (?<=[^\w ] )(?:Exit|Exeunt)\b[^.]{0,60}\.?$")
_FEWEST_SPEECHES = 3  # For a name to be a speaker's.
_CAST_SHARE = 0.15  # Of paragraphs that open with a speaker's name, for a book to be a play.
_SPEECH_LENGTH = 600  # Characters, on average, at most.


class Cast:
    """The speakers of a play. A book that is not one has none."""

    def __init__(self, paragraphs: list[str]) -> None:
        speeches = _regulars(filter(None, map(_speaker, paragraphs)))
        is_play = len(speeches) > 1 and speeches.total() >= _CAST_SHARE * len(paragraphs)
        self.names = set(speeches) if is_play else set()

    def is_speech(self, text: str) -> bool:
        """Whether `text` opens with a speaker's name."""
        return bool(self.names) and _speaker(text) in self.names

    def without_speaker(self, text: str) -> str:
        """`text` less the name that opens it. One in capitals may be that of a walk-on part."""
        found = _SPEAKER.match(text)
        if not found or not (found[1] or found[2] in self.names):
            return text
        speech = text[found.end() :]
        chorus = _SPEAKER.match(speech)  # Two may speak together, or one may begin a SONG.
        return speech[chorus.end() :] if chorus and chorus[1] else speech


def part_speeches(draft: Draft) -> None:
    """Give each speech a paragraph, in a play that is printed without gaps between them."""
    sample = draft.paragraphs[:: len(draft.paragraphs) // 200 + 1]
    speeches = _regulars(name for text in sample for name in _INNER_SPEAKER.findall(text))
    if len(speeches) > 1 and speeches.total() * _SPEECH_LENGTH > sum(map(len, sample)):
        parts = (_INNER_SPEAKER.split(text)[::2] for text in draft.paragraphs)
        draft.paragraphs = [speech for speeches in parts for speech in speeches]


def strip_directions(draft: Draft, cast: Cast) -> None:
    """Remove the list of parts before a play, and directions that no brackets mark."""
    if not cast.names:
        return
    draft.drop_at("front matter", range(_curtain_up(draft.paragraphs, cast)))
    settings = [at + 1 for at, text in enumerate(draft.paragraphs[:-1]) if text == "SCENE"]
    draft.drop_at(
        "stage directions", [at for at in settings if not cast.is_speech(draft.paragraphs[at])]
    )
    draft.drop("stage directions", lambda text: _DIRECTION.match(text) and not cast.is_speech(text))
    draft.edit("stage directions", lambda text: _LAST_EXIT.sub("", text))


def _curtain_up(paragraphs: list[str], cast: Cast) -> int:
    """Where the first act or the prologue is announced, with a speech close behind."""
    for at, text in enumerate(paragraphs[: len(paragraphs) // 4]):
        if len(text) < 100 and _OPENING.match(text):
            soon = paragraphs[at + 1 : at + 8]
            if any(map(cast.is_speech, soon)) and not any(map(_PARTS.match, soon)):
                return at
    return 0


def _speaker(text: str) -> str | None:
    found = _SPEAKER.match(text)
    return (found[1] or found[2]) if found else None


def _regulars(names: Iterable[str]) -> Counter[str]:
    return Counter({name: n for name, n in Counter(names).items() if n >= _FEWEST_SPEECHES})
