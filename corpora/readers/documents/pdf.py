"""PDF: the text of each page, in paragraphs, without running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator

from wordshell.corpora.readers.documents.paragraphs import paragraphs, with_whole_words
from wordshell.corpora.readers.documents.prose import paragraph_records
from wordshell.corpora.readers.records import Caution, Records, Unreadable
from wordshell.corpora.readers.source import Source
from wordshell.corpora.wording import counted

NAME = "pdf"
DECODES_ITSELF = True
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]")  # PDFium's marks for one, in place of the line end too
_SENTENCE_END = re.compile(r"""[.!?:。！？]["'”’)]?$""")


def recognise(source: Source) -> bool:
    return source.first_bytes.startswith(b"%PDF-")


def _pages(source: Source) -> list[list[str]]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(source.whole_bytes()) as document:
            texts = [page.get_textpage().get_text_bounded() for page in document]
    except pypdfium2.PdfiumError as error:
        raise Unreadable("a damaged or locked PDF", str(error).rstrip(".")) from None
    lines = (_LINE_END_HYPHEN.sub("-\n", text).splitlines() for text in texts)
    return [list(filter(None, map(str.strip, page))) for page in lines]


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """A running head is a first or last line that, numbers aside, stands on many pages."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "", line).strip()

    edges = Counter(edge for page in pages for edge in set(map(shape, page[:1] + page[-1:])))
    running = {""} | {edge for edge, count in edges.items() if count >= max(3, len(pages) / 3)}
    for page in pages:
        for at, line in enumerate(page):
            is_margin = at in (0, len(page) - 1) and len(page) > 1 and shape(line) in running
            if not is_margin:
                yield line


def _with_breaks(lines: list[str]) -> Iterator[str]:
    """A PDF has no paragraphs, so a blank line is put after each line that stops short."""
    width = sorted(map(len, lines))[len(lines) * 3 // 4]
    for line in lines:
        yield line
        full = 0.9 if _SENTENCE_END.search(line) else 0.6
        if (len(line) < full * width or width < 40) and not line.endswith("-"):
            yield ""


def read(source: Source) -> Records:
    pages = _pages(source)
    if not (lines := list(_without_margins(pages))):
        raise Unreadable("a PDF without text", "if it is a scan, run it through OCR first")
    if 4 * (empty := pages.count([])) > len(pages):
        yield Caution(f"no text on {counted(empty, 'page')}, which may be scans")
    yield from paragraph_records(paragraphs(with_whole_words(_with_breaks(lines), "\n".join(lines))), source)
