"""EPUB books: the chapters in reading order."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from wordshell.corpora.readers.documents.prose import paragraph_records
from wordshell.corpora.readers.documents.web_page import paragraphs_of
from wordshell.corpora.readers.records import Records, Unreadable
from wordshell.corpora.readers.source import Source

NAME = "epub"
DECODES_ITSELF = True
# In XHTML these may close themselves, where an HTML parser would take the rest of the file for their content.
_EMPTY_ELEMENT = re.compile(r"<(?:title|script|style)\b[^<>]*/>")


def recognise(source: Source) -> bool:
    start = source.first_bytes
    return start.startswith(b"PK") and (source.suffix == ".epub" or b"application/epub+zip" in start[:100])


def _chapters(book: zipfile.ZipFile) -> list[str]:
    from lxml import etree

    def elements(file: str, tag: str) -> list[dict[str, str]]:
        found = etree.fromstring(book.read(file)).iterfind(f".//{{*}}{tag}")
        return [{str(key): str(value) for key, value in element.items()} for element in found]

    try:
        package = elements("META-INF/container.xml", "rootfile")[0]["full-path"]
        files = {item["id"]: unquote(item["href"]) for item in elements(package, "item")}
        spine = [files[item["idref"]] for item in elements(package, "itemref")]
    except (etree.XMLSyntaxError, LookupError) as error:
        raise Unreadable("a damaged EPUB", str(error)) from None
    return [posixpath.normpath(posixpath.join(posixpath.dirname(package), file)) for file in spine]


def _paragraphs(source: Source) -> Iterator[str]:
    with zipfile.ZipFile(io.BytesIO(source.whole_bytes())) as book:
        names = set(book.namelist())
        locked = book.read("META-INF/encryption.xml") if "META-INF/encryption.xml" in names else b""
        for name in _chapters(book):
            if name.encode() in locked:
                raise Unreadable("an EPUB locked by DRM")
            if name not in names:
                raise Unreadable("a damaged EPUB", f"{name} is missing")
            chapter = Source(source.path / name, book.getinfo(name).file_size, partial(book.open, name))
            yield from paragraphs_of(LexborHTMLParser(_EMPTY_ELEMENT.sub("", chapter.text())))


def read(source: Source) -> Records:
    return paragraph_records(_paragraphs(source), source)
