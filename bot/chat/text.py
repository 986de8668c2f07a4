"""Make any text safe to show in Discord: never Markdown, and never past a limit."""

import re

# Discord's limits, counted here in UTF-16 units.
CONTENT_LIMIT = 2000
TITLE_LIMIT = 256
DESCRIPTION_LIMIT = 4096
FIELD_LIMIT = 1024
ALT_TEXT_LIMIT = 1024
CHOICE_LIMIT = 100
LABEL_LIMIT = 80
CUSTOM_ID_LIMIT = 100

_MARKUP = re.compile(
    r"""
    [\\*_~|`\[\]<>\#@]              # emphasis, code, links, tags, headings and mentions
    | :(?=\S) | \.(?=\w+/)          # emoji names, bare links and invites
    | ^[^\S\n]*(?:[-+]|\d+\.)       # list items
    """,
    re.VERBOSE | re.MULTILINE,
)


def escape(text: str, limit: int | None = None) -> str:
    """Text that Discord draws exactly as given, cut to `limit` after escaping."""
    escaped = _MARKUP.sub(lambda markup: f"{markup[0][:-1]}\\{markup[0][-1]}", text)
    return escaped if limit is None else fit(escaped, limit)


def unescape(markdown: str) -> str:
    """The text that `escape` was given, without any bold that was put around it."""
    return re.sub(r"\\(.)|\*\*", r"\1", markdown)


def fit(text: str, limit: int) -> str:
    """Cut text to `limit`, ending in an ellipsis. Alone, it suits places that draw no Markdown."""
    if size(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    ends_mid_escape = (len(kept) - len(kept.rstrip("\\"))) % 2
    return kept[: len(kept) - ends_mid_escape] + "…"


def size(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2
