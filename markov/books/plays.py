"""Plays and dialogues: the speeches stay, and who says them and how goes."""

import re
from collections import Counter

from markov.books.draft import Draft

_CAPITALS = r"[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я'’-]+"
_SHOUTED = (
    rf"(?:(?:MRS?|DR|ST)\. |\d )?{_CAPITALS}(?:(?:,? |, and | and | & ){_CAPITALS}| \d){{0,4}}"
)
_TITLED = r"(?:(?:Mrs?|Dr|St)\. |\d )?[A-ZÀ-ÞА-Я][\w'’-]+(?: (?:and |of )?[A-ZÀ-ÞА-Я][\w'’-]+){0,3}"
_ASIDE = r"(?: ?\([^()]{0,200}\))?"
_SPEAKER = re.compile(
    rf"(?:({_SHOUTED}){_ASIDE} ?(?:[.:]|,?$|(?= [^a-zA-Z]| [A-Z][^A-Z]))|({_TITLED}){_ASIDE} ?[.:])"
    rf"(?: |$|--|—){_ASIDE}"
)
_DIRECTION = re.compile(
    r"(?:Re-enter|Enter|Exit|Exeunt|Manet|Manent|Flourish|Alarums?|Sennet|Curtain|SCENE|Scene)\b"
    r"|\([^()]*\)\.?$"
)
_FEWEST_SPEECHES = 3  # For a name to be a speaker's.
_CAST_SHARE = 0.15  # Of paragraphs that open with a speaker's name, for a book to be a play.


def strip_play(draft: Draft) -> None:
    """Remove speakers' names and stage directions, if the book is a play."""
    names = [_speaker(text) for text in draft.paragraphs]
    speeches = Counter(filter(None, names))
    cast = {name for name, count in speeches.items() if count >= _FEWEST_SPEECHES}
    if len(cast) < 2 or sum(speeches[name] for name in cast) < _CAST_SHARE * len(names):
        return
    first = next(at for at, name in enumerate(names) if name in cast)
    draft.drop_at("front matter", range(_last_scene(draft.paragraphs[:first])))
    draft.drop("stage directions", _DIRECTION.match)
    draft.edit("speaker names", lambda text: _without_speaker(text, cast))


def _last_scene(paragraphs: list[str]) -> int:
    """Where the first scene opens, given everything before the first speech."""
    scenes = (at for at, text in enumerate(paragraphs) if re.match("ACT|SCENE|Scene", text))
    return max(scenes, default=0)


def _speaker(text: str) -> str | None:
    found = _SPEAKER.match(text)
    return (found[1] or found[2]) if found else None


def _without_speaker(text: str, cast: set[str]) -> str:
    found = _SPEAKER.match(text)
    # A name in capitals needs no second speech to be believed.
    if found and (found[1] or found[2] in cast):
        return text[found.end() :]
    return text
