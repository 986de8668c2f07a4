"""Save a book, given as headings and paragraphs, in the ways that people do."""

import html
import io
import textwrap
import zipfile

CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
<rootfile full-path="OPS/book.opf"/></rootfiles></container>"""


def as_text(blocks, width=None, gap="\n\n"):
    """A block that starts with `# ` is a heading."""
    plain = (block.removeprefix("# ") for block in blocks)
    return gap.join(textwrap.fill(b, width, break_long_words=False) if width else b for b in plain)


def as_markdown(blocks):
    return "---\ntitle: A Tale\n---\n" + "\n\n".join(blocks) + "\n"


def as_html(blocks):
    body = "\n".join(
        f"<h2>{html.escape(block[2:])}</h2>"
        if block.startswith("# ")
        else f"<p>{html.escape(block)}</p>"
        for block in blocks
    )
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<html><head><title>A Tale</title>'
        f"<style>p {{margin: 0}}</style></head><body>{body}</body></html>"
    )


def as_epub(*chapters, extra=()):
    """Each chapter is a list of blocks. They are stored in the reverse of their reading order."""
    numbers = range(len(chapters))
    items = "".join(
        f'<item id="c{n}" href="part%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in reversed(numbers)
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<metadata><dc:title>A Tale</dc:title></metadata><manifest>{items}</manifest>"
        f"<spine>{spine}</spine></package>"
    )
    pages = {f"OPS/part {n}.xhtml": as_html(chapters[n]) for n in reversed(numbers)}
    return as_zip(
        {"META-INF/container.xml": CONTAINER, "OPS/book.opf": package, **pages, **dict(extra)}
    )


def as_zip(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()
