"""What a reader yields, and what it may raise."""

import csv
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from wordshell.corpora.readers.source import Source

OWNER = "Me"  # the author of what was sent, where an export does not name its owner


class Record(NamedTuple):
    text: str
    date: Any = None  # as the file has it: text or a number. Text that ends in Z or +00:00 is UTC.
    author: str | None = None
    columns: Mapping[str, str] | None = None
    is_retweet: bool = False  # by the file's own word


class Lines(NamedTuple):
    """Many records at once: one for each line of `data` that is not blank, all of one date."""

    data: bytes  # from `Source.line_blocks`
    date: Any = None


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


Records = Iterator[Record | Lines | Skipped | ChatName | Choices | Caution]


class Unreadable(Exception):
    """A file, or the rest of it, cannot be read. Other files are still worth reading."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(f"{reason} ({advice})" if advice else reason)
        self.reason = reason  # the same for all such files, so that the report can count them


# What a damaged file can raise. AttributeError, TypeError and LookupError are not here: they are our faults,
# and are logged. So a reader checks a file's outline with `shaped`, and passes its records to `converted`.
DAMAGE = (
    Unreadable,
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    csv.Error,
    ValueError,
    RuntimeError,  # from an encrypted zip, or nesting too deep to parse
)
_Shape = TypeVar("_Shape")


def shaped(value: object, shape: type[_Shape], what: str) -> _Shape:
    """`value`, read from a file, if it has this shape. If not, the file is damaged."""
    if not isinstance(value, shape):
        raise ValueError(f"{what} is missing")
    return value


def filled(**columns: object) -> dict[str, str]:
    """A record's columns: those of these that have a value, as text."""
    return {name: str(value) for name, value in columns.items() if value is not None and value != ""}


class Reader(Protocol):
    NAME: str

    def recognise(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Records: ...
