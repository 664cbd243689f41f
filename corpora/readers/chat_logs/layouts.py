"""Reading a chat log from a description of its layout."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from wordshell.corpora.readers.path_dates import date_in_path
from wordshell.corpora.readers.records import ChatName, Record, Records, Skipped
from wordshell.corpora.readers.source import Source

OPENING_LINES = 8  # room for a title, the day of saving and a first day, with blank lines between
SAMPLE_LINES = 500
_DOWNLOADED_AGAIN = re.compile(r"(?: ?\(\d+\)|-\d| [2-9]|(?: -)? [Cc]opy(?: \d)?)$")

# A header and the lines up to the next one. Lines before the first header have None.
Entry = tuple[re.Match[str] | None, list[str]]


def entries(lines: Iterable[str], header: re.Pattern[str]) -> Iterator[Entry]:
    current, more = None, list[str]()
    for line in lines:
        if found := header.match(line):
            yield current, more
            current, more = found, []
        else:
            more.append(line)
    yield current, more


def first_lines(source: Source, count: int) -> list[str]:
    return source.head.split("\n", count)[:count]


def are_enough(messages: int, headers: int) -> bool:
    """Whether a sample is a chat's. Notices can far outnumber the messages of a large group."""
    return headers > 0 and 3 * messages >= min(headers, 30)


def without_copy_number(name: str, source: Source) -> str:
    """`Rosa 2` is a second download of `Rosa`, unless the chat itself speaks of a `Rosa 2`."""
    return name if name in source.head else _DOWNLOADED_AGAIN.sub("", name) or name


def _name_of_file(path: PurePosixPath) -> str:
    return path.parent.name if path.stem in ("chat", "index") and path.parent.name else path.stem


@dataclass(frozen=True)
class Layout:
    """Regular expressions for one way of writing a log."""

    header: str  # the start of a message's or a notice's first line
    message: str  # all its lines, with the groups `text` and any of `author`, `day` and `clock`
    day_line: str = "(?!)"  # a line whose group `day` dates the messages after it
    not_typed: str = "(?!)"  # what the exporter adds to a text, such as reactions and placeholders
    suffix: str = ""  # the ending that the file needs, where another service writes the same lines
    opening: str = ""  # likewise, what one of its first lines has to start with
    author: str | None = None  # of every message, where the log names none


class LogReader:
    """The reader of one service's logs. The group `name` of `title` finds the chat's name at the top."""

    OLDEST_FIRST = True

    def __init__(self, name: str, *layouts: Layout, title: str = "(?!)", is_chat: bool = True) -> None:
        self.NAME, self.layouts, self.title, self.is_chat = name, layouts, title, is_chat

    def _layout_of(self, source: Source) -> Layout | None:
        opening = list(map(_plain_spaces, first_lines(source, OPENING_LINES)))
        for layout in self.layouts:
            sign = re.compile(layout.opening or layout.header)
            if layout.suffix in ("", source.suffix) and any(map(sign.match, opening)):
                sample = list(_messages(first_lines(source, SAMPLE_LINES), layout, None))
                unread = sum(isinstance(item, Skipped) and item.reason == "notice" for item in sample)
                if are_enough(len(sample) - unread, len(sample)):
                    return layout
        return None

    def recognise(self, source: Source) -> bool:
        return self._layout_of(source) is not None

    def read(self, source: Source) -> Records:
        if title := re.match(self.title, source.head):
            yield ChatName(title["name"])
        elif self.is_chat:
            yield ChatName(without_copy_number(_name_of_file(source.path), source))
        layout = self._layout_of(source) or self.layouts[0]
        yield from _messages(source.lines(), layout, date_in_path(source))


def _plain_spaces(line: str) -> str:
    """Editors and pasting add spaces at the ends of lines, and turn others into no-break spaces."""
    return line.replace("\u00a0", " ").rstrip(" ")


def _messages(lines: Iterable[str], layout: Layout, day: str | None) -> Iterator[Record | Skipped]:
    day_line, message = re.compile(layout.day_line), re.compile(layout.message, re.DOTALL)
    not_typed = re.compile(layout.not_typed, re.MULTILINE)
    header_or_day = re.compile(f"{layout.day_line}|{layout.header}")
    for header, more in entries(map(_plain_spaces, lines), header_or_day):
        if header is None:
            continue
        if new_day := day_line.match(header.string):
            day = new_day["day"]
            continue
        whole = "\n".join([header.string, *more]).rstrip("\n")
        if not (found := message.match(whole)):
            yield Skipped("notice", whole)
        elif text := not_typed.sub("", found["text"]).strip():
            fields = found.groupdict()
            own_day = fields.get("day") or day
            date = f"{own_day} {fields.get('clock') or ''}".strip() if own_day else None
            yield Record(text, date, fields.get("author", layout.author))
        else:
            yield Skipped("attachment", found["text"])
