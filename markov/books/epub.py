"""EPUB to plain text: its chapters in reading order, without ever unpacking to disk."""

import posixpath
import zlib
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from markov.books.decoding import decode, describe
from markov.books.html import read_html
from markov.errors import UnreadableBookError

LARGEST_EPUB = 30 * 2**20
"""The most bytes of text and markup that an EPUB may unpack to. Pictures do not count."""

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_LARGEST_XML = 2 * 2**20
_DAMAGE = (BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, LookupError, ValueError)


def read_epub(raw: bytes, name: str) -> tuple[str | None, str]:
    """An EPUB's title and its text."""
    try:
        with ZipFile(BytesIO(raw)) as archive:
            return _Epub(archive, name).read()
    except (*_DAMAGE, NotImplementedError):
        raise UnreadableBookError(
            f"{describe(name)} is a damaged EPUB or ZIP file. Download or export it again."
        ) from None


class _Epub:
    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive = archive
        self._subject = describe(name)

    def read(self) -> tuple[str | None, str]:
        if _CONTAINER not in self._archive.namelist():
            raise UnreadableBookError(
                f"{self._subject} is a Word document or another ZIP archive, not an EPUB. "
                "Save the book as plain text, Markdown, HTML or EPUB."
            )
        path = self._xml(_CONTAINER).findall(".//{*}rootfile")[0].attrib["full-path"]
        package = self._xml(path)
        chapters = _chapters(package, posixpath.dirname(path))
        self._refuse_locked(chapters)
        self._refuse_larger(chapters, LARGEST_EPUB)
        pages = (page for page in map(self._unpack, chapters) if page.strip())
        text = "\n\n".join(read_html(decode(page))[1] for page in pages)
        return package.findtext(".//{*}title"), text

    def _refuse_locked(self, chapters: list[str]) -> None:
        if _ENCRYPTION not in self._archive.namelist():
            return
        references = self._xml(_ENCRYPTION).iterfind(".//{*}CipherReference")
        if not {unquote(item.get("URI", "")) for item in references}.isdisjoint(chapters):
            raise UnreadableBookError(f"{self._subject} is locked with DRM. Use a copy without it.")

    def _refuse_larger(self, paths: list[str], limit: int) -> None:
        if sum(self._archive.getinfo(path).file_size for path in paths) > limit:
            raise UnreadableBookError(
                f"{self._subject} unpacks to more than {limit // 2**20} MB of text. "
                "Add it in smaller parts."
            )

    def _xml(self, path: str) -> etree._Element:
        self._refuse_larger([path], _LARGEST_XML)
        return etree.fromstring(self._unpack(path), etree.XMLParser(resolve_entities=False))

    def _unpack(self, path: str) -> bytes:
        member = self._archive.getinfo(path)
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile  # EPUB allows no passwords, and no other compression.
        with self._archive.open(member) as file:
            # Asking for the stated size bounds the work even if the archive lies about it.
            return file.read(member.file_size)


def _chapters(package: etree._Element, folder: str) -> list[str]:
    """The archive's paths of the pages that a reader turns through."""
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    spine = (ref for ref in package.iterfind(".//{*}itemref") if ref.get("linear") != "no")
    pages = (items[ref.get("idref")] for ref in spine)
    paths = (
        posixpath.normpath(posixpath.join(folder, unquote(page.attrib["href"])))
        for page in pages
        if "html" in page.get("media-type", "html")
        and "nav" not in page.get("properties", "").split()
    )
    return list(dict.fromkeys(paths))
