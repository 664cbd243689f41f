"""What the readers of formatted documents share."""

from collections.abc import Iterable

from wordshell.corpora.readers.path_dates import date_in_path
from wordshell.corpora.readers.records import Choices, Record, Records
from wordshell.corpora.readers.source import Source


def paragraph_records(paragraphs: Iterable[str], source: Source, date: str | None = None) -> Records:
    yield Choices("a paragraph is a document")
    date = date or date_in_path(source)
    yield from (Record(text, date) for text in map(str.strip, paragraphs) if text)
