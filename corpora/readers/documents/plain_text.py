"""Plain text and Markdown: a line is a document, or a paragraph if lines are wrapped, or a short article."""

import re
from collections.abc import Iterator
from itertools import islice

from wordshell.corpora.readers.documents import markdown
from wordshell.corpora.readers.documents.not_prose import PROSE_SUFFIXES, has_speakers, looks_like
from wordshell.corpora.readers.documents.paragraphs import (
    is_hyphenated,
    is_wrapped,
    paragraphs,
    with_whole_words,
)
from wordshell.corpora.readers.message_text import Markup, own_words
from wordshell.corpora.readers.path_dates import date_in_path
from wordshell.corpora.readers.records import Caution, Choices, Lines, Record, Records, Unreadable
from wordshell.corpora.readers.source import HEAD_BYTES, Source

NAME = "text"
COLLECTION_FILES = 10  # So many short files together are articles or notes, even if nothing dates them.
_FILE_TYPE = re.compile(r"\.[a-z][a-z\d]{0,9}")
_PARAGRAPH_BREAK = re.compile(r"\S[ \t]*\n\s*\n\s*\S")


def recognise(source: Source) -> bool:
    has_no_type = not _FILE_TYPE.fullmatch(source.suffix)
    return bool(source.head) and (source.named or source.suffix in PROSE_SUFFIXES or has_no_type)


def _is_article(source: Source, is_dated: bool) -> bool:
    """A short file with paragraphs, in a collection. A list of posts has no blank lines."""
    in_collection = not source.named and (is_dated or len(source.neighbours) >= COLLECTION_FILES)
    is_short = len(source.first_bytes) < HEAD_BYTES
    return in_collection and is_short and bool(_PARAGRAPH_BREAK.search(source.head))


def _texts(source: Source, lines: Iterator[str], wrapped: bool) -> Iterator[str]:
    is_markdown = source.suffix in markdown.SUFFIXES
    if is_markdown:
        lines = markdown.prose_lines(lines)
    if wrapped or is_hyphenated(source.head):
        lines = with_whole_words(lines, source.head)
    texts = paragraphs(lines) if wrapped else map(str.strip, lines)
    if is_markdown:
        texts = (own_words(text, Markup.MARKDOWN | Markup.HTML).strip() for text in texts)
    return filter(None, texts)


def read(source: Source) -> Records:
    fields, front_lines = markdown.front_matter(source.head)
    if not (source.options.format or front_lines):
        if kind := looks_like(source):
            raise Unreadable(f"looks like {kind}", "--format text reads it all the same")
        if source.named and has_speakers(source):
            yield Caution("most lines start with a speaker's name, which counts as a word and not an author")
    own_date = fields.pop("date", None) or fields.pop("created", None)
    date, author = own_date or date_in_path(source), fields.pop("author", None)
    wrapped = is_wrapped(source.head)
    texts = _texts(source, islice(source.lines(), front_lines, None), wrapped)
    unit = "paragraph" if wrapped else "line"
    if _is_article(source, bool(date)):
        unit, texts = "file", iter(["\n".join(texts)])
    dated_by = ", dated by file name" if date and not own_date else ""
    yield Choices(f"a {unit} is a document{dated_by}")
    needs_mending = front_lines or source.suffix in markdown.SUFFIXES or is_hyphenated(source.head)
    if unit == "line" and not needs_mending:
        yield from (Lines(block, date) for block in source.line_blocks())
    else:
        yield from (Record(text, date, author, fields or None) for text in texts)
