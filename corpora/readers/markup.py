"""HTML for the readers."""

import html
import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from wordshell.corpora.limits import check_record_size
from wordshell.corpora.readers.source import Source

PIECE_CHARACTERS = 1 << 20


def is_html(source: Source) -> bool:
    """A whole page, or a part of one. In XML, `body` and `div` may be anything."""
    if re.match(r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)[\s>]", source.head):
        return True
    return source.suffix != ".xml" and bool(re.match(r"(?i)\s*<(?:head|body|div|meta)[\s>]", source.head))


def parse(markup: str) -> LexborHTMLParser:
    """With a line feed wherever the page would break a line."""
    return LexborHTMLParser(re.sub(r"(?i)<(?=br\b|/div>|/p>|/li>|/tr>)", "\n<", markup))


def parse_in_pieces(source: Source, cut: re.Pattern[str]) -> Iterator[LexborHTMLParser]:
    """A long page as several, since its tree takes twenty times its size. Each ends where a `cut` does."""
    pending = ""
    for block in source.blocks():
        pending += block
        end = max(
            (match.end() for match in cut.finditer(pending, max(len(pending) - len(block), 0))), default=0
        )
        if len(pending) >= PIECE_CHARACTERS and end:
            yield parse(pending[:end])
            pending = pending[end:]
        check_record_size(len(pending), "a message")
    yield parse(pending)


def text_of(node: LexborNode | None) -> str:
    return re.sub(r"\s*\n\s*", "\n", node.text().strip()) if node else ""


_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{2,6}|#x[\da-fA-F]{2,5});")


def unescape(text: str) -> str:
    """Undo the HTML escaping that APIs leave in dumps, but not in `this&that`."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text
