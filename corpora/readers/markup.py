"""HTML for the readers."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from wordshell.corpora.readers.base import Source


def is_html(source: Source) -> bool:
    return bool(
        re.match(r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|div|meta)\b", source.head)
    )


def parse(markup: str) -> LexborHTMLParser:
    """With a line feed wherever the page would break a line."""
    return LexborHTMLParser(re.sub(r"(?i)<(?=br\b|/div>|/p>|/li>|/tr>)", "\n<", markup))


def text_of(node: LexborNode | None) -> str:
    return re.sub(r"\s*\n\s*", "\n", node.text().strip()) if node else ""
