"""What a reader yields, and what it may raise."""

import csv
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from wordshell.corpora.readers.source import Source


class Record(NamedTuple):
    text: str
    date: Any = None  # as the file has it: text or a number. Text that ends in Z or +00:00 is UTC.
    author: str | None = None
    columns: Mapping[str, str] | None = None
    is_retweet: bool = False  # by the file's own word


class Skipped(NamedTuple):
    reason: str
    example: str = ""


class ChatName(NamedTuple):
    """The whole file is one conversation, of this name."""

    name: str


class Choices(NamedTuple):
    """What the reader decided, such as which column is the text, for the load report."""

    text: str


class Caution(NamedTuple):
    """A warning for the load report."""

    text: str


Records = Iterator[Record | Skipped | ChatName | Choices | Caution]


class Unreadable(Exception):
    """A file, or the rest of it, cannot be read. Other files are still worth reading."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(f"{reason} ({advice})" if advice else reason)
        self.reason = reason  # the same for all such files, so that the report can count them


# What a damaged file can raise, from its compression up to a reader that finds a list where a name belongs.
DAMAGE = (
    Unreadable,
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    csv.Error,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    RuntimeError,
)


class Reader(Protocol):
    NAME: str

    def recognise(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Records: ...
