"""Facebook's `messages.htm`, and the thread files that replaced it in late 2017."""

import re

from selectolax.lexbor import LexborNode

from wordshell.corpora.readers.markup import is_html, parse_in_pieces, text_of
from wordshell.corpora.readers.records import Record, Records, Skipped
from wordshell.corpora.readers.source import Source

NAME = "facebook-legacy-html"
_BETWEEN_MESSAGES = re.compile(r'</p>\s*(?=<div class="message")')


def recognise(source: Source) -> bool:
    return is_html(source) and 'class="thread"' in source.head and 'class="message' in source.head


def _message(header: LexborNode, columns: dict[str, str]) -> Record:
    """The text is in the paragraphs after the header, not inside it."""
    paragraphs, node = [], header.next
    while node is not None and node.tag != "div":
        if node.tag == "p":
            paragraphs.append(text_of(node))
        node = node.next
    date, author = (text_of(header.css_first(f"span.{field}")) for field in ("meta", "user"))
    return Record("\n".join(paragraphs), date or None, author, columns)


def _threads(source: Source) -> list[tuple[str, list[Record]]]:
    """Each thread's name and messages, newest first. A thread may go on in the next piece of the page."""
    threads: list[tuple[str, list[Record]]] = []
    for page in parse_in_pieces(source, _BETWEEN_MESSAGES):
        for node in page.css("div.thread, div.message"):
            if "thread" in (node.attributes["class"] or "").split():
                threads.append(
                    (node.text(deep=False).strip().removeprefix("Participants: ") or source.path.stem, [])
                )
            elif threads:
                chat, records = threads[-1]
                records.append(_message(node, {"chat": chat}))
    return threads


def read(source: Source) -> Records:
    seen = set()
    for chat, records in _threads(source):
        records.reverse()
        identity = chat, *(record[:3] for record in records)
        yield from (
            (Skipped("repeated thread", record.text) for record in records) if identity in seen else records
        )
        seen.add(identity)
