"""Project Gutenberg's header, licence and credits."""

import re

from markov.books.draft import Draft

KIND = "Project Gutenberg boilerplate"
_START = re.compile(r"\W*START OF TH(?:E|IS) PROJECT GUTENBERG|\W*END\W*THE SMALL PRINT", re.I)
_END = re.compile(r"\W*END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.I)
_TITLE = re.compile(r"Title: (.{1,200}?)(?: (?:Authors?|Release date|Language):|$)", re.I)
_CREDIT = re.compile(
    r"\W*(?:(?:this )?(?:e-?text|e-?book|file|text) (?:was )?)?"
    r"(?:produced|prepared|transcribed|scanned|digiti[sz]ed|proof(?:read|ed))"
    r"(?: and \w+)? (?:by|from)\b"
    r"|.*(?:project gutenberg|gutenberg\.(?:org|net)|distributed proofread|\be-?text\b)",
    re.I,
)
_CREDITS_REACH = 12  # Paragraphs at either end in which a volunteer may sign.


def strip_boilerplate(draft: Draft) -> str | None:
    """Remove everything outside the markers, and return the title that the header gives."""
    title = None
    boilerplate: list[int] = []
    # Several ebooks pasted into one file have several pairs of markers.
    outside_since: int | None = 0
    started = False
    for at, text in enumerate(draft.paragraphs):
        if outside_since is not None and _START.match(text):
            header = draft.paragraphs[outside_since:at]
            title = title or next((m[1] for m in map(_TITLE.match, header) if m), None)
            boilerplate += range(outside_since, at + 1)
            outside_since, started = None, True
        elif (outside_since is None or not started) and _END.match(text):
            outside_since, started = at, True
    if started and outside_since is not None:
        boilerplate += range(outside_since, len(draft.paragraphs))
    draft.drop_at(KIND, boilerplate)
    if started:
        _drop_credits(draft)
    return title


def _drop_credits(draft: Draft) -> None:
    positions = range(len(draft.paragraphs))
    ends = [*positions[:_CREDITS_REACH], *positions[-_CREDITS_REACH:]]
    draft.drop_at(KIND, [at for at in ends if _CREDIT.match(draft.paragraphs[at])])
