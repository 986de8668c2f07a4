"""Markdown's marks. Plain text borrows them freely, so every text is read as if it had them."""

import html
import re

_FRONT_MATTER = re.compile(r"\A\s{0,9}---\n(?=\w+:)(?:.*\n){1,40}?(?:---|\.\.\.)\n")
_TITLE = re.compile(r"^title: *[\"']?(.{1,200}?)[\"']?$", re.I | re.M)
_TAGS = "a|b|big|blockquote|br|center|cite|div|em|font|hr|i|img|p|sc|small|span|strong|sub|sup|u"

# Each is a hint that is quick to look for, a pattern, and its replacement. Patterns find the
# start of a line by its newline, which is many times faster than `^`.
_REWRITES = [
    (hint, re.compile(pattern), replacement)
    for hint, pattern, replacement in [
        (">", r"\n {0,3}(?:> ?)++", "\n"),
        ("`", r"\n```[\w+-]*\n(?:(?!```).*\n){0,500}+```(?=\n)", "\n"),
        ("<", r"<!--[^<>]*+>", ""),
        ("#", r"\n {0,3}#{1,6} +(.*)", r"\n\n# \1\n"),
        ("=", r"\n\n(.{1,200})\n={2,} *(?=\n)", r"\n\n# \1\n"),
        ("---", r"\n\n(.{1,200})\n-{3,} *(?=\n)", r"\n\n# \1\n"),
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


def strip_markdown(text: str) -> tuple[str | None, str]:
    """The title in the front matter, and the text with each heading alone and marked `# `.

    Asterisks stay, because they also mark footnotes.
    """
    title = None
    if front_matter := _FRONT_MATTER.match(text):
        title = found[1] if (found := _TITLE.search(front_matter[0])) else None
        text = text[front_matter.end() :]
    text = f"\n\n{text}\n"
    for hint, pattern, replacement in _REWRITES:
        if hint in text:
            text = pattern.sub(replacement, text)
    return title, _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
