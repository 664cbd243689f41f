"""Plain text: a line is a document, unless the file is prose wrapped at a fixed width."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from wordshell.corpora.readers.markup import is_html
from wordshell.corpora.readers.records import Choices, Record, Records
from wordshell.corpora.readers.source import Source

NAME = "text"
SUFFIXES = (".txt", ".md", ".markdown", ".text", ".rst")
_DATE_IN_NAME = re.compile(r"(?<!\d)((?:1[6-9]|20)\d\d)([-_. ]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])(?!\d)")
_OTHER_DATE_IN_NAME = re.compile(
    r"(?<!\d)(?:\d\d?([-.])\d\d?\1\d{4}|\d{4}-(?:0[1-9]|1[0-2])|^(?:1[6-9]|20)\d\d)(?!\d)"
)


def _is_wrapped(head: str) -> bool:
    """Whether there are paragraphs whose lines end where the next word would not have fitted."""
    lines = [line.rstrip() for line in head.split("\n")]
    pairs = [(line, following) for line, following in pairwise(lines) if line and following]
    if not pairs or "" not in lines[1:-1]:
        return False
    width = sorted(len(line) for line, _ in pairs)[len(pairs) * 9 // 10]
    full = sum(len(line) + len(following.split()[0]) >= 0.85 * width for line, following in pairs)
    mid_sentence = sum(line[-1] not in '.!?"' for line, _ in pairs)
    return 40 <= width <= 130 and full > 0.6 * len(pairs) and mid_sentence > 0.6 * len(pairs)


def _paragraphs(lines: Iterator[str]) -> Iterator[str]:
    return (" ".join(group) for has_text, group in groupby(map(str.strip, lines), bool) if has_text)


def _date_in_name(name: str, in_folder: bool) -> str | None:
    if match := _DATE_IN_NAME.search(name):
        return f"{match[1]}-{match[3]}-{match[4]}"
    return (
        match[0] if (match := _OTHER_DATE_IN_NAME.search(name)) and (in_folder or len(match[0]) > 4) else None
    )


def recognise(source: Source) -> bool:
    return bool(source.head) and (source.suffix in SUFFIXES or (source.named and not is_html(source)))


def read(source: Source) -> Records:
    wrapped = _is_wrapped(source.head)
    date = _date_in_name(source.path.name, not source.named)
    unit = "paragraph" if wrapped else "line"
    yield Choices(f"a {unit} is a document, dated by file name" if date else f"a {unit} is a document")
    texts = _paragraphs(source.lines()) if wrapped else filter(None, map(str.strip, source.lines()))
    yield from (Record(text, date) for text in texts)
