"""Bytes to text, for every file that anyone hands to the project."""

from markov.errors import UnreadableBookError

_ADVICE = "Save it as plain text and try again."
_KINDS = {
    "application/pdf": "a PDF",
    "application/zip": "a ZIP archive",
    "image/": "an image",
    "audio/": "a sound recording",
    "video/": "a video",
}


def decode(raw: bytes, name: str = "") -> str:
    """The text of a file in any common encoding, with `\\n` ending each line.

    `name` appears in the error that says why a file is not text.
    """
    import chardet

    subject = describe(name)
    found = chardet.detect(raw, max_bytes=max(len(raw), 1), prefer_superset=True)
    if found["encoding"] is None:
        media_type = found["mime_type"] or ""
        kinds = (kind for prefix, kind in _KINDS.items() if media_type.startswith(prefix))
        raise UnreadableBookError(f"{subject} is {next(kinds, 'binary data')}, not text. {_ADVICE}")
    text = raw.decode(found["encoding"], errors="replace").replace("\ufeff", "")
    if not text or text.isspace():
        raise UnreadableBookError(f"{subject} is empty. Choose a file with text in it.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def describe(name: str) -> str:
    """How a message refers to a file, which may have no name."""
    return f"“{name}”" if name else "The file"
