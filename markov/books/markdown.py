"""Markdown's marks. Plain text borrows them freely, so every text is read as if it had them."""

import html
import re

_FRONT_MATTER = re.compile(r"\A\s{0,9}---[ \t]*\n(?=\w+:)(?:.*\n){1,40}?(?:---|\.\.\.)[ \t]*\n")
_TITLE = re.compile(r"^title: *[\"']?(.{1,200}?)[\"']?[ \t]*$", re.I | re.M)
_TAGS = "a|b|big|blockquote|br|center|cite|div|em|font|hr|i|img|p|sc|small|span|strong|sub|sup|u"

# Each is a hint that is quick to look for, a pattern, and its replacement. Patterns find the
# start of a line by its newline, which is many times faster than `^`.
_REWRITES = [
    (hint, re.compile(pattern), replacement)
    for hint, pattern, replacement in [
        (">", r"\n {0,3}>[> ]*+", "\n"),
        ("`", r"\n```[\w+ -]*\n(?>(?:(?!```).*\n){0,500})``` *(?=\n)", "\n"),
        ("<", r"<!--[^<>]*+>", ""),
        ("#", r"\n {0,3}#{1,6} +(.*)", r"\n\n# \1\n"),
        ("=", r"\n\n(.{1,200})\n={2,}[ \t]*(?=\n)", r"\n\n# \1\n"),
        ("---", r"\n\n(.{1,200})\n-{3,}[ \t]*(?=\n)", r"\n\n# \1\n"),
        ("[", r"!\[[^\[\]]*+\]\([^()\n]*+\)", ""),
        ("[", r"\n {0,3}\[[^\[\]^\n]++\]: *(?:<|\w+:|[#/]).*", "\n"),
        ("[", r"\[([^\[\]]*+)\]\([^()\s]*+(?: \"[^\"\n]{0,200}\")?\)", r"\1"),
        ("[", r"\[(?!Illustration)([^\[\]]++)\]\[[\w -]{0,40}\]", r"\1"),
        ("<", r"<br ?/?>", "\n"),
        ("<", rf"</?(?:{_TAGS})(?: [^<>]{{0,300}}+)?/?>", ""),
        ("`", r"`([^`'\n]{1,200}+)`", r"\1"),
        ("~", r"~~", ""),
        ("\\", r"\\(?=[!-/:-@\[-`{-~\n])", ""),
        ("_", r"_", ""),
    ]
]
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[\da-fA-F]{1,6});")


def split_front_matter(text: str) -> tuple[str | None, str]:
    """The title that a block of metadata gives, and the text after that block."""
    if not (front_matter := _FRONT_MATTER.match(text)):
        return None, text
    title = _TITLE.search(front_matter[0])
    return title[1] if title else None, text[front_matter.end() :]


def strip_markdown(text: str) -> str:
    """The text with each heading alone and marked `# `. Asterisks, which also mark notes, stay."""
    text = f"\n\n{text}\n"
    for hint, pattern, replacement in _REWRITES:
        if hint in text:
            text = pattern.sub(replacement, text)
    return (
        _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        .removeprefix("\n\n")
        .removesuffix("\n")
    )
